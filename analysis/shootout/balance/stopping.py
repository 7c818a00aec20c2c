"""Work that goes in steps, so that Ctrl-C keeps what is done and a re-run can stop there too."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from shootout.files import writing
from shootout.options import ONE, option
from shootout.studies.progress import progress

S = TypeVar("S")
T = TypeVar("T")

STEPS = option("steps", None, "Stop after so many steps, as Ctrl-C does.", 1, 10**6, **ONE)


def until_stopped(
    take: Callable[[S], T], steps: Sequence[S], most: int | None, show: bool, needed: int = 1
) -> list[T]:
    """What each step gave. With fewer than are `needed`, there is nothing to keep."""
    steps, done = steps[: most and max(most, needed)], list[T]()
    with progress(len(steps), "steps", show) as advance:
        try:
            for step in steps:
                done.append(take(step))
                advance(1)
        except KeyboardInterrupt:
            if len(done) < needed:
                raise
            logging.getLogger("shootout").warning("Stopped. Keeping what was done so far.")
            with writing() as batch:
                batch.stopped = True  # so that a part of an answer replaces no whole one
    return done
