"""The commands. Each is a thin call of the Python function of the same name."""

import inspect
from pathlib import Path
from typing import Annotated, Any

import typer

import shootout
from shootout import registry
from shootout.cli.flags import (
    Command,
    Form,
    Format,
    Full,
    GameFiles,
    Overwrite,
    argument_of,
    flags_for,
    flags_named,
    flags_of,
    presenting,
    taking,
)
from shootout.cli.presenting import present, printed

Saved = Annotated[
    Path,
    typer.Argument(
        metavar="RESULT",
        help="A JSON result, a post in Markdown, or the folder of a sweep or a report.",
    ),
]
System = Annotated[str, typer.Argument(metavar="SYSTEM")]


def question(name: str) -> Command:
    """The command of a study or an analysis."""
    declared = registry.command(name)
    flags = flags_for(declared.own, declared.shared)
    flags |= {each: argument_of(declared.options[each]) for each in declared.arguments}
    parameters = inspect.signature(declared.function).parameters.values()
    required = [p.name for p in parameters if p.default is p.empty and p.kind is not p.VAR_KEYWORD]

    @taking(presenting(flags), required)
    def command(**options: Any) -> None:
        present(declared, **options)

    return command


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


def template(
    system: Annotated[
        str, typer.Argument(metavar="NAME", help="fantasy, wargame, fencing, or a system.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A starter's folder. Default: its name.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Copy a starter game into a folder, or print a system's rules file to start house rules."""
    print(shootout.template(system, out, overwrite=overwrite), end="")


def check(system: System) -> None:
    """Try out a game file, a rules file or a system. Exits 1, saying why, if it is faulty."""
    _judged(shootout.check(system))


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


TOOLS: dict[str, Command] = {
    each.__name__: each
    for each in (explain, stats, rules, dice, template, check, report, reproduce)
}
