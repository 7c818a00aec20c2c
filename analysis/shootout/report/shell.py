"""The shell command that makes a result again, from its provenance and the table of options."""

from collections.abc import Iterator, Mapping
from inspect import unwrap
from math import prod
from typing import Any

from shootout import registry
from shootout.catalogue import load
from shootout.errors import InputError
from shootout.game.variants import recipe
from shootout.options import LOOKS, SCENE, Option
from shootout.report.saved import rule_of
from shootout.results.finding import Finding
from shootout.results.provenance import Provenance
from shootout.results.result import Result
from shootout.results.words import Words
from shootout.spelling import shell_word
from shootout.studies.registry import study_named
from shootout.systems.registry import known as known_systems
from shootout.systems.registry import specs as stat_specs
from shootout.version import __version__

USUAL = {"system": ["asmrb", "leadchrome", "dkon"], "trials": 1_000_000}


class NoCommand(Exception):
    """Flags cannot say it. The message is the reason, for a reader."""


def command(saved: Result | Finding, *flags: str) -> str:
    """With `flags` at its end, and with no option that is at its default."""
    made = saved.provenance
    if "sweep" in made:
        raise NoCommand("This comes from a sweep")
    declared = registry.command(saved.study)
    if any(map(made["question"].get, ("night", *declared.arguments))):
        raise NoCommand("This rests on the author's own files")
    if made["shootout"] != __version__:
        raise NoCommand(f"This was made by another release, Shootout {made['shootout']}")
    options, asked = declared.options, dict(made["question"])
    # To state a part of the scene, even at its default, takes that choice from the player.
    usual = {name: each.default for name, each in options.items()} | dict.fromkeys(SCENE) | USUAL
    if isinstance(saved, Result):
        asked = _narrowed(saved) | ({"exact": True} if saved.exact else {"trials": made["trials"]})
        usual |= {"range_m": SCENE["range_m"].default, **study_named(saved.study).defaults}
        usual |= unwrap(declared.function).__kwdefaults__ or {}
    else:
        usual |= dict.fromkeys(["trials", "study"])  # an analysis has its own
        if Words(saved).trial == "attack":  # and may count hits alone, unless it is told
            asked.setdefault("given_hit", False)
    asked["rule"] = [f"{name}={_text(value)}" for name, value in _rules(made).items()]
    asked |= {"set": [*_settings(made), *asked.get("set", ())], "seed": made["seed"]}
    words = ["shootout", saved.study]
    for name, value in asked.items():
        if name in options and value is not None and _listed(value) != _listed(usual[name]):
            words += _flags(options[name], _listed(value), made.get("called", {}))
    return line(*words, *flags)


def chart_flags(path: str, options: Mapping[str, Any]) -> Iterator[str]:
    """For what `plot` was given."""
    yield from ("--chart", path)
    for name, value in options.items():
        if isinstance(value, Mapping) and name == "labels":
            value = [f"{old}={new}" for old, new in value.items()]
        if name == "chart":
            yield from ("--chart-kind", value)
        elif name in LOOKS:
            yield from _flags(LOOKS[name], _listed(value), {})
        elif isinstance(value, str | int | float):
            yield from ("--chart-option", f"{name}={_text(value)}")
        else:
            raise NoCommand("This was drawn with options that only Python can give")


def line(*words: str) -> str:
    return " ".join(map(shell_word, words))


def _flags(option: Option, values: list[Any], called: Mapping[str, str]) -> list[str]:
    flag = f"--{option.name.replace('_', '-')}"
    if option.spec.type is bool:
        if values[1:]:
            raise NoCommand("This asks about a switch both on and off, as only Python can")
        return [flag] if values[0] else [f"--{option.opposite}"] if option.opposite else []
    if option.form == "pair":
        return [flag, *map(_text, values)]
    if option.form == "side":
        members = ((_as_asked(part or "", called) for part in member) for member in values)
        values = [", ".join(member).rstrip(", ") for member in members]
    elif option.form in ("weapon", "weapons", "armour", "fighter"):
        values = [_as_asked(str(value), called) for value in values]
    return [word for value in values for word in (flag, _text(value))]


def _as_asked(layers: str, called: Mapping[str, str]) -> str:
    """So that the chart says AK-47 again, and not its cartridge."""
    names = layers.split(" + ")
    return " + ".join(called[n].split(" or ")[0] if n in called else n for n in names)


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "any" if value is None else str(value)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _narrowed(saved: Result) -> dict[str, Any]:
    """A result that was cut down with `where` keeps the question of the whole."""
    asked, cells = dict(saved.provenance["question"]), saved.cells
    options = study_named(saved.study).options
    axes = [name for name in asked if name in options and options[name].form != "side"]
    axes = [name for name in axes if not options[name].is_one_list]
    for name in axes:
        column = "aftermath_of" if name == "after" else name
        if column in cells and len(_listed(asked[name])) > 1:
            held = {*cells[column].dropna(), *([None] if cells[column].isna().any() else [])}
            asked[name] = [value for value in asked[name] if value in held] or asked[name]
    if prod(len(_listed(asked[name])) for name in axes) != len(cells):
        raise NoCommand("This is a part of a larger result")
    return asked


def _rules(made: Provenance) -> dict[str, Any]:
    known = known_systems()
    for name, about in made["systems"].items():
        if name not in known or (about.get("variant") and not recipe(known[name])):
            raise NoCommand("This rests on the author's own rules")
    return rule_of(made, {name: known[name] for name in made["systems"]})


def _settings(made: Provenance) -> list[str]:
    """They must turn the shipped entries into just those that the result used."""
    own = "This rests on the author's own weapons, armours or fighters, or on ones since changed"
    specs = stat_specs()
    catalogue = load([], specs)
    try:
        for name, path, value in made["settings"]:
            catalogue = catalogue.with_setting(f"{name}.{path}", value, specs)
        for entry in made["entries"]:
            shipped = catalogue.select(entry["type"], [entry["name"]])[0].model_dump(mode="json")
            if any(
                entry.get(k, v) != v for k, v in shipped.items() if k not in ("aliases", "note")
            ):
                raise NoCommand(own)
    except InputError:
        raise NoCommand(own) from None
    return ["{}.{}={}".format(*each) for each in made["settings"]]
