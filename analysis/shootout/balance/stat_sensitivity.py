"""What one point of each of a fighter's, weapon's or armour's stats is worth."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.figures import Positions, columns
from shootout.balance.findings import Analysis, all_signed, ask_about, signed
from shootout.catalogue import Fighter
from shootout.catalogue.names import listed
from shootout.errors import InputError, NotCovered, unknown
from shootout.results.finding import Finding
from shootout.results.metric import Metric
from shootout.studies.case import Case
from shootout.studies.parameter import Parameter, parameters
from shootout.studies.populations import Population, drawing
from shootout.studies.registry import StudySpec, Values

TRIALS = 100_000
GOD, DUMP = 2, 0.1  # times the next best stat's worth; times the best's
ABOUT = ["stat", "role", "value", "least", "most", "moves"]
HEADINGS = {"win": "wins", "survive": "survival"}


def stat_sensitivity(
    study: StudySpec, measure: object, options: Values, only: list[str] | None, of: str, span: int
) -> Finding:
    bare = of == "armour" and study.defaults.get("armour") != "own"
    worn = {"armour": "kevlar vest"} if bare else {}  # "none" has no stats to move
    question, metric = ask_about(study, measure, options, trials=TRIALS, **worn)
    declared, asked = study.metrics(question.axes), [system.name for system in question.systems]
    metrics = (
        [metric, declared["survive"]] if measure is None and "survive" in declared else [metric]
    )
    stats = [
        each
        for each in parameters(study.name, question.systems)
        if each.option == of and each.system in asked and each.spec.type is int
    ]
    for name in (name for name in only or () if name not in (each.key for each in stats)):
        raise unknown(f"{of}'s stat", name, (str(each.key) for each in stats))
    analysis, steps = Analysis("sensitivity", question, metric), (-span, -1, 0, 1, span)
    rows: list[tuple[Any, ...]] = []
    for place, case in enumerate(analysis.cases):
        own = [each for each in stats if each.system == case.system]
        rows += [(place, *row) for row in ladders(case, own, steps) if not only or row[1] in only]
    if not rows:
        raise InputError(f"This {of} has no whole-number stat to vary. Choose another system.")
    stats[0].refuse_listed(options)
    rows.sort(key=lambda row: asked.index(row[1].system))
    stepped = ([stat.step(analysis.cases[i], by) for by in steps] for i, stat, *_ in rows)
    rungs = analysis.run(stepped, len(rows) * len(steps))
    about = pd.DataFrame(rows, columns=["case", "parameter", *ABOUT])
    side = 1 if (study.wearer if of == "armour" else of) in ("shooter", "weapon") else -1
    frame = worths(analysis, about, np.array(rungs), metrics, side)

    several, first = frame["match_up"].nunique() > 1, HEADINGS.get(metric.name, metric.name)
    figures: dict[str, Any] = {"at": frame["value"]}
    for rung, by in {"down": "-1", "up": "+1"}.items():
        figures[f"{first}, {by}"] = all_signed(metric, frame, f"{metric.name}_{rung}")
    for each in metrics:
        heading = f"{HEADINGS.get(each.name, each.name)} a point"
        figures[heading] = all_signed(each, frame, f"{each.name}_per_point")
    keys = ["match_up", "system", "stat", "role"][0 if several else 1 :]
    shown = frame[keys].assign(**figures, **{"also moves": frame["moves"]})
    groups = frame.groupby(["system", "match_up"], sort=False)
    notes = [verdict(own, several, metrics, side, analysis) for _, own in groups]
    notes.append(
        f"'A point' is the mean over {span} down to {span} up, within the stat's limits, as many "
        "stats work in steps. Derived stats follow the one that is changed. Only the "
        f"{analysis.trial} is counted, and not what a point costs. A god stat is surely worth "
        f"{GOD} times the next primary stat; a dump stat is surely worth under {DUMP:.0%} of the "
        "best, by every measure shown. Both are judged among the primary stats that were tried, "
        "which skills are not."
    )
    if metrics[1:]:
        notes.append("Survival is nobody on the shooter's side dying, then or later.")
    varied = dict.fromkeys(each for case in analysis.cases for each in stats[0].entries(case))
    if "night" in question.axes:
        names = listed(each.name for each in varied)
        notes.insert(0, f"Each stat is moved for all of these at once: {names}.")
    if ("night" in question.axes and len(varied) > 1) or Population in map(type, varied):
        notes.append(
            "Where those who are varied differ in a stat, each moves from their own value, which "
            "is shown as 0. A step past a stat's limit counts as no change."
        )
    unit = f"{metric.points} of {analysis.trial}s" if metric.is_chance else metric.points
    headline = f"What a point of each of the {of}'s stats is worth, in {unit}"
    arguments = {"vary": "stats", "only": only, "span": span, "of": of, "measure": measure}
    told = {each.name: HEADINGS.get(each.name, each.name) for each in metrics}
    return analysis.finding(headline, frame, shown, notes, arguments, measures=told)


def ladders(case: Case, stats: Sequence[Parameter], steps: Sequence[int]) -> list[tuple[Any, ...]]:
    """For each stat that the entry has: its parameter, and the columns that say what it is."""
    entries = [e for e in stats[0].entries(case) if getattr(e, "covers", True)] if stats else []
    if not entries:
        return []
    entry, translator = max(entries, key=lambda e: isinstance(e, Population)), case.translator
    if drawn := isinstance(entry, Population):
        with suppress(NotCovered):  # one member shows which stats there are
            entry = drawing(translator, 0, 0)(entry, 0)
    if isinstance(entry, Population):
        return []
    sheet, found = translator.sheet(entry).stats, []
    for stat in stats:
        if (key := str(stat.key)) in sheet and isinstance(now := sheet[key].value, int):
            values = [int(stat.clipped(now + by)) for by in steps]
            others = [translator.sheet(stat.revised(entry, v)) for v in values if v != now]
            moves = [s for s in sheet if s != key and any(o[s] != sheet[s].value for o in others)]
            differ = drawn or any(translator.sheet(e).get(key, now) != now for e in entries)
            found.append((stat, key, steps if differ else values, moves))
    derived = {name for *_, moves in found for name in moves}
    if isinstance(entry, Fighter):
        derived |= {name for name, stat in sheet.items() if stat.source == "formula"}

    def role(stat: Parameter) -> str:
        if stat.key in derived:
            return "derived"
        if isinstance(entry, Fighter) and stat.key in translator.system.specs.get("armour", {}):
            return "hide"
        return "skill" if "skill" in stat.spec.about.lower() else "primary"

    return [(s, key, role(s), v[2], v[0], v[-1], ", ".join(moves)) for s, key, v, moves in found]


def worths(
    analysis: Analysis, about: pd.DataFrame, rungs: Positions, metrics: list[Metric], side: int
) -> pd.DataFrame:
    least, down, base, up, most = rungs.T
    width, found = (about["most"] - about["least"]).clip(lower=1).to_numpy(), {}
    for metric in metrics:
        figures = analysis.figures(metric)
        found["read"] = (figures.job[rungs] != figures.job[base, None]).any(axis=1)
        found |= columns(f"{metric.column}_{metric.name}", figures.at(base))
        for name, rung in {"least": least, "down": down, "up": up, "most": most}.items():
            possible = about["least" if name in ("least", "down") else "most"] != about["value"]
            change = np.where(possible, figures.minus(rung, base), np.nan)
            found |= columns(f"{metric.name}_{name}", change)
        found |= columns(f"{metric.name}_per_point", np.array(figures.minus(most, least)) / width)
    keys = analysis.keys.loc[about["case"]].reset_index(drop=True)
    match_ups = analysis.match_ups(otherwise=["weapon"])[about["case"]]
    keys = keys.assign(trials=figures.trials[base], match_up=match_ups)
    frame = pd.concat([keys, about[ABOUT], pd.DataFrame(found)], axis=1)
    group = frame.groupby(["system", "match_up"], sort=False).ngroup()
    worth = side * metrics[0].better * frame[f"{metrics[0].name}_per_point"]
    order = np.lexsort((-worth, group))
    return frame.iloc[order[figures.covered[rungs[order]].all(axis=1)]].reset_index(drop=True)


def verdict(
    rows: pd.DataFrame, named: bool, metrics: list[Metric], side: int, analysis: Analysis
) -> str:
    """Only primary stats are rivals: the others follow from them, or are bought apart."""
    system, match_up = analysis.game(rows["system"].iloc[0]), rows["match_up"].iloc[0]
    trial = analysis.trial
    primary = rows[rows["role"] == "primary"]
    said = list(_god_and_dumps(primary, metrics, side)) if len(primary) > 1 else []
    per_point = rows[[f"{metric.name}_per_point" for metric in metrics]]
    if len(unread := rows.loc[~rows["read"], "stat"]):
        said.append(f"This {trial} never reads: {listed(unread, 20)}.")
    if len(idle := rows.loc[rows["read"] & (per_point == 0).all(axis=1), "stat"]):
        said.append(f"Changed no count that is measured: {listed(idle, 20)}.")
    words = " ".join(said) or f"this {trial} reads every stat that was varied."
    return f"{system} ({match_up}): {words}" if named else f"{system}: {words}"


def _god_and_dumps(rows: pd.DataFrame, metrics: list[Metric], side: int) -> Iterator[str]:
    """The rows are in order of worth to whoever has the stats."""
    changes = [rows[list(columns(f"{m.name}_per_point", "..."))].to_numpy(float) for m in metrics]
    ends = np.sort([side * m.better * c[:, 1:] for m, c in zip(metrics, changes, strict=True)])
    (floor, ceiling), rest = ends[0, 0], ends[0, 1:]
    first, second = (
        f"{rows['stat'].iloc[i]} ({signed(metrics[0], *changes[0][i])})" for i in (0, 1)
    )
    if floor > GOD * max(rest[:, 1].max(), 0):
        yield f"{first} is a god stat; next is {second}."
    elif ceiling <= GOD * rest[:, 0].max():
        yield f"no god stat; {first} and {second} are worth most."
    else:
        yield f"{first} and {second} lead; too few trials to tell if one is a god stat."
    if len(dumps := rows["stat"].iloc[1:][ends[:, 1:, 1].max(axis=0) < DUMP * floor]):
        yield f"Dump stats: {listed(dumps)}."
