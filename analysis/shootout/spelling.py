"""How callers spell things: in British or American, and an option as a flag or as a keyword.

A result's own notes are saved and read by anyone, so they name options in plain words instead.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IN_SHELL = ContextVar("in_shell", default=False)
_AMERICAN = {"armour": "armor", "Armour": "Armor", "calibre": "caliber", "catalogue": "catalog"}
_BRITISH = {american: british for british, american in _AMERICAN.items()}


def british(text: str) -> str:
    """The spelling that the code uses. Callers may use either."""
    return re.sub(f"({'|'.join(_BRITISH)})(?!ue)", lambda word: _BRITISH[word[0]], text)


def american(text: str) -> str:
    return re.sub("|".join(_AMERICAN), lambda word: _AMERICAN[word[0]], text)


@contextmanager
def as_flags() -> Iterator[None]:
    before = _IN_SHELL.set(True)
    try:
        yield
    finally:
        _IN_SHELL.reset(before)


def in_shell() -> bool:
    return _IN_SHELL.get()


def option_text(option: str, *values: str | float) -> str:
    """`--range-m 5 --range-m 25`, or `range_m=[5, 25]`. A switch takes the value True."""
    if not _IN_SHELL.get():
        given = ", ".join(_quoted(each) if isinstance(each, str) else str(each) for each in values)
        return f"{option}=[{given}]" if values[1:] else f"{option}={given or '...'}"
    flag = f"--{option.replace('_', '-')}"
    words = (str(each) for each in values if each is not True)
    safe = (_quoted(word) if {*word} & {*" ()[]&;<>|*?'\""} else word for word in words)
    return " ".join(f"{flag} {word}" for word in safe) or flag


def how_to_show(table: str) -> str:
    """For a note, which may be read in a shell or in a notebook."""
    return f'add --show {table}, or in Python call .table("{table}")'


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
