"""The command line."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import typer

from shootout.cli import sweep
from shootout.cli.commands import COMMANDS
from shootout.cli.flags import Strict, with_situation
from shootout.errors import InputError
from shootout.spelling import as_flags
from shootout.version import __version__

INTERRUPTED = 130
NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


def _app(wanted: Collection[str]) -> typer.Typer:
    """Commands that are not wanted are only listed, since Typer is slow to read their options."""
    app = typer.Typer(
        help=f"Shootout {__version__}: compare weapons, armour and fighters across rule systems.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name, command in COMMANDS.items():
        settings = {"ignore_unknown_options": name == "dice"}  # "-1d4" is no option
        register = app.command(name, cls=Strict, help=command.__doc__, context_settings=settings)
        register(with_situation(command, wanted) if name in wanted else lambda: None)
    app.add_typer(sweep.app, name="sweep")
    return app


app = _app(COMMANDS)


def main() -> None:
    _start_quickly()
    # Windows gives a pipe or a file its local code page, which lacks many of our characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Charts go to files. A notebook hands down its own backend, which may not be installed here.
    os.environ.pop("MPLBACKEND", None)
    try:
        with as_flags(), _printing():
            _app(sys.argv[1:])()
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            print("Stopped.", file=sys.stderr, flush=True)
            os._exit(INTERRUPTED)  # a thread may be deep in the compiler: do not wait for it
        raise


@contextmanager
def _printing() -> Iterator[None]:
    """Output that is still buffered would otherwise fail at exit, where nothing can explain it."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if error.filename or error.errno not in (*NO_ROOM, errno.EPIPE):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        if error.errno == errno.EPIPE:  # the reader, such as `head`, has had enough
            sys.exit(1)
        raise InputError(
            f"Cannot write the output: {error.strerror}. Make room, or send it elsewhere."
        ) from None


def _start_quickly() -> None:
    # Libraries make many lasting objects as they load. Searching them for garbage, meanwhile and
    # again at exit, would take a third of a short run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would only spin
