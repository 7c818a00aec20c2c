"""From a path to bytes, and from bytes to text."""

import re
from pathlib import Path

from shootout.errors import InputError

# Unicode, and what a spreadsheet on Windows saves in: Western, Central European, Cyrillic,
# Japanese, Chinese and Korean. Among all encodings, one accent is too little to go by.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949"),
)


def bytes_of(path: Path, what: str, most: int) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a {what} file in it.")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise InputError(
            f"There is no {what} file {path} (looked for {path.absolute()}). Check the path."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > most:
        raise InputError(f"{path} is over the limit of {most / 1e6:g} MB. Split it up.")
    return data


def decoded(data: bytes, file: str) -> tuple[str, str]:
    """The text, and the encoding that would write it again as it was."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(
            f"{file} is not text in a known encoding, or holds a NUL character. Save it as UTF-8."
        )
    return text.removeprefix("\ufeff"), encoding


def _encoding(data: bytes) -> str:
    first = re.search(rb"[\x00\x80-\xff]", data)
    if first is None or (b"\0" not in data and data.decode(errors="ignore").encode() == data):
        return "utf-8"
    import chardet

    # It samples the start of what it is given, and a long file's first accent may come late.
    sample = data[max(first.start() - 2000, 0) :]
    found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="cp1252")
    return (found["encoding"] or "utf-8").lower()


def encoding_notes(encoding: str, file: str) -> list[str]:
    """A code page can only be guessed, so the guess is told."""
    if encoding.startswith("utf"):
        return []
    return [f"{file}: Read as {encoding} text. If names look wrong, save it as UTF-8."]
