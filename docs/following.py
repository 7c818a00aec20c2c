"""Does what a page of the manual says, as a reader would. The tests and refresh.py share it.

Blocks marked `sh`, `console` or `python` are run, and so is an unmarked one that starts with our
command. A TOML block whose first line is a comment such as `# vests.toml` is saved under that name.
"""

import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from markdown_it import MarkdownIt
from markdown_it.token import Token

from shootout.cli import main
from shootout.systems import registry

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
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


def follow(page: Path, folder: Path, sweep_trials: int | None = None) -> dict[int, str]:
    """Run the page's examples in an empty folder, and leave there whatever they write.

    Gives what each shell block printed, by the line on which the block starts.
    """
    for name in ("examples", "figures", "sweeps"):
        shutil.copytree(ROOT / name, folder / name)
    names, printed = {"__name__": "__main__"}, {}
    with chdir(folder), ExitStack() as installs:
        for block in blocks(page):
            text, start = block.content, block.map[0]
            if is_shell(block):
                printed[start] = "\n".join(_shell(text, installs))
            elif block.info == "python" and text not in QUOTED:
                placed = "\n" * (start + 1) + text  # so that a traceback shows the page
                exec(compile(placed, page, "exec"), names)
            elif named := re.match(r"# (\S+\.toml)\n", text):
                if sweep_trials:
                    text = re.sub(r"(?m)^trials = \S+", f"trials = {sweep_trials}", text)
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
