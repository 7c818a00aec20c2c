"""From the table of options to a command's flags, and to its help."""

import inspect
from collections.abc import Callable, Collection, Iterable
from enum import StrEnum
from functools import wraps
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from shootout.errors import InputError
from shootout.options import GROUPS, LOOKS, OPTIONS, OWN, Option, offered
from shootout.spelling import american

Command = Callable[..., None]

FIRST, OUTPUT = "Common options", "Output"
TYPES = {"files": Path, "file": Path, "pair": tuple[float, float]}
METAVARS = {
    **dict.fromkeys(("weapon", "armour", "fighter", "system"), "NAME"),
    **dict.fromkeys(("files", "file"), "FILE"),
    "side": "'2 x FIGHTER, WEAPON, ARMOUR'",
}


class Strict(TyperCommand):
    """Refuses a second value for an option that takes one, since Typer would drop the first. Its
    help is in groups."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for place in range(len(args) - 3, -1, -1):  # --may-change pen dc
            if args[place] == "--may-change":
                more = [*takewhile(lambda word: not word.startswith("-"), args[place + 1 :])]
                args[place + 1 : place + 1 + len(more)] = [",".join(more)] if more else []
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for each in given:
            names = [each.opts[0], *each.secondary_opts]
            harmless = getattr(each, "is_flag", False) and (len(names) == 1 or {*names} - {*args})
            if given.count(each) > 1 and not each.multiple and not harmless:
                raise InputError(
                    f"{' or '.join(names)} is given more than once, but takes one value. "
                    "Keep one, or run the command for each."
                )
        return super().parse_args(ctx, args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"Arguments": [], FIRST: []}
        for each in self.get_params(ctx):
            if record := each.get_help_record(ctx):
                other = "Arguments" if each.param_type_name == "argument" else "Other options"
                title = getattr(each, "rich_help_panel", None) or other
                groups.setdefault(title, []).append(record)
        for title, records in groups.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


def with_situation(command: Command, args: Iterable[str]) -> Command:
    """With a flag for each field of the Situation of any game file that `args` name."""
    words = [part for word in args for part in word.split("=", word.startswith("--"))]
    files = [file for flag, file in pairwise(words) if flag == "--system" and file.endswith(".py")]
    if not files or "range_m" not in inspect.signature(command).parameters:
        return command
    from shootout.studies.games import situation_options
    from shootout.studies.rulesets import systems_for

    options = situation_options(systems_for(files, None))
    flags = {name: flag_of(each, "Your game's situation") for name, each in options.items()}
    return taking(flags)(command)


class Form(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"


def _output(kind: Any, metavar: str | None, about: str, *flags: str) -> Any:
    flag = typer.Option(*flags, metavar=metavar, help=about, rich_help_panel=OUTPUT)
    return Annotated[kind | None, flag]


Format = Annotated[Form, typer.Option("--format", help="How to print the result.")]
GameFiles = Annotated[
    list[str] | None,
    typer.Option("--system", metavar="FILE", help="A game file that it needs, and that you trust."),
]
Full = _output(bool, None, "Print every row and note, and not just a screen or two.", "--full")
Overwrite = _output(
    bool, None, "Replace a file even if Shootout did not write it as this output.", "--overwrite"
)
Show = _output(str, "NAME", "Another table: outcome, fighters, cliffs and so on.")
PRESENTING = {
    "show": Show,
    "side_by_side": _output(
        str, "MEASURE", "One measure, such as kill, with a column for each game."
    ),
    "full": Full,
    "form": _output(Form, None, "How to print the result. Default: table.", "--format"),
    "out": _output(
        Path, "FILE", "Save it too: .json to report or reproduce, or .csv, .md or .txt."
    ),
    "chart": _output(Path, "FILE", "Write a .png, .svg or .pdf."),
    "overwrite": Overwrite,
    "chart_kind": _output(str, "NAME", "Which chart to write, such as heat_map or by_range."),
    "chart_option": _output(list[str], "NAME=VALUE", "For that chart, such as measure=kill."),
}


def flag_of(option: Option, group: str | None = None) -> Any:
    """Values stay text, so that they are read as in Python and in files."""
    name, is_flag = option.name.replace("_", "-"), option.spec.type is bool
    names = [f"--{name}/--{option.opposite}" if option.opposite else f"--{name}"]
    names += [f"--{american(name)}"] if american(name) != name else []
    one: Any = bool if is_flag else TYPES.get(option.form, str)
    word = "WORD" if option.spec.type is str else "N"
    metavar = None if is_flag else option.metavar or METAVARS.get(option.form, word)
    flag = typer.Option(*names, metavar=metavar, help=option.help, rich_help_panel=group)
    return Annotated[(list[one] if option.many and not is_flag else one) | None, flag]


def argument_of(option: Option) -> Any:
    argument = typer.Argument(metavar=option.metavar or option.name.upper(), help=option.help)
    return Annotated[list[str] if option.many else str, argument]


def flags_for(own: Iterable[Option], shared: Collection[Option]) -> dict[str, Any]:
    flags = {each.name: flag_of(each, FIRST) for each in own}
    groups = {each: title for title, group in GROUPS.items() for each in group if each in shared}
    for each in (*groups, *shared):
        flags.setdefault(each.name, flag_of(each, FIRST if each.common else groups.get(each)))
    return flags


def flags_of(tool: str) -> dict[str, Any]:
    return flags_for(OWN[tool], offered(tool))


def presenting(flags: dict[str, Any]) -> dict[str, Any]:
    """With the flags for what is printed, saved and drawn. A command's own come first."""
    looks = {name: flag_of(each, "A chart's looks") for name, each in LOOKS.items()}
    return flags | {name: flag for name, flag in (PRESENTING | looks).items() if name not in flags}


def flags_named(names: Iterable[str]) -> dict[str, Any]:
    return {name: flag_of(OPTIONS[name]) for name in names}


def taking(flags: dict[str, Any], required: Iterable[str] = ()) -> Callable[[Command], Command]:
    """Give a command these flags. Those that are stated reach it as keywords."""

    def extend(command: Command) -> Command:
        keyword = inspect.Parameter.KEYWORD_ONLY
        own = [p for p in inspect.signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
        parameters = [parameter.replace(kind=keyword) for parameter in own] + [
            inspect.Parameter(
                name, keyword, default=... if name in required else None, annotation=flag
            )
            for name, flag in flags.items()
            if name not in (parameter.name for parameter in own)
        ]

        @wraps(command)
        def stated(**given: Any) -> None:
            command(**{name: value for name, value in given.items() if value is not None})

        stated.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        stated.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return stated

    return extend
