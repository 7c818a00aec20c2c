"""Reading and writing files, with errors that a person can act on."""

import errno
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from shootout.errors import InputError

HELD_PAUSES_S = (0.05, 0.1, 0.2, 0.4, 0.8)
BAD_NAME = 'Use a shorter path, with none of <>:"|?* in its names.'
NO_FOLDER = "A file stands where a folder is needed. Choose another name."
MENDS: dict[int | None, str] = {
    errno.EACCES: "Close it if another program has it open, or write elsewhere.",
    errno.EEXIST: NO_FOLDER,
    errno.ENOTDIR: NO_FOLDER,
    # Windows gives these for a character that it forbids, and for a path of over 260.
    errno.EINVAL: BAD_NAME,
    errno.ENOENT: BAD_NAME,
    errno.ENAMETOOLONG: BAD_NAME,
}
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")  # a spreadsheet runs a cell that starts so
_HARMLESS = re.compile(r"[+-][\d., /½¼¾]*(?:e[+-]?\d+)?|-+", re.IGNORECASE)
# Unicode, and what a spreadsheet on Windows saves in: Western, Central European, Cyrillic,
# Japanese, Chinese and Korean. Among all encodings, one accent is too little to go by.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949"),
)


def defused(cell: str) -> str:
    """For a CSV file: an apostrophe keeps text from running as a formula in a spreadsheet.

    A signed number or a row of dashes runs nothing, and stays as it is.
    """
    runs = cell.startswith(FORMULA_STARTS) and not _HARMLESS.fullmatch(cell)
    return f"'{cell}" if runs else cell


def read_text(path: str | Path) -> str:
    try:
        return decoded(Path(path).read_bytes(), str(path))[0]
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def decoded(data: bytes, file: str) -> tuple[str, str]:
    """The text, and the encoding that would write it again as it was."""
    import chardet

    # By default it looks at the first 200 kB only, and a long file's first accent may come later.
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    # It names none for text that starts as a picture or a program does, such as "BMG loads".
    encoding = (found["encoding"] or "utf-8").lower().replace("ascii", "utf-8")
    with suppress(UnicodeError):
        if "\0" not in (text := data.decode(encoding)):
            return text.removeprefix("\ufeff"), encoding
    raise InputError(
        f"{file} is not text in a known encoding, or holds a NUL character. Save it as UTF-8."
    )


def write_text(path: str | Path, text: str) -> None:
    write_whole(path, lambda draft: draft.write_bytes(text.encode()))


def write_whole(path: str | Path, write: Callable[[Path], object]) -> None:
    """The file appears complete or not at all, and an old one survives a failure."""
    path = Path(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            write(draft)
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            move(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        mend = MENDS.get(error.errno, "Make room, or write elsewhere.")
        raise InputError(f"Cannot write {path}: {cause}. {mend}") from None


def move(source: Path, target: Path) -> None:
    """Windows refuses while either is open elsewhere, as in a virus scanner. That soon passes."""
    for pause in HELD_PAUSES_S:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)
