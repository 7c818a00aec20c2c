"""From a path to bytes, and from bytes to text."""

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
    import chardet

    # It samples a file's start, and a long file's first accent may come late.
    sample = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    found = chardet.detect(
        data if b"\0" in data or len(data) < 100_000 else data[:3] + b" " + sample,
        include_encodings=_ENCODINGS,
        no_match_encoding="cp1252",
    )
    encoding = (found["encoding"] or "utf-8").lower()
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(f"{file} is not text in a known encoding. Save it as UTF-8.")
    return text.removeprefix("\ufeff"), encoding


def encoding_notes(text: str, encoding: str, file: str) -> list[str]:
    """A code page can only be guessed, so the guess is told."""
    if encoding.startswith("utf") or text.isascii():
        return []
    return [f"{file}: Read as {encoding} text. If names look wrong, save it as UTF-8."]
