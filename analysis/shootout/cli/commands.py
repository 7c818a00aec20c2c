"""The commands. Each is a thin call of the Python function of the same name."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import shootout
from shootout.cli.flags import (
    Command,
    Form,
    Format,
    Full,
    GameFiles,
    Overwrite,
    flags_named,
    flags_of,
    presenting,
    taking,
)
from shootout.cli.presenting import present, printed

QUESTIONS = {
    "compare": "What one attack does, in each system. Repeat an option to compare its values.",
    "fight": "Attack a target until it is down, disabled or dead.",
    "duel": "Both sides act, one to twenty a side.",
    "aftermath": "Out and dead by time after a hit or a fight, and survival with care.",
    "diff": "What one change does, on the same dice: a weapon, armour, variant, stat or rule.",
    "solve": "Find the values of a stat, or of any other number, that meet a goal.",
    "rank": "Dominant and dominated weapons or armours, with standouts, cliffs and crossovers.",
    "disagree": "How alike the systems order the weapons, and where they differ most.",
    "sensitivity": "What a point of each stat is worth, or which rulings move a conclusion.",
    "tournament": "Every weapon or armour against every other: how strong, and which get picked.",
    "price": "A fair price for each weapon or armour, with the bargains and the rip-offs.",
    "rebalance": "The fewest and smallest changes to a list that meet your goals.",
}
Saved = Annotated[
    Path,
    typer.Argument(
        metavar="RESULT",
        help="A JSON result, a post in Markdown, or the folder of a sweep or a report.",
    ),
]
System = Annotated[str, typer.Argument(metavar="SYSTEM")]


def question(name: str) -> Command:
    @taking(presenting(flags_of(name)), required=("vary", "goal") if name == "solve" else ())
    def command(**options: Any) -> None:
        present(getattr(shootout, name), writes_out=name in ("price", "rebalance"), **options)

    command.__doc__ = QUESTIONS[name]
    return command


@taking(presenting(flags_of("encounter")))
def encounter(
    night: Annotated[list[Path], typer.Argument(metavar="FILE", help="The party and its fights.")],
    **options: Any,
) -> None:
    """A party against one gang after another: who wins, who falls and who dies."""
    present(shootout.encounter, night=night, **options)


@taking(presenting(flags_of("patch_notes")))
def patch_notes(
    before: Annotated[
        str, typer.Argument(metavar="BEFORE", help="A sheet, a rules file or a game.")
    ],
    after: Annotated[str, typer.Argument(metavar="AFTER", help="The same, with the changes.")],
    **options: Any,
) -> None:
    """Each change between two sheets or two rules files, what it did, and who else it moved."""
    present(shootout.patch_notes, before=before, after=after, **options)


@taking(flags_of("explain"))
def explain(
    study: Annotated[
        str, typer.Argument(help="attack, fight, duel, encounter or aftermath")
    ] = "attack",
    **options: Any,
) -> None:
    """Replay one trial roll by roll, naming each rule."""
    print(shootout.explain(study, **options))


@taking(flags_of("stats"))
def stats(form: Format = Form.table, full: Full = False, **options: Any) -> None:
    """Each system's stats, and where each came from."""
    print(printed(shootout.stats(**options), form, full), end="")
    if "out" in options:
        typer.echo(f"Wrote {options['out']}", err=True)


@taking(flags_named(["system"]))
def rules(form: Format = Form.table, full: Full = False, **options: Any) -> None:
    """Every ruling and house rule, with its default and reason."""
    print(printed(shootout.rules(**options), form, full), end="")


def dice(
    expression: Annotated[list[str], typer.Argument(help="Such as 3d6+1, 4d6kh3, d6! or 12d10>7")],
    form: Format = Form.table,
) -> None:
    """The exact odds of some dice."""
    print(shootout.dice(" ".join(expression)).render(form.value), end="")


def template(system: System) -> None:
    """Print a rules file to start house rules from: a system's switches, dice and tables."""
    print(shootout.template(system), end="")


def check(system: System) -> None:
    """Try out a game file, a rules file or a system. Exits 1, saying why, if it is faulty."""
    _judged(shootout.check(system))


@taking(presenting(flags_named(["system", "rule"])))
def audit(
    everything: Annotated[
        bool, typer.Option("--everything", help="Print what agrees, too.")
    ] = False,
    **options: Any,
) -> None:
    """The books' worked examples and weapon stats, against their own rules."""
    present(shootout.audit, everything=everything, **options)


def report(
    result: Saved,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own title.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Write up a result, or a post that names several, as one HTML page."""
    page = shootout.report(result, out, title, overwrite=overwrite)
    typer.echo(f"Wrote {page}, with the Markdown, charts and JSON beside it", err=True)


@taking(flags_named(["threads"]) | {"system": GameFiles})
def reproduce(result: Saved, **options: Any) -> None:
    """Re-run a saved result or a post. Exits 1, saying what differs, unless it matches."""
    _judged(shootout.reproduce(result, **options))


def _judged(verdict: object) -> None:
    print(verdict)
    if not verdict:
        raise typer.Exit(1)


OTHERS: tuple[Callable[..., None], ...] = (
    *(
        encounter,
        patch_notes,
        explain,
        stats,
        rules,
        dice,
        template,
        check,
        audit,
        report,
        reproduce,
    ),
)
COMMANDS = {name: question(name) for name in QUESTIONS} | {
    each.__name__.replace("_", "-"): each for each in OTHERS
}
