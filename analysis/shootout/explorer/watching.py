"""Notices that a file or a notebook's game has changed under an open explorer."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from shootout.files import expanded
from shootout.game.system import System

EVERY_S = 1.0


def stamp(source: object) -> object:
    """It differs once the file has been saved again. What is no file has none."""
    if isinstance(source, str | Path):
        with suppress(OSError, ValueError):  # reading it will say what is wrong
            about = expanded(source).stat()
            return about.st_ino, about.st_size, about.st_mtime_ns, about.st_ctime_ns
    return None


def variables() -> dict[str, object]:
    """The notebook's, without IPython's `_` and `_3`, which move on."""
    held = vars(sys.modules["__main__"]).copy()  # a cell may be running on another thread
    return {name: each for name, each in held.items() if not name.startswith("_")}


def notebook_games() -> list[System]:
    return [each for each in variables().values() if isinstance(each, System)]


def keep_calling(look: Callable[[], None]) -> None:
    """On the kernel's own loop, and so only between cells. A script has no such loop."""
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        return

    def call() -> None:
        loop.call_later(EVERY_S, call)
        # Between cells, the kernel ignores its stop button.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with suppress(KeyboardInterrupt):
                look()
        finally:
            signal.signal(signal.SIGINT, before)

    loop.call_later(EVERY_S, call)
