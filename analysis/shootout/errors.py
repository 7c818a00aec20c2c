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
    """Bad input. The message names the cause, the place and the mend."""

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
    if near:
        mend = f"Did you mean {' or '.join(repr(by_folded[match]) for match in near)}?"
    else:
        mend = f"Choose from: {', '.join(by_folded.values())}."
    return InputError(f"Unknown {what} {name!r}. {mend}")
