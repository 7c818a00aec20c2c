"""Reading and writing files, with errors that a person can act on."""

import errno
import json
import logging
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import file_digest, sha256
from pathlib import Path

from platformdirs import user_state_path

from shootout.errors import InputError
from shootout.spelling import option_text

HELD_PAUSES_S = (0.05, 0.1, 0.2, 0.4, 0.8)
MARKED_BYTES = 10**7  # how much of a file is searched for its mark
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


def defused(cell: str) -> str:
    """For a CSV file: an apostrophe keeps text from running as a formula in a spreadsheet.

    A signed number or a row of dashes runs nothing, and stays as it is.
    """
    runs = cell.startswith(FORMULA_STARTS) and not _HARMLESS.fullmatch(cell)
    return f"'{cell}" if runs else cell


def expanded(path: str | Path) -> Path:
    """With ~ as the home folder. Path's own method would raise for a name such as ~draft.png."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_text(path: str | Path) -> str:
    try:
        return decoded(expanded(path).read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def decoded(data: bytes, file: str) -> str:
    """Any file but a CSV is UTF-8, or the UTF-16 that PowerShell saves output in."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise InputError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None


class NeedsOverwrite(InputError):
    """A file is in the way, which `overwrite` would replace."""


@dataclass(frozen=True)
class Output:
    """A file that a user has asked for. Every such file is written through this guard.

    It replaces a file only if Shootout wrote that as the same kind of output and nobody has changed
    it since, or with `overwrite`. It never replaces a file that the run read.
    """

    name: str | Path
    kind: str  # as a message names it: "a chart"
    overwrite: bool = False
    # A pattern that shows a file to be of this kind, if it was written on another machine
    mark: bytes | None = None
    marked: Path | None = None  # where to look for that, if not in the file itself
    inputs: Sequence[str | Path] = ()  # what the run read, besides by `read_source`
    # Only for a sheet written back: the user's sheets, which `overwrite` may replace
    revises: Sequence[str | Path] | None = None

    @property
    def path(self) -> Path:
        """Past any symbolic link, which therefore stays."""
        return Path(os.path.realpath(expanded(self.name)))

    def check(self) -> None:
        with _explained(self.name):
            nearest = next(each for each in (self.path, *self.path.parents) if each.exists())
            if nearest != self.path and not nearest.is_dir():
                raise OSError(errno.ENOTDIR, "")
            if nearest == self.path and not nearest.is_file():
                raise InputError(f"Cannot write {self.name}: it is a folder or a device.")
            if not os.access(nearest, os.W_OK):
                raise OSError(errno.EACCES, "")
            if nearest != self.path:
                return
            if self.is_among(self.inputs) or (self.revises is None and _stamp(self.path) in _READ):
                raise _is_input(self.name)
            if not self.overwrite and (reason := self._why_keep()):
                raise NeedsOverwrite(
                    f"{self.name} exists already, and {reason}. Choose another name, or add "
                    f"{option_text('overwrite', True)} to replace it."
                )

    def write(self, content: bytes | Callable[[Path], object]) -> None:
        """`content` is the bytes, or what writes them to a path that it is given."""
        with writing(self) as batch, _explained(self.name):
            batch.drafts[self.path] = self
            _write_draft(self.path, content)
            if not self.path.exists():  # it replaces nothing, so a later failure need not cost it
                batch.land(self.path)

    def is_among(self, files: Sequence[str | Path]) -> bool:
        found = filter(Path.exists, map(expanded, files))
        return self.path.exists() and any(map(self.path.samefile, found))

    def _why_keep(self) -> str | None:
        if self.is_among(self.revises or ()):
            return "is the sheet that this run reads"
        foreign = f"Shootout did not write it as {self.kind}"
        with suppress(OSError, ValueError):
            kind, digest = self._receipt().read_text("utf-8").splitlines()
            if digest != _digest(self.path):
                return "has changed since Shootout wrote it"
            return None if kind == self.kind else foreign
        with suppress(OSError), (self.marked or self.path).open("rb") as file:
            if self.mark and re.search(self.mark, file.read(MARKED_BYTES)):
                return None
        return foreign

    def _receipt(self) -> Path:
        """What was last written here is noted apart, since a CSV file has no room to say so."""
        return user_state_path("shootout") / "written" / sha256(bytes(self.path)).hexdigest()

    def land(self) -> None:
        is_own_sheet = self.is_among(self.revises or ())
        with _explained(self.name):
            move(_draft(self.path), self.path)
        with suppress(OSError):  # without a receipt, the worst is to be asked for `overwrite`
            self._receipt().parent.mkdir(parents=True, exist_ok=True)
            kind = "the user's own sheet" if is_own_sheet else self.kind
            self._receipt().write_text(f"{kind}\n{_digest(self.path)}\n", "utf-8")


@dataclass
class Batch:
    """The outputs of one run."""

    planned: list[Output] = field(default_factory=list)
    drafts: dict[Path, Output] = field(default_factory=dict)  # that wait for the run to end
    announced: bool = False
    stopped: bool = False  # the run was cut short, though it has something to show

    def land(self, path: Path) -> None:
        self.drafts[path].land()
        name = self.drafts.pop(path).name
        if self.announced:
            logging.getLogger("shootout").warning(f"Wrote {name}")


_BATCH: ContextVar[Batch | None] = ContextVar("batch", default=None)
_READ: set[tuple[int, int, int]] = set()  # for the whole process: a result is saved after its run


@contextmanager
def writing(*outputs: Output, announced: bool = False) -> Iterator[Batch]:
    """Checks the outputs at once, and replaces no file until the outermost such block ends well."""
    for output in outputs:
        output.check()
    outer = _BATCH.get()
    batch = outer or Batch()
    batch.planned += outputs
    batch.announced |= announced
    if outer:
        yield batch
        return
    token = _BATCH.set(batch)
    try:
        yield batch
        for path, output in [*batch.drafts.items()]:
            if batch.stopped:
                logging.getLogger("shootout").warning(
                    f"{output.name} is left as it was, since the run was stopped."
                )
            else:
                batch.land(path)
    finally:
        _BATCH.reset(token)
        for path in batch.drafts:
            with suppress(OSError):
                _draft(path).unlink()


def read_source(path: Path, what: str, most: int) -> bytes:
    """A user's sheet or TOML file. No output may then replace it, but a sheet written back."""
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
    _READ.add(_stamp(path))
    for output in (_BATCH.get() or Batch()).planned:
        if output.revises is None and output.is_among([path]):
            raise _is_input(output.name)
    return data


def _is_input(name: str | Path) -> InputError:
    return InputError(f"{name} is one of the inputs, so it is never replaced. Choose another name.")


def _stamp(path: Path) -> tuple[int, int, int]:
    found = path.stat()
    return found.st_dev, found.st_ino, found.st_mtime_ns


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    """For a sweep's own store. The file appears complete or not at all."""
    with _explained(path):
        try:
            _write_draft(path, content)
            move(_draft(path), path)
        finally:
            _draft(path).unlink(missing_ok=True)


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.draft")


def _write_draft(path: Path, content: bytes | Callable[[Path], object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _draft(path)
    draft.touch()
    if path.exists():
        shutil.copymode(path, draft)
    if isinstance(content, bytes):
        draft.write_bytes(content)
    else:
        content(draft)
    with draft.open("r+b") as written:
        os.fsync(written.fileno())


@contextmanager
def _explained(name: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        mend = MENDS.get(error.errno, "Make room, or write elsewhere.")
        raise InputError(f"Cannot write {name}: {cause}. {mend}") from None


def move(source: Path, target: Path) -> None:
    """Windows refuses while either is open elsewhere, as in a virus scanner. That soon passes."""
    for pause in HELD_PAUSES_S:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)
