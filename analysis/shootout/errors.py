"""The ways in which a question can go unanswered."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from shootout.notes import Level, Note, NoteKind, as_note

# Reasons for NotCovered that code tells apart. Any other means that there is no rule.
MISSING_STAT = NoteKind("missing_stat", Level.WARNING, "no {stat} for {entry}")
OUT_OF_RANGE = NoteKind("out_of_range", Level.WARNING, "past {limit}")
UNSOLVED = NoteKind("unsolved", Level.WARNING, "too many states to solve exactly, so simulate it")


class _Noted(Exception):
    """Its message is text or a note."""

    @property
    def note(self) -> Note:
        is_note = self.args and isinstance(self.args[0], Note)
        return as_note(self.args[0] if is_note else str(self))


class InputError(_Noted, ValueError):
    """Bad input. The message names the cause, the place and the mend.

    `path` is the field or stat at fault, and `suggestion` is what was likely meant.
    """

    def __init__(self, message: str, path: str = "", suggestion: str = "") -> None:
        super().__init__(message)
        self.path, self.suggestion = path, suggestion
        self.fault = message  # without any path before it
        self.unknown: object = None  # the name that was not found
        self._several: list[InputError] = []

    @classmethod
    def of_all(cls, errors: Iterable["InputError"]) -> "InputError":
        """With a line for each."""
        several = [each for error in errors for each in error.each]
        whole = cls("\n".join(map(str, several)))
        whole._several = several
        return whole

    @property
    def each(self) -> list["InputError"]:
        return self._several or [self]

    def at(self, path: str) -> "InputError":
        """With `path` before its message."""
        placed = InputError(f"{path}: {self}" if path else str(self), path, self.suggestion)
        placed.fault = str(self)
        return placed

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback, which would bury the message."""
        return f"{type(self).__name__}: {self}".splitlines()


class NotCovered(_Noted):
    """A system has no rule or stats for this. It becomes a "not covered" row, not an error."""


@contextmanager
def interruptible() -> Iterator[None]:
    """A notebook shows an interrupt as one line. A program still gets its KeyboardInterrupt."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["_render_traceback_"] = _stopped
        raise


def _stopped() -> list[str]:
    return ["Stopped."]


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest that are."""
    by_folded = {choice.casefold(): choice for choice in known}
    near = get_close_matches(str(name).casefold()[:100], by_folded, n=3, cutoff=0.6)
    if suggestion := " or ".join(repr(by_folded[match]) for match in near):
        mend = f"Did you mean {suggestion}?"
    else:
        mend = f"Choose from: {', '.join(by_folded.values())}."
    error = InputError(f"Unknown {what} {name!r}. {mend}", suggestion=suggestion)
    error.unknown = name
    return error
