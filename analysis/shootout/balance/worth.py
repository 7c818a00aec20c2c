"""What one point of each of a fighter's stats is worth in a duel."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.chances import Chances, columns
from shootout.balance.telling import all_points, finding, match_ups, points
from shootout.catalogue import Fighter
from shootout.catalogue.names import listed
from shootout.catalogue.revising import revised
from shootout.engine.translating import Translator
from shootout.errors import InputError, unknown
from shootout.results.finding import Finding
from shootout.studies.cells import Cell, grid, read
from shootout.studies.duel import DUEL
from shootout.studies.question import Question
from shootout.studies.solving import refuse_exact
from shootout.systems.system import System

MEASURES = "win", "survive"
GOD, DUMP = 2, 0.1  # times the next best stat's worth; times the best's


class Ladder(NamedTuple):
    """One stat at five values: a span down, a point down, as it is, a point up and a span up."""

    stat: str
    values: list[int]  # held within the stat's limits
    fighters: list[Fighter]
    moves: list[str]  # the stats that are figured from it


def stat_worth(options: Mapping[str, Any], only: Sequence[str] | None, span: int) -> Finding:
    question, axes = read(DUEL, options)
    refuse_exact(DUEL.name, question)
    if any(axes["ally"]) or len(question.shooters) > 1:
        raise InputError("It is one shooter's stats that vary. Give one shooter, and no ally.")
    known = [stat for system in question.systems for stat in numbers_of(system)]
    for stat in only or ():
        if stat not in known:
            raise unknown("fighter stat", stat, known)

    cells: list[Cell] = []
    about, rungs = [], []
    for translator in question.translators():
        system, sheet = translator.system, translator.sheet(question.shooters[0])
        every = list(ladders(question, translator, span))
        derived = {stat for ladder in every for stat in ladder.moves}
        derived |= {name for name, stat in sheet.stats.items() if stat.source == "formula"}
        for stat, values, fighters, moves in (e for e in every if not only or e.stat in only):
            first = len(cells)
            for fighter in fighters:
                cells += grid(DUEL, replace(question, systems=[system], shooters=[fighter]), axes)
            role = "derived" if stat in derived else role_of(system, stat)
            for rung in np.arange(first, len(cells)).reshape(len(values), -1).T:
                rungs.append(rung)
                about.append((stat, role, values[2], values[0], values[-1], ", ".join(moves)))

    if not cells:
        raise InputError("This shooter has no whole-number stat to vary. Choose another system.")
    chances = Chances(DUEL, question, axes, cells, exact=False)
    stats = pd.DataFrame(about, columns=["stat", "role", "value", "least", "most", "moves"])
    frame = worths(chances, stats, np.array(rungs))
    several = frame["match_up"].nunique() > 1
    figures: dict[str, Any] = {
        "at": frame["value"],
        "wins, -1": all_points(frame, "win_down"),
        "wins, +1": all_points(frame, "win_up"),
        "wins a point": all_points(frame, "win_per_point"),
        "survival a point": all_points(frame, "survive_per_point"),
        "also moves": frame["moves"],
    }
    shown = frame[["match_up"] * several + ["system", "stat", "role"]].assign(**figures)
    terms = (
        f"'A point' is the mean over {span} down to {span} up, within the stat's limits, as many "
        "stats work in steps. Derived stats follow the one that is changed. Survival is nobody on "
        "the shooter's side dying, then or later. Only the duel is counted, and not what a point "
        f"costs. A god stat is surely worth {GOD} times the next primary stat; a dump stat is "
        f"surely worth under {DUMP:.0%} of the best, in survival too. Both are judged among the "
        "primary stats that were tried, which skills are not."
    )
    groups = frame.groupby(["system", "match_up"], sort=False)
    notes = [*(verdict(rows, several) for _, rows in groups), terms]
    title = "What a point of each of the shooter's stats is worth, in percentage points of duels"
    arguments = {"vary": "stats", "only": only, "span": span}
    return finding("sensitivity", chances, arguments, title, frame, shown, notes)


def numbers_of(system: System) -> list[str]:
    return [name for name, spec in system.specs.get("fighter", {}).items() if spec.type is int]


def role_of(system: System, stat: str) -> str:
    if stat in system.specs.get("armour", {}):
        return "hide"
    return "skill" if "skill" in system.specs["fighter"][stat].about.lower() else "primary"


def ladders(question: Question, translator: Translator, span: int) -> Iterator[Ladder]:
    system = translator.system
    # Unlike the target even where it is the same fighter, so that every rung's job has one shape.
    fighter = question.shooters[0].model_copy(update={"note": "varied"})
    usual = {name: stat.value for name, stat in translator.sheet(fighter).stats.items()}
    for stat in numbers_of(system):
        spec, value = system.specs["fighter"][stat], usual.get(stat)
        if not isinstance(value, int):
            continue
        values = [int(np.clip(value + by, spec.least, spec.most)) for by in (-span, -1, 0, 1, span)]
        path, specs = f"{system.name}.{stat}", question.catalogue.specs
        fighters = [fighter if v == value else revised(fighter, path, v, specs) for v in values]
        sheets = [translator.sheet(each) for each in fighters]
        moves = [s for s in usual if s != stat and any(each[s] != usual[s] for each in sheets)]
        yield Ladder(stat, values, fighters, moves)


def worths(chances: Chances, stats: pd.DataFrame, rungs: Any) -> pd.DataFrame:
    least, down, base, up, most = rungs.T
    keys = chances.cells.loc[base, [*chances.result.keys, "trials"]].reset_index(drop=True)
    keys["match_up"] = match_ups(keys, chances.result.varied or ["weapon"])
    figures: dict[str, Any] = {"read": (chances.job[rungs] != chances.job[base, None]).any(axis=1)}
    width = (stats["most"] - stats["least"]).clip(lower=1).to_numpy()
    for measure in MEASURES:
        chance = chances.of(measure)
        figures |= columns(f"p_{measure}", chance.at(base))
        for name, rung in {"least": least, "down": down, "up": up, "most": most}.items():
            possible = (stats["least" if name in ("least", "down") else "most"]) != stats["value"]
            change = np.where(possible, chance.minus(rung, base), np.nan)
            figures |= columns(f"{measure}_{name}", list(change))
        figures |= columns(f"{measure}_per_point", [x / width for x in chance.minus(most, least)])
    frame = pd.concat([keys, stats, pd.DataFrame(figures)], axis=1)
    frame["group"] = frame.groupby(["system", "match_up"], sort=False).ngroup()
    covered: pd.DataFrame = frame[chances.covered[rungs].all(axis=1)]
    frame = covered.sort_values(["group", "win_per_point"], ascending=[True, False], kind="stable")
    return frame.drop(columns="group").reset_index(drop=True)


def verdict(rows: pd.DataFrame, name_match_up: bool) -> str:
    """Only primary stats are rivals: the others follow from them, or are bought apart."""
    said = [f"{rows['system'].iloc[0]}{f' ({rows.match_up.iloc[0]})' * name_match_up}:"]
    primary = rows[rows["role"] == "primary"]
    if len(primary) > 1:
        best, rest = primary.iloc[0], primary.iloc[1:]
        first, second = (
            f"{row['stat']} ({points(*row['win_per_point':'win_per_point_hi'])})"
            for row in (best, rest.iloc[0])
        )
        floor, rival = best["win_per_point_lo"], max(rest["win_per_point_hi"].max(), 0)
        if floor > GOD * rival:
            said.append(f"{first} is a god stat; next is {second}.")
        elif best["win_per_point_hi"] <= GOD * rest["win_per_point_lo"].max():
            said.append(f"no god stat; {first} and {second} are worth most.")
        else:
            said.append(f"{first} and {second} lead; too few trials to tell if one is a god stat.")
        ceiling = rest[["win_per_point_hi", "survive_per_point_hi"]].max(axis=1)
        if len(dumps := rest[ceiling < DUMP * floor]):
            said.append(f"Dump stats: {listed(dumps['stat'])}.")
    unread = rows.loc[~rows["read"], "stat"]
    idle = rows["read"] & (rows[["win_per_point", "survive_per_point"]] == 0).all(axis=1)
    if len(unread):
        said.append(f"This duel never reads: {listed(unread, 20)}.")
    if idle.any():
        said.append(f"Changed no count of wins or deaths: {listed(rows.loc[idle, 'stat'], 20)}.")
    return " ".join(said if said[1:] else [*said, "this duel reads every stat that was varied."])
