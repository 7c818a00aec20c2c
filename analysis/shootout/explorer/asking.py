"""From what is picked to the call that answers it. A setting goes only where it means something."""

from collections.abc import Mapping
from math import prod
from typing import Any, NamedTuple

from shootout.catalogue.names import as_key, as_named
from shootout.errors import InputError
from shootout.explorer.call import Call
from shootout.explorer.ranges import read_ranges
from shootout.options import OPTIONS, REGIONS
from shootout.registry import STUDIES, command
from shootout.results.words.terms import series
from shootout.studies.arguments import settings, several
from shootout.studies.case import has_population
from shootout.studies.games import all_games, situation_options
from shootout.studies.question import ask
from shootout.studies.registry import StudySpec, study_named
from shootout.studies.rulesets import systems_for
from shootout.studies.selection import named
from shootout.systems import registry

MAX_CELLS = 400
TRIALS = 10_000
RANGES = [5, 10, 25, 50, 100]
# What shapes only the attack roll, which a figure per hit does not have.
ROLL = {
    "stance": "aiming",
    "burst": "bursts",
    "double_fire": "double fire",
    "hit_chance": "the set chance to hit",
}


class Asked(NamedTuple):
    call: Call
    idle: set[str]  # the pickers that have no say in it
    notes: list[str]  # what was left out or put in, and why


def study_under(name: str) -> StudySpec:
    """The study itself, or the first whose options an analysis takes, or else the first."""
    if name in STUDIES:
        return study_named(name)
    studies, shared = [*map(study_named, STUDIES)], {*command(name).shared}
    return next((each for each in studies if {*each.offered} <= shared), studies[0])


def usable_in(name: str) -> set[str]:
    return {each.name for each in study_under(name).offered} & command(name).options.keys()


def asked(name: str, chart: str, stated: Mapping[str, Any]) -> Asked:
    """`stated` is by option: what is picked, and what `explore` was given besides."""
    study, usable = study_under(name), usable_in(name)
    situation = situation_options(systems_for(stated["system"], None))
    options = {key: value for key, value in stated.items() if key in {*usable, *situation}}
    options["range_m"] = read_ranges(options["range_m"])
    idle, notes = set[str](), list[str]()
    if "dodge" not in usable and stated.get("dodge"):
        notes.append("Nobody dodges in a duel.")

    if chart == "by_range" and not options["range_m"][1:]:
        options["range_m"] = sorted({*RANGES, *options["range_m"]})
        notes.append(f"Shown at {series(options['range_m'])} m. Type several ranges to choose.")
    if chart == "body_map":
        options |= {"location": list(REGIONS), "aim_at": None}
    if "target_weapon" in usable and not any(map(options.get, ("target_weapon", "ally", "foe"))):
        sides, who = _against_each_other(options["weapon"], chart)
        options, notes = options | sides, [*notes, who]
    if "after" in usable:
        options.setdefault("care", "none")  # or there would be three times the panels

    per_hit, why = _per_hit(study, chart, options)
    if why:
        idle.add("given_hit")
        notes += [why] if per_hit != options["given_hit"] else []
    options["given_hit"] = per_hit and study.is_one_attack
    if per_hit:
        idle.add("stance")
        dropped = [words for key, words in ROLL.items() if _is_said(key, options.pop(key, None))]
        notes += (
            [f"A hit is taken as given, so this leaves out {series(dropped)}."] if dropped else []
        )

    options = _for_these_games(options)
    question = ask(options | {"exact": None}, study.name, warn=False)
    cells = len(question.systems) * prod(map(len, question.axes.values()))
    if cells > MAX_CELLS:
        raise InputError(
            f"That makes {cells:,} rows, past the explorer's limit of {MAX_CELLS}. "
            f"Pick fewer, or call so.{name} in a cell."
        )
    has_many_states = not study.is_passive and not all_games(question.systems)
    if has_many_states or has_population(question.axes):
        idle.add("exact")
        options.pop("exact", None)
        what = "A duel with guns has" if has_many_states else "Many characters have"
        notes += [f"{what} no exact odds, so dice are rolled."] if stated["exact"] else []
    options["trials"] = None if options.get("exact") else options.get("trials", TRIALS)
    said = {n: _shortest(n, options[n]) for n in OPTIONS if _is_said(n, options.get(n))}
    said |= {key: options[key] for key in situation if key in options}
    if study.is_one_attack and question.systems[1:] and "given_hit" not in idle:
        said["given_hit"] = per_hit  # unsaid, the figure per hit would lead
    return Asked(Call(name, said, chart), idle, notes)


def lacking(call: Call) -> str:
    """What to pick for a chart that cannot be drawn, if that is plain."""
    armours = several(call.options["armour"], "armour")
    if call.chart == "duel_matrix" and "target_weapon" not in call.options:
        return "Pick a second weapon, or one or more weapons for the target."
    if call.chart == "armour_ladder" and len(armours) < 3:
        return "Pick three armours or more."
    if call.chart == "armour_gain" and ("none" not in armours or not armours[1:]):
        return "Pick “no armour” and at least one armour to set against it."
    return ""


def _against_each_other(weapons: list[Any], chart: str) -> tuple[dict[str, Any], str]:
    """Each side's weapons in a duel, and that in words."""
    if len(weapons) == 1:
        return {}, f"Both sides have {named(weapons[0])}. Pick a second weapon to fight it."
    if len(weapons) > 2 or chart == "duel_matrix":
        return {"target_weapon": weapons}, "Each weapon fights each of the others, and itself."
    first, second = weapons
    who = f"The shooter has {named(first)}, and the target has {named(second)}."
    return {"weapon": [first], "target_weapon": [second]}, who


def _per_hit(study: StudySpec, chart: str, options: Mapping[str, Any]) -> tuple[bool, str]:
    """Whether a hit is taken as given; and why, if that is not the player's to choose."""
    if chart == "body_map":
        return True, "This chart is per hit."
    if chart == "by_range":
        return False, "This chart is per attack, since range tells most on the chance to hit."
    if "after" in study.own and several(options.get("after", "hit"), "after") == ["hit"]:
        return True, "This follows one hit."
    if not study.is_one_attack:
        return False, "Every attack is rolled here, so misses count."
    return options["given_hit"], ""


def _for_these_games(options: Mapping[str, Any]) -> dict[str, Any]:
    """Without the rules of games that are not picked, which a study would refuse."""
    games = {each.name for each in systems_for(options["system"], None)}
    rules = settings(options.get("rule"), "rule", "SYSTEM.SWITCH")
    titled = {as_key(system.title): name for name, system in registry.known().items()}

    def is_played(path: str) -> bool:
        game = as_named(path.partition(".")[0], games)
        return game in games or titled.get(game) in games

    return {**options, "rule": {path: v for path, v in rules.items() if is_played(path)} or None}


def _is_said(name: str, value: Any) -> bool:
    """What the study would do anyway is left out of the call."""
    value = _shortest(name, value)
    if value is None or (name == "exact" and not value):
        return False
    if name == "system":
        return bool(value != list(registry.SYSTEMS))
    return name in ("care", "stance") or not (
        isinstance(value, str | int | float) and value == OPTIONS[name].default
    )


def _shortest(name: str, value: Any) -> Any:
    is_one = isinstance(value, list) and len(value) == 1 and OPTIONS[name].form != "side"
    return value[0] if is_one else value
