"""The command line. Each command is a thin call of the Python function of the same name."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Container
from importlib import import_module
from pkgutil import iter_modules

import typer

from shootout.cli.options import Strict
from shootout.errors import InputError
from shootout.spelling import as_flags
from shootout.version import __version__

INTERRUPTED = 130
# A module here holds the command of its own name, or an `app` of several.
MODULES = {each.name: import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)}


def _app(wanted: Container[str]) -> typer.Typer:
    """Commands that are not wanted are only listed, since Typer is slow to read their options."""
    app = typer.Typer(
        help=f"Shootout {__version__}: compare weapons, armour and fighters across rule systems.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name, module in MODULES.items():
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        elif command := getattr(module, name, None):
            settings = {"ignore_unknown_options": name == "dice"}  # "-1d4" is no option
            register = app.command(
                name, cls=Strict, help=command.__doc__, context_settings=settings
            )
            register(command if name in wanted else lambda: None)
    return app


app = _app(MODULES)


def main() -> None:
    _start_quickly()
    # Windows gives a pipe or a file its local code page, which lacks many of our characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        with as_flags():
            _app(sys.argv[1:])()
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            print("Stopped.", file=sys.stderr, flush=True)
            os._exit(INTERRUPTED)  # a thread may be deep in the compiler: do not wait for it
        raise


def _start_quickly() -> None:
    # Libraries make many lasting objects as they load. Searching them for garbage, meanwhile and
    # again at exit, would take a third of a short run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads would only spin
