"""The command line."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from shootout import registry
from shootout.cli import sweep
from shootout.cli.commands import TOOLS, question
from shootout.cli.flags import Strict, with_situation
from shootout.errors import InputError
from shootout.spelling import as_flags
from shootout.version import __version__

INTERRUPTED = 130
NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
PLAIN: dict[str, Any] = {
    "add_completion": False,
    "pretty_exceptions_enable": False,
    "rich_markup_mode": None,
}


class Commands(TyperGroup):
    """Builds only the command that is run, since a study is slow to load."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        names = (name.replace("_", "-") for name in (*registry.modules(), *TOOLS))
        self.commands = {name: Strict(name) for name in names} | dict(self.commands)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for name, command in self.commands.items():
            command.help = command.help or _help(name.replace("-", "_"))
        super().format_commands(ctx, formatter)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if isinstance(self.commands.get(args[0]), Strict):
            name, alone = args[0].replace("-", "_"), typer.Typer(**PLAIN)
            settings = {"ignore_unknown_options": name == "dice"}  # "-1d4" is no option
            register = alone.command(
                args[0], cls=Strict, help=_help(name), context_settings=settings
            )
            register(with_situation(TOOLS.get(name) or question(name), args))
            self.add_command(get_command(alone))
        return super().resolve_command(ctx, args)


def _help(name: str) -> str | None:
    return TOOLS[name].__doc__ if name in TOOLS else registry.about(name)


app = typer.Typer(
    cls=Commands,
    help=f"Shootout {__version__}: balance the weapons, classes and armies of a tabletop game.",
    no_args_is_help=True,
    **PLAIN,
)
app.add_typer(sweep.app, name="sweep")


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
            app()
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
