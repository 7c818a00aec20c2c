"""Progress on standard error: a bar in a terminal or notebook, and plain lines in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from tqdm import tqdm

QUIET_S = 1.0  # a run shorter than this shows nothing
LINE_EVERY_S = 10.0


@contextmanager
def progress(total: int, unit: str, show: bool = True) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each amount done."""
    if not show:
        yield lambda done: None
    elif sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"):
        with tqdm(total=total, unit=f" {unit}", unit_scale=True, delay=QUIET_S, leave=False) as bar:
            yield bar.update
    else:
        yield _Lines(total, unit).update


class _Lines:
    def __init__(self, total: int, unit: str) -> None:
        self.total, self.unit, self.done = total, unit, 0
        self.began = monotonic()
        self.due, self.spoken = self.began + QUIET_S, False

    def update(self, done: int) -> None:
        self.done += done
        now, finished = monotonic(), self.done >= self.total
        if done and (self.spoken if finished else now >= self.due):
            self.due, self.spoken = now + LINE_EVERY_S, True
            left = tqdm.format_interval((now - self.began) * (self.total / self.done - 1))
            done_of = f"{self.done:,} of {self.total:,} {self.unit}"
            print(
                f"{self.done / self.total:.0%}: {done_of}, {left} left", file=sys.stderr, flush=True
            )
