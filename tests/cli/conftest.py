import shlex
import sys
from typing import NamedTuple

import pytest

from shootout.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def shootout(monkeypatch, capsys, tmp_path):
    """Runs a command line in this process, in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def shootout(line: str) -> Ran:
        monkeypatch.setattr(sys, "argv", ["shootout", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code, *capsys.readouterr())

    return shootout
