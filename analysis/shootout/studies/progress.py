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
        yield _Pace(total, lambda pace: watcher(pace.done / total, pace.left())).advance
    elif sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"):
        with tqdm(
            total=total, unit=unit, unit_scale=True, bar_format=BAR, delay=QUIET_S, leave=False
        ) as bar:

            def draw(pace: _Pace) -> None:
                if pace.worth_showing:
                    bar.set_postfix_str(pace.left(), refresh=False)
                    bar.update(pace.done - bar.n)

            yield _Pace(total, draw).advance
    else:
        yield _Pace(total, _lines(unit)).advance


class _Pace:
    """How fast the work goes. A stall is the rules compiling or loading, and is left out."""

    def __init__(self, total: int, tell: Callable[["_Pace"], object]) -> None:
        self.total, self.done, self._tell = total, 0, tell
        self._timed, self._seconds = 0, 0.0
        self._began = self._moved = self._waited = monotonic()

    def advance(self, done: int) -> None:
        now = monotonic()
        if not done:
            self._waited = now
            return
        if self._waited - self._moved < STALL_S:
            self._timed += done
            self._seconds += now - self._moved
        self.done += done
        self._moved = now
        self._tell(self)

    @property
    def worth_showing(self) -> bool:
        return self._seconds >= QUIET_S or self._moved - self._began >= LINE_EVERY_S

    def left(self) -> str:
        """Empty until enough work has been timed."""
        if self._seconds < QUIET_S:
            return ""
        seconds = self._seconds / self._timed * (self.total - self.done)
        return f"{tqdm.format_interval(seconds)} left"


def _lines(unit: str) -> Callable[[_Pace], None]:
    due = 0.0  # once there has been a line, when the next is

    def tell(pace: _Pace) -> None:
        nonlocal due
        is_last = pace.done >= pace.total
        if (is_last and due) or (not is_last and pace.worth_showing and monotonic() >= due):
            due = monotonic() + LINE_EVERY_S
            share = f"{pace.done / pace.total:.0%}: {pace.done:,} of {pace.total:,} {unit}"
            print(", ".join(filter(None, [share, pace.left()])), file=sys.stderr, flush=True)

    return tell
