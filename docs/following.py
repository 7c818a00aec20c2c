"""Does what a page of the manual says, as a reader would. The tests and refresh.py share it.

Blocks marked `sh`, `console` or `python` are run, and so is an unmarked one that starts with our
command. A TOML block whose first line is a comment such as `# vests.toml` is saved under that name.

A `text` block straight after an example, with no words between, holds what the example prints.
A picture `images/NAME` is the file NAME that one of the same page's examples writes.
"""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from io import StringIO
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from markdown_it import MarkdownIt
from markdown_it.token import Token

from shootout.cli import main
from shootout.systems import registry

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
COLUMNS = 100  # about what a rendered page shows without scrolling
FEW_TRIALS = 1000
# Setting up, which .ci/run does in earnest, and a cluster, which tests/sweep starts.
SKIPPED = re.compile(r"make |python3 -m venv |\. \.venv/|pip install |dask |.* --scheduler ")
# An excerpt from these is not a program to run.
QUOTED = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("examples/*/*.py")))


def blocks(page: Path) -> list[Token]:
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [token for token in tokens if token.type == "fence"]


def is_shell(block: Token) -> bool:
    is_ours = block.info != "text" and block.content.startswith("shootout ")
    return is_ours or block.info in ("sh", "console")


def is_python(block: Token) -> bool:
    return block.info == "python" and block.content not in QUOTED


def outputs(page: Path) -> dict[int, slice]:
    """The lines that hold each output, by the line on which its example starts."""
    lines = page.read_text("utf-8").splitlines()
    return {
        run.map[0]: slice(shown.map[0] + 1, shown.map[1] - 1)
        for run, shown in pairwise(blocks(page))
        if (is_shell(run) or is_python(run))
        and shown.info == "text"
        and not any(lines[run.map[1] : shown.map[0]])
    }


def pictures(page: Path) -> list[str]:
    examples = "".join(block.content for block in blocks(page))
    linked = re.findall(r"\]\(images/([^)]+)\)", page.read_text("utf-8"))
    return [name for name in linked if name in examples]


def shows_results(page: Path) -> bool:
    return bool(outputs(page) or pictures(page))


def follow(page: Path, folder: Path) -> str:
    """Run the page's examples in an empty folder, and leave there whatever they write.

    Gives the page's text, with what they printed in place of the output that it shows.
    """
    printed, lines = _run(page, folder), page.read_text("utf-8").splitlines()
    for start, place in reversed(outputs(page).items()):
        lines[place] = [line.rstrip() for line in printed[start].splitlines()]
    return "\n".join(lines) + "\n"


def _run(page: Path, folder: Path) -> dict[int, str]:
    for name in ("examples", "figures", "sweeps"):
        shutil.copytree(ROOT / name, folder / name)
    names, printed = {"__name__": "__main__"}, {}
    with chdir(folder), patch.dict(os.environ, COLUMNS=str(COLUMNS)), ExitStack() as installs:
        for block in blocks(page):
            text, start = block.content, block.map[0]
            if is_shell(block):
                printed[start] = "\n".join(_shell(text, installs))
            elif is_python(block):
                placed = "\n" * (start + 1) + text  # so that a traceback shows the page
                with redirect_stdout(StringIO()) as out:
                    exec(compile(placed, page, "exec"), names)
                printed[start] = out.getvalue()
            elif named := re.match(r"# (\S+\.toml)\n", text):
                if not shows_results(page):
                    text = re.sub(r"(?m)^trials = \S+", f"trials = {FEW_TRIALS}", text)
                Path(named[1]).write_text(text, "utf-8")
    return printed


def _shell(script: str, installs: ExitStack) -> Iterator[str]:
    for line in script.replace("\\\n", "").splitlines():
        if line == "pip install ./examples/d20":
            installs.enter_context(patch.object(sys, "path", [*sys.path, f"{ROOT}/examples/d20"]))
            import d20

            installs.enter_context(patch.object(registry, "installed", lambda: {"d20": d20.SYSTEM}))
        words = shlex.split(line, comments=True)
        if not words or SKIPPED.match(line):
            continue
        assert words[0] == "shootout", f"No way to run: {line}"
        if words[-2:-1] == [">"]:
            Path(words[-1]).write_text(_command(words[:-2]), "utf-8")
        else:
            yield _command(words)


def _command(words: list[str]) -> str:
    out, err = StringIO(), StringIO()
    with patch.object(sys, "argv", words), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            assert stop.code == 0, f"{shlex.join(words)}\n{err.getvalue()}"
    return out.getvalue()
