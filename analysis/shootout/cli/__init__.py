"""The command line. Each command is a thin call of the Python function of the same name."""

import io
import os
import sys

import typer

from shootout.cli import sweep
from shootout.cli.aftermath import aftermath
from shootout.cli.compare import compare
from shootout.cli.dice import dice
from shootout.cli.duel import duel
from shootout.cli.explain import explain
from shootout.cli.fight import fight
from shootout.cli.rules import rules
from shootout.cli.stats import stats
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
for command in (compare, fight, duel, aftermath, explain, stats, rules):
    app.command()(command)
app.command(context_settings={"ignore_unknown_options": True})(dice)  # "-1d4" is no option
app.add_typer(sweep.app, name="sweep")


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
