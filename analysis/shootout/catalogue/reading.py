"""From a file to raw rows. This is the only module that knows a file format."""

import codecs
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from shootout.catalogue.entries import MODELS
from shootout.catalogue.names import as_key
from shootout.catalogue.stats import EntryType
from shootout.catalogue.values import oversized
from shootout.errors import InputError, unknown

MAX_FILE_BYTES = 5_000_000

_HEADINGS = {f"{entry_type}{s}": entry_type for entry_type in MODELS for s in ("", "s")}


class Row(NamedTuple):
    """One entry as written, before any check."""

    entry_type: EntryType
    cells: Mapping[str, Any]
    place: str  # such as "guns.toml, line 12"


class Sheet(NamedTuple):
    """What a reader makes of a file: its rows, and the faults it could read past."""

    rows: list[Row]
    faults: list[str]


def read(path: Path) -> Sheet:
    reader = _READERS.get(path.suffix.casefold())
    data = _bytes(path)
    if reader is None:
        raise InputError(f"{path} is not named as a TOML file. A catalogue is TOML, in NAME.toml.")
    return reader(data, str(path))


def read_toml(path: Path, what: str) -> dict[str, Any]:
    """Any TOML file of a user's, read as forgivingly as a catalogue."""
    return _document(_text(_bytes(path, what), str(path)), str(path))


def _bytes(path: Path, what: str = "catalogue") -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a {what} file in it.")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(
            f"There is no {what} file {path} (looked for {path.absolute()}). Check the path."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_FILE_BYTES / 1e6:g} MB. Split it up.")
    return data


def _text(data: bytes, file: str) -> str:
    """The text, in whichever encoding and line ends an editor saved it with."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub("\r+\n?", "\n", text)
    raise InputError(f"{file} is not text in a known encoding. Save it as UTF-8.")


def _document(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))  # as pasted from a web page
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid TOML: {error}. {_toml_mend(text, error)}") from None


def _toml(data: bytes, file: str) -> Sheet:
    text, sheet = _text(data, file), Sheet([], [])
    for heading, tables in _document(text, file).items():
        entry_type = _HEADINGS.get(as_key(heading))
        tables = tables if isinstance(tables, list) else [tables]
        if not all(isinstance(table, dict) for table in tables):
            sheet.faults.append(
                f"{file}: {heading!r} is outside any entry. Start each entry with a line "
                "[[weapon]], [[armour]] or [[fighter]]."
            )
        elif entry_type is None:
            sheet.faults.append(f"{file}: {unknown('heading', heading, MODELS)}")
        else:
            places = _places(text, heading, len(tables))
            for table, place in zip(tables, places, strict=True):
                if key := next(_oversized_keys(table), None):
                    sheet.faults.append(
                        f"{file}, {place}: {key}: a number of over 300 digits is too large. "
                        "Give a smaller one."
                    )
                else:
                    sheet.rows.append(Row(entry_type, table, f"{file}, {place}"))
    return sheet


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


def _toml_mend(text: str, error: Exception) -> str:
    where = re.search(r"at line (\d+)", str(error))
    line = (text.split("\n")[int(where[1]) - 1] if where else text.rpartition("\n")[2]).strip()
    if line.startswith("```"):
        mend = "Remove the Markdown code fences."
    elif line.startswith("["):
        mend = "Head each entry with double brackets, as in [[weapon]]."
    elif "overwrite" in str(error):
        mend = "Give each key once, and start each entry with its own heading."
    else:
        mend = (
            'Write key = value, with text in "straight quotes", true and false in lower case, '
            "and numbers like 0.5, with no unit or comma."
        )
    return f"The line is {line[:80]!r}. {mend}" if line else mend


_READERS: Mapping[str, Callable[[bytes, str], Sheet]] = {".toml": _toml}
