"""How callers spell things: in British or American, and an option as a flag or as a keyword.

A result's own notes are saved and read by anyone, so they name options in plain words instead.
"""

import json
import re
import shlex
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

EXACT = "Exact odds (no dice)"  # in the explorer

_CALLER = ContextVar("caller", default="python")
_AMERICAN = {"armour": "armor", "Armour": "Armor", "calibre": "caliber", "catalogue": "catalog"}
_BRITISH = {american: british for british, american in _AMERICAN.items()}


def british(text: str) -> str:
    """The spelling that the code uses. Callers may use either."""
    return re.sub(f"({'|'.join(_BRITISH)})(?!ue)", lambda word: _BRITISH[word[0]], text)


def american(text: str) -> str:
    return re.sub("|".join(_AMERICAN), lambda word: _AMERICAN[word[0]], text)


@contextmanager
def _called_from(caller: str) -> Iterator[None]:
    before = _CALLER.set(caller)
    try:
        yield
    finally:
        _CALLER.reset(before)


def as_flags() -> AbstractContextManager[None]:
    return _called_from("shell")


def as_pickers() -> AbstractContextManager[None]:
    return _called_from("explorer")


def in_shell() -> bool:
    return _CALLER.get() == "shell"


def in_explorer() -> bool:
    return _CALLER.get() == "explorer"


def option_text(option: str, *values: str | float) -> str:
    """`--range-m 5 --range-m 25`, or `range_m=[5, 25]`. A switch takes the value True."""
    if not in_shell():
        given = ", ".join(_quoted(each) if isinstance(each, str) else str(each) for each in values)
        return f"{option}=[{given}]" if values[1:] else f"{option}={given or '...'}"
    flag = f"--{option.replace('_', '-')}"
    words = (str(each) for each in values if each is not True)
    safe = (_quoted(word) if {*word} & {*" ()[]&;<>|*?'\""} else word for word in words)
    return " ".join(f"{flag} {word}" for word in safe) or flag


def how_to_show(table: str) -> str:
    """For a note, which may be read in a shell or in a notebook."""
    return f'add --show {table}, or in Python call .table("{table}")'


def how_to_simulate() -> str:
    return f"Untick “{EXACT}”" if in_explorer() else f"Drop {option_text('exact', True)}"


def how_to_narrow(keys: str = "...") -> str:
    """For a chart of too many rows. `keys` are what `where` might be given."""
    if in_explorer():
        return "Pick fewer."
    return f"Ask for fewer, or pick some with result.where({keys})."


def shell_word(word: str) -> str:
    """In double quotes where that is safe, since Windows has no others."""
    if re.fullmatch(r"[\w.=+/:-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
