"""The command line. Each command is a thin call of the Python function of the same name."""

import io
import os
import sys
from importlib import import_module
from pkgutil import iter_modules

import typer

from shootout.errors import InputError
from shootout.version import __version__

INTERRUPTED = 130

app = typer.Typer(
    help=f"Shootout {__version__}: compare weapons, armour and fighters across rule systems.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
# A module here holds the command of its own name, or an `app` of several.
for name in (found.name for found in iter_modules(__path__)):
    module = import_module(f"{__name__}.{name}")
    if hasattr(module, "app"):
        app.add_typer(module.app, name=name)
    elif hasattr(module, name):
        settings = {"ignore_unknown_options": name == "dice"}  # "-1d4" is no option
        app.command(context_settings=settings)(getattr(module, name))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            print("Stopped.", file=sys.stderr, flush=True)
            os._exit(INTERRUPTED)  # a thread may be deep in the compiler: do not wait for it
        raise
