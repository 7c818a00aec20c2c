"""TOML files: catalogues, and the documents that sweep files and rules files are."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from shootout.catalogue.entries import MODELS
from shootout.catalogue.names import as_key
from shootout.catalogue.raw import Parsed, Row
from shootout.catalogue.values import OVERSIZED, oversized
from shootout.errors import InputError, unknown
from shootout.files import decoded, read_source

MAX_BYTES = 5_000_000
HEAD_EACH = "Head each entry with double brackets, as in [[weapon]]."
HEADINGS = {f"{entry_type}{s}": entry_type for entry_type in MODELS for s in ("", "s")}


def read_toml(path: Path, what: str) -> dict[str, Any]:
    """Any TOML file of a user's, read as forgivingly as a catalogue."""
    return _document(_text(path, what), str(path))


def _text(path: Path, what: str) -> str:
    return re.sub("\r+\n?", "\n", decoded(read_source(path, what, MAX_BYTES), str(path)))


def _document(text: str, file: str) -> dict[str, Any]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid TOML: {error}. {_mend(text)}") from None


def parse_toml(path: Path) -> Parsed:
    return parse_text(str(path), _text(path, "catalogue"))


def parse_text(file: str, text: str) -> Parsed:
    parsed = Parsed(file)
    for heading, tables in _document(text, file).items():
        entry_type = HEADINGS.get(as_key(heading))
        tables = tables if isinstance(tables, list) else [tables]
        if not all(isinstance(table, dict) for table in tables):
            parsed.faults.append(
                f"{file}: {heading!r} is outside any entry. Start each entry with a line "
                "[[weapon]], [[armour]] or [[fighter]]."
            )
        elif entry_type is None:
            parsed.faults.append(f"{file}: {unknown('heading', heading, MODELS)}")
        else:
            places = _places(text, heading, len(tables))
            for table, place in zip(tables, places, strict=True):
                if key := next(_oversized_keys(table), None):
                    parsed.faults.append(f"{file}, {place}: {key}: {OVERSIZED} Give a smaller one.")
                else:
                    parsed.rows.append(Row(entry_type, table, f"{file}, {place}"))
    if not parsed.rows and not parsed.faults:
        raise InputError(
            f"{file} has no entries. Start each with a line [[weapon]], [[armour]] or [[fighter]]."
        )
    return parsed


def _oversized_keys(table: Mapping[str, Any]) -> Iterator[str]:
    """TOML's hexadecimal, octal and binary numbers escape Python's limit on digits."""
    waiting = [(key or '""', value) for key, value in table.items()]
    for key, value in waiting:  # it grows
        if isinstance(value, dict):
            waiting += [(f"{key}.{inner}"[:80], each) for inner, each in value.items()]
        elif isinstance(value, list):
            waiting += [(key, each) for each in value]
        elif oversized(value):
            yield key


def _places(text: str, heading: str, count: int) -> list[str]:
    """The line of each entry's heading, which tomllib does not report; failing that, its number."""
    pattern = re.compile(rf"\s*\[\[?\s*{re.escape(heading)}\s*\]")
    lines = [n for n, line in enumerate(text.split("\n"), 1) if pattern.match(line)]
    if len(lines) == count:
        return [f"line {n}" for n in lines]
    return [f"{heading} {n + 1}" for n in range(count)]


def _mend(text: str) -> str:
    """tomllib is the quicker, but only tomlkit's errors have a class and a line to go by."""
    import tomlkit
    from tomlkit.exceptions import KeyAlreadyPresent, ParseError, TOMLKitError

    line = ""
    try:
        tomlkit.parse(text)
    except (TOMLKitError, ValueError, RecursionError) as error:
        if isinstance(twice := error.__cause__ or error, KeyAlreadyPresent):  # found lines later
            return f"{twice} Give each key once. {HEAD_EACH}"
        if isinstance(error, ParseError):
            line = "".join(text.splitlines()[error.line - 1 : error.line]).strip()
    if line.startswith("```"):
        mend = "Remove the Markdown code fences."
    elif line.startswith("["):
        mend = HEAD_EACH
    else:
        mend = (
            'Write key = value on one line, with text in "straight quotes", true and false in '
            "lower case, and numbers like 0.5, with no unit or comma."
        )
    return f"The line is {line[:80]!r}. {mend}" if line else mend
