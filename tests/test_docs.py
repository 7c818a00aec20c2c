"""Each page's shell and Python examples run, in order, in a folder of their own.

A TOML block whose first line is a comment such as `# vests.toml` is saved under that name.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import d20
from shootout.cli import main
from shootout.systems import registry

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# Setting up, which .ci/run does in earnest, and a cluster, which tests/sweep starts.
SKIPPED = re.compile(r"make |python3 -m venv |\. \.venv/|pip install |dask |.* --scheduler ")
QUOTED = Path(d20.__file__).read_text("utf-8")  # an excerpt from it is not a whole program
SWEEP_TRIALS = 1000


def blocks(page):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [token for token in tokens if token.type == "fence"]


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    """Does what a page says, as a reader would in a clone."""
    for folder in ("examples", "figures", "sweeps"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)

    def shell(line):
        if line == "pip install ./examples/d20":
            monkeypatch.setattr(registry, "installed", lambda: {"d20": d20.SYSTEM})
        words = shlex.split(line, comments=True)
        if not words or SKIPPED.match(line):
            return
        assert words[0] == "shootout", f"No way to run: {line}"
        saved = words[-1] if words[-2:-1] == [">"] else None
        monkeypatch.setattr(sys, "argv", words[:-2] if saved else words)
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == 0, f"{line}\n{err}"
        if saved:
            Path(saved).write_text(out, "utf-8")

    def follow(page):
        names = {"__name__": "__main__"}
        for block in blocks(page):
            kind, text = block.info, block.content
            if kind in ("sh", "console") or text.startswith("shootout "):
                for line in text.replace("\\\n", "").splitlines():
                    shell(line)
            elif kind == "python" and text not in QUOTED:
                placed = "\n" * (block.map[0] + 1) + text  # so that a traceback shows the page
                exec(compile(placed, page, "exec"), names)
            elif named := re.match(r"# (\S+\.toml)\n", text):
                capped = re.sub(r"(?m)^trials = \S+", f"trials = {SWEEP_TRIALS}", text)
                Path(named[1]).write_text(capped, "utf-8")

    return follow


@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_its_examples_run(follow, page):
    follow(page)


@pytest.mark.parametrize(
    ("kind", "text", "told"),
    [
        ("sh", "shootout dice 3d6\nshootout compare --wepon 9mm", "No such option"),
        ("", "shootout dice \\\n  3x6", "3x6"),
        ("sh", "cat mine.toml", "No way to run"),
        ("python", "import shootout as so\nso.compair()", "compair"),
    ],
)
def test_a_broken_example_fails(follow, tmp_path, kind, text, told):
    (page := tmp_path / "page.md").write_text(f"```{kind}\n{text}\n```\n", "utf-8")
    with pytest.raises((AssertionError, AttributeError), match=told):
        follow(page)
