"""Options that commands share."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from shootout.errors import InputError

Command = Callable[..., None]


class Strict(TyperCommand):
    """Refuses a second value for an option that takes one. Typer would drop the first."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for each in given:
            harmless = getattr(each, "is_flag", False) and not each.secondary_opts
            if given.count(each) > 1 and not each.multiple and not harmless:
                name = " or ".join([each.opts[0], *each.secondary_opts])
                raise InputError(
                    f"{name} is given more than once, but takes one value. "
                    "Keep one, or run the command for each."
                )
        return super().parse_args(ctx, args)


class Form(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"


Format = Annotated[Form, typer.Option("--format", help="How to print the result.")]
Show = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Another table: outcome, fighters, cliffs and so on."),
]
Saved = Annotated[
    Path,
    typer.Argument(metavar="RESULT", help="A JSON result, or the folder of a sweep or a report."),
]


def option(kind: Any, metavar: str, about: str, *flags: str) -> Any:
    return Annotated[kind | None, typer.Option(*flags, metavar=metavar, help=about)]


def flag(name: str, about: str) -> Any:
    return Annotated[bool | None, typer.Option(name, help=about)]


SYSTEMS = {
    "system": option(
        list[str], "S", "Default: asmrb, leadchrome and dkon. Also hero, or a rules file."
    ),
    "rule": option(
        list[str], "SYSTEM.SWITCH=VALUE", "Change a ruling; `shootout rules` lists them."
    ),
}
ENTRIES = {
    "weapon": option(
        list[str], "W", "A name, all, kind:rifle, mine (from your files), or YOUR_COLUMN:VALUE."
    ),
    "armour": option(
        list[str], "A", "The target's. Layers: 'NIJ II + helmet'.", "--armour", "--armor"
    ),
    "target": option(list[str], "F", "A fighter. Default: average."),
    "shooter": option(list[str], "F", "A fighter. Default: average."),
    "catalogue": option(
        list[Path],
        "FILE",
        "Your own: CSV, xlsx, ods, JSON or TOML.",
        "--catalogue",
        "--catalog",
    ),
    "column": option(list[str], "FIELD=HEADER", "Which column of your sheet holds a field."),
    "unit": option(list[str], "FIELD=UNIT", "The unit of a column, such as mass=grains."),
    "stats": option(str, "published|formula", "Which stats to prefer. Default: published."),
    "set": option(list[str], "NAME.SYSTEM.STAT=VALUE", "Change one stat."),
    **SYSTEMS,
}
SCENE = {
    "range_m": option(
        list[float], "R", "Range in metres; for an explosive, from its burst. Default: 10."
    ),
    "stance": option(list[str], "S", "snap (the default) or aimed; in ASMRB also set or braced."),
    "given_hit": flag("--given-hit", "Resolve one round that hits, with no attack roll."),
    "hit_chance": option(list[float], "P", "One chance to hit for every system, from 0 to 1."),
    "location": option(
        list[str], "REGION", "Only hits to the head, face, torso, groin, arms or legs."
    ),
    "aim_at": option(
        list[str], "PART", "A called shot: head, chest, vitals, hand, thigh and so on."
    ),
    "burst": option(list[int], "N", "Fire up to N rounds an attack, as each weapon's rate allows."),
    "double_fire": flag("--double-fire", "Two shots an action (ASMRB)."),
    "tracers": flag("--tracers", "Tracers in a burst (ASMRB)."),
    "arc_m": option(list[float], "M", "Sweep a burst across this many metres (ASMRB)."),
    "suppress": flag("--suppress", "Keep a burst up every segment (ASMRB)."),
    "movement": option(list[str], "M", "The shooter's: still, walk or run."),
    "light": option(list[str], "L", "good, dim, night or dark (Lead & Chrome)."),
    "cover": option(list[str], "C", "How much of the target is hidden: none, half or most."),
    "dodge": flag("--dodge", "The target dodges (ASMRB)."),
    "target_speed_mps": option(list[float], "V", "The target's speed (ASMRB)."),
    "target_load_kg": option(list[float], "KG", "What the target carries besides armour (ASMRB)."),
    "confinement": option(list[str], "C", "Of a blast: open, ceiling, corridor or inside (ASMRB)."),
    "near_miss_m": option(list[float], "M", "A shell bursts this far from the target (ASMRB)."),
    "air": option(list[str], "A", "'very clear', clear, haze, 'thin fog' or fog (ASMRB)."),
    "shielding_kg_m2": option(list[float], "KG", "Shelter from radiation (ASMRB)."),
    "exposure_s": option(list[float], "S", "Seconds in a nuclear flash before cover (ASMRB)."),
    "watching": flag("--watching", "The target looks at a nuclear burst (ASMRB)."),
}
FIGHT = {
    "until": option(list[str], "down|disabled|dead", "What ends a fight. Default: down."),
    "max_attacks": option(int, "N", "After so many, a fight counts as never ending. Default: 100."),
}
CARE = {
    "care": option(list[str], "C", "Afterwards: none, 'first aid' or medic."),
    "delay_s": option(list[float], "S", "Seconds until care begins. Default: 10."),
}
DUEL = {
    "target_weapon": option(list[str], "W", "Default: the same as the shooter's."),
    "shooter_armour": option(
        list[str], "A", "Default: the same as the target's.", "--shooter-armour", "--shooter-armor"
    ),
    "sides": option(list[str], "3v5", "One to twenty a side. Default: 1v1."),
    "ally": option(list[str], "'2 x FIGHTER, WEAPON, ARMOUR'", "Members of the shooter's side."),
    "foe": option(list[str], "'2 x FIGHTER, WEAPON, ARMOUR'", "Members of the target's side."),
    "targeting": option(list[str], "spread|focus|random", "Whom to attack. Default: spread."),
    "morale": flag("--morale", "Fighters under fire may flinch, and a halved side may flee."),
    "surprise": option(list[str], "shooter|target", "The side that gets a free action."),
    "max_seconds": option(float, "S", "After so long, it is a draw. Default: 600."),
}
AFTERMATH = {
    "after": option(str, "hit|attack|fight", "What came before. Default: hit."),
    "times_s": option(list[float], "S", "When to look. Default: 0 s to 12 hours."),
}
POPULATION = {
    "characters": option(int, "N", "Draws of a fighter such as 'rolled'. Default: 1000."),
}
SEED = {"seed": option(int, "K", "Default: 1.")}
RUN = {
    "exact": flag("--exact", "Solve exactly in place of simulating. Not for duels."),
    "trials": option(str, "N", "In each cell, such as 1000000 or 1e6."),
    **SEED,
    "threads": option(int, "N", "Default: all cores. It never changes a count."),
}
EXACT_IF_CHEAP = {"exact": flag("--exact/--simulate", "Default: exact where that is cheap.")}
OUTPUT = {
    "show": Show,
    "form": Annotated[
        Form | None, typer.Option("--format", help="How to print the result. Default: table.")
    ],
    "out": option(Path, "FILE", "Save it too: .json to report or reproduce, or .csv, .md or .txt."),
    "chart": option(Path, "FILE", "Write a .png, .svg or .pdf."),
    "chart_kind": option(str, "NAME", "Which chart to write, such as heat_map or by_range."),
    "chart_option": option(list[str], "NAME=VALUE", "For that chart, such as measure=kill."),
}


def taking(*groups: dict[str, Any]) -> Callable[[Command], Command]:
    """Give a command these options. Those that are stated reach it as keywords."""

    def extend(command: Command) -> Command:
        keyword = inspect.Parameter.KEYWORD_ONLY
        own = [p for p in inspect.signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
        shared = [
            inspect.Parameter(name, keyword, default=None, annotation=annotation)
            for group in groups
            for name, annotation in group.items()
        ]
        parameters = [*shared, *(parameter.replace(kind=keyword) for parameter in own)]

        @wraps(command)
        def stated(**given: Any) -> None:
            command(**{name: value for name, value in given.items() if value is not None})

        stated.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        stated.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return stated

    return extend


def present(
    study: Callable[..., Any],
    /,
    form: Form = Form.table,
    show: str | None = None,
    out: Path | None = None,
    chart: Path | None = None,
    chart_kind: str | None = None,
    chart_option: list[str] | None = None,
    **options: Any,
) -> None:
    """Run the study and print it. What is to be written is checked before the run, not after."""
    from shootout.results.tables import format_of

    if out:
        format_of(out)
        if any(out.resolve() == sheet.resolve() for sheet in options.get("catalogue", ())):
            raise InputError(f"{out} is your catalogue. Give --out another file.")
    drawn = chart or chart_kind or chart_option
    drawing = _drawing(study.__name__, chart, chart_kind, chart_option) if drawn else {}
    result = study(**options)
    print(result.render(form.value, show), end="")
    if out:
        result.save(out, None if format_of(out) == "json" else show)
        typer.echo(f"Wrote {out}", err=True)
    if chart:
        result.plot(chart, **drawing)
        typer.echo(f"Wrote {chart}", err=True)


def _drawing(
    study: str, path: Path | None, kind: str | None, pairs: list[str] | None
) -> dict[str, Any]:
    from shootout.charts.style import image_format
    from shootout.charts.usual import chart_for
    from shootout.studies.options import settings

    if path is None:
        raise InputError("--chart-kind and --chart-option need a file to write. Add --chart FILE.")
    image_format(path)
    given = settings(pairs, "--chart-option", "NAME")
    options: dict[str, Any] = dict(given)
    if "figure" in options:
        raise InputError("A figure can be given only from Python. Drop that --chart-option.")
    if kind or pairs:
        chart_for(study, kind, options)
    return {"chart": kind, **options}
