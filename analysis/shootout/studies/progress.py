"""Progress on standard error: a bar in a terminal or notebook, and plain lines in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from tqdm import tqdm

QUIET_S = 1.0  # a run with less work than this shows nothing
LINE_EVERY_S = 10.0
STALL_S = 0.5  # several times the engine's longest piece of work
BAR = "{l_bar}{bar}| {n_fmt} of {total_fmt} {unit}{postfix}"

Watcher = Callable[[float, str], object]  # takes the share that is done, and the time left in words
_WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Progress goes to `watcher`, in place of standard error."""
    before = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(before)


@contextmanager
def progress(total: int, unit: str, show: bool = True) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each amount done, and with 0 while the engine is waited for."""
    if not show:
        yield lambda done: None
    elif watcher := _WATCHER.get():
        pace = _Pace(total)

        def tell(done: int) -> None:
            pace.update(done)
            if done:
                watcher(pace.done / total, pace.left())

        yield tell
    elif sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"):
        pace = _Pace(total)
        with tqdm(
            total=total, unit=unit, unit_scale=True, bar_format=BAR, delay=QUIET_S, leave=False
        ) as bar:

            def update(done: int) -> None:
                pace.update(done)
                if done and pace.worth_showing:
                    bar.set_postfix_str(pace.left(), refresh=False)
                    bar.update(pace.done - bar.n)

            yield update
    else:
        yield _Lines(total, unit).update


class _Pace:
    """How fast the work goes. A stall is the rules compiling or loading, and is left out."""

    def __init__(self, total: int) -> None:
        self.total, self.done = total, 0
        self._timed, self._seconds = 0, 0.0
        self._began = self._moved = self._waited = monotonic()

    def update(self, done: int) -> None:
        now = monotonic()
        if not done:
            self._waited = now
            return
        if self._waited - self._moved < STALL_S:
            self._timed += done
            self._seconds += now - self._moved
        self.done += done
        self._moved = now

    @property
    def worth_showing(self) -> bool:
        return self._seconds >= QUIET_S or self._moved - self._began >= LINE_EVERY_S

    def left(self) -> str:
        """Empty until enough work has been timed."""
        if self._seconds < QUIET_S:
            return ""
        seconds = self._seconds / self._timed * (self.total - self.done)
        return f"{tqdm.format_interval(seconds)} left"


class _Lines:
    def __init__(self, total: int, unit: str) -> None:
        self.pace, self.unit = _Pace(total), unit
        self.due, self.spoken = monotonic(), False

    def update(self, done: int) -> None:
        pace, now = self.pace, monotonic()
        pace.update(done)
        due = self.spoken if pace.done >= pace.total else pace.worth_showing and now >= self.due
        if done and due:
            self.due, self.spoken = now + LINE_EVERY_S, True
            share = f"{pace.done / pace.total:.0%}: {pace.done:,} of {pace.total:,} {self.unit}"
            print(", ".join(filter(None, [share, pace.left()])), file=sys.stderr, flush=True)
