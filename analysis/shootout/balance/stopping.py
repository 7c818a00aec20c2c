"""Work that goes in steps, so that Ctrl-C keeps what is done and a re-run can stop there too."""

import logging
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from shootout.files import writing
from shootout.notes import Level, NoteKind
from shootout.options import ONE, option
from shootout.results.words import Words
from shootout.studies.progress import progress

STEPS = option("steps", None, "Stop after so many steps, as Ctrl-C does.", 0, 10**6, **ONE)

STOPPED = NoteKind(
    "stopped",
    Level.WARNING,
    "Undecided: the search was stopped after {steps} steps. These are its best so far.",
)

_tell = logging.getLogger("shootout").warning


@contextmanager
def stoppable() -> Iterator[None]:
    """For a command that takes steps. It may be stopped before it has anything to keep."""
    try:
        yield
    except KeyboardInterrupt:
        _tell("There is no answer yet, so nothing is kept.")
        raise


def take_steps(
    searches: Mapping[Iterator[None], int], most: int | None, show: bool, needed: int = 0
) -> int | None:
    """Gives the steps that were taken, if that is not all of them. Each search comes with the most
    that it can take, and there is no answer until so many as are `needed` are done.

    The searches take turns, so that each has something to show. Each keeps a step's work only at
    its end, so that one which is cut short leaves no trace."""
    taken, waiting = 0, deque(searches.items())
    with progress(sum(searches.values()), "steps", show) as advance:
        try:
            while waiting and (most is None or taken < max(most, needed)):
                search, left = waiting.popleft()
                if next(search, "over") == "over":
                    advance(left)
                else:
                    taken += 1
                    waiting += [(search, left - 1)] * (left > 1)
                    advance(1)
        except KeyboardInterrupt:
            if taken < needed:
                raise
            _tell("Stopped. Finishing with the best so far; Ctrl-C again quits.")
            with writing() as batch:
                batch.stopped = True  # so that a part of an answer replaces no whole one
            return taken
    return taken if waiting else None


def so_far(words: Words) -> list[str]:
    """The clause with which the verdict of a stopped search opens."""
    said = "the search was stopped before it finished, so these are only its best so far"
    return [said] * (words.question.get("steps") is not None)
