"""What one point of each of a fighter's, weapon's or armour's stats is worth."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.analysis import Analysis, ask_about, loaded
from shootout.balance.cells import all_signed
from shootout.balance.figures import Positions, columns, surely_not_0
from shootout.balance.training import FEW_CHOICES
from shootout.catalogue import Catalogue, Entry, Fighter
from shootout.catalogue.names import as_named
from shootout.catalogue.several import parts_of
from shootout.errors import InputError, NotCovered, unknown
from shootout.notes import Level, NoteKind, listed
from shootout.options import OPTIONS, ROLES
from shootout.results.finding import Finding, readable
from shootout.results.metric import Metric
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import series
from shootout.studies.case import Case
from shootout.studies.named import entry_named, is_opposed, named_stats, usual_role, with_objects
from shootout.studies.parameter import Parameter, parameters
from shootout.studies.populations import Population, drawing
from shootout.studies.registry import StudySpec, Values

TRIALS = 100_000
GOD, DUMP = 2, 0.1  # times the next best stat's worth; times the best's
ABOUT = ["stat", "role", "value", "least", "most", "moves"]
HEADINGS = {"win": "wins", "survive": "survival"}

VERDICT = NoteKind("stats", Level.DECISIVE, "{game}{match_up}: {verdict}")
WHOLE_PARTY = NoteKind(
    "moved_together", Level.DECISIVE, "Each stat is moved for all of these at once: {names}."
)
TERMS = NoteKind(
    "a_point",
    Level.DETAIL,
    "'A point' is the mean over {span} down to {span} up, within the stat's limits, as many stats "
    "work in steps. Derived stats follow the one that is changed. What a point costs is not "
    f"counted. A god stat is surely worth {GOD} times the next primary stat; a dump stat is surely "
    f"worth under {DUMP:.0%} of the best, by every measure shown. Both are judged among the "
    "primary stats that were tried, which skills are not.",
)
SURVIVAL = "Survival is nobody on the shooter's side dying, then or later."
DICE_AND_TRAITS = (
    "A point of a die is two sides, as from d6 to d8. A point of a trait is to have it."
)
OWN_VALUES = (
    "Where those who are varied differ in a stat, each moves from their own value, which is shown "
    "as 0. A step past a stat's limit counts as no change."
)


class StatWorths(Finding):
    study = "sensitivity"
    heading = "What matters most"
    charts = "sensitivity.tornado", "sensitivity.spread"
    spare = "-1", "+1", "also moves", "at", "role"

    def main_headings(self, words: Words, shown: pd.DataFrame) -> list[str]:
        return [name for name in shown.columns if name.endswith(" a point")]

    @property
    def base_study(self) -> str:
        return str(self.provenance["question"].get("study", "duel"))

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        return super().quantity(words, measure or next(iter(self.told["measures"])))

    def topic(self, words: Words) -> str:
        whose = words.question.get("of", "shooter")
        return f"what each of the {whose}'s stats is worth in {words.match_up()}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        column, what = f"{next(iter(self.told['measures']))}_per_point", quantity.term.words
        bought = self.frame["role"].isin(["primary", "skill", "die", "trait"])
        sure = surely_not_0(self.frame[bought], column)
        best = sure.sort_values(column, key=np.abs, ascending=False, kind="stable")
        if best.empty:
            yield f"no stat that can be bought surely moves the {what}"
            return
        rows = best.drop_duplicates("system").to_dict("records")
        stats = (f"{words.stat(r['system'], r['stat'])} in {words.game(r['system'])}" for r in rows)
        yield f"the stat that moves the {what} most is {series(stats)}"
        sizes = series("-+"[row[column] > 0] + quantity.change(row[column]) for row in rows)
        each = " respectively" * bool(rows[1:])
        yield f"on average, a step up is worth {sizes}{quantity.points}{each}"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        column = f"{next(iter(self.told['measures']))}_per_point"
        return words.widest(self.frame, *(each._replace(column=column) for each in quantities))

    def laid_out(self, words: Words) -> pd.DataFrame:
        frame, is_chance, measures = self.frame, words.quantity().is_chance, self.told["measures"]
        keys = ["match_up"] * (frame["match_up"].nunique() > 1) + ["system", "stat", "role"]
        shown = readable(words, frame[keys]).assign(at=frame["value"])
        for rung, by in {"down": "-1", "up": "+1"}.items():
            shown[by] = all_signed(frame, f"{next(iter(measures))}_{rung}", is_chance)
        for name in measures:
            heading = HEADINGS.get(name, words.term(name).heading)
            shown[f"{heading} a point"] = all_signed(frame, f"{name}_per_point", is_chance)
        shown["also moves"] = [
            ", ".join(words.stat(system, stat) for stat in moves.split(", ") if stat)
            for system, moves in zip(frame["system"], frame["moves"], strict=True)
        ]
        return shown


def stat_sensitivity(
    study: StudySpec, measure: object, options: Values, only: list[str] | None, of: str, span: int
) -> StatWorths:
    of = as_named(of, ROLES) if as_named(of, ROLES) in ROLES else of
    bare = of == "armour" and study.defaults.get("armour") != "own"
    worn = {"armour": "kevlar vest"} if bare else {}  # "none" has no stats to move
    options = loaded(options)
    owner = None if of in ROLES else entry_named(of, with_objects(options["catalogue"], options))
    usual = usual_role(owner, study) if owner else worn
    question, metric = ask_about(study, measure, options, trials=TRIALS, **usual)
    declared, asked = study.metrics(question.axes), [system.name for system in question.systems]
    metrics = [metric]
    if measure is None and "survive" in declared:
        metrics.append(declared["survive"])
    every = [each for each in parameters(study.name, question.systems) if each.option == of]
    every = [e for e in (named_stats(owner, question) if owner else every) if e.system in asked]
    stats = [each for each in every if each.spec.type is int]
    if owner or only:
        stats += [part for each in every for part in _dice_and_traits(each, question.catalogue)]
        holders = (e for each in every for e in _traits(each, question.catalogue).values())
        question = replace(question, gear=tuple(holders))  # for a re-run to find the same traits
    known = [name for each in stats for name in (str(each.key), each.trait) if name]
    for name in (name for name in only or () if name not in known):
        raise unknown(f"{of}'s stat", name, known)
    analysis, steps = Analysis("sensitivity", question, metric), (-span, -1, 0, 1, span)
    analysis.evaluator.max_choices = FEW_CHOICES
    rows: list[tuple[Any, ...]] = []
    for place, case in enumerate(analysis.cases):
        own = [each for each in stats if each.system == case.system]
        found = ladders(case, own, steps)
        rows += [(place, *row) for row in found if not only or {row[0].key, row[0].trait} & {*only}]
    if not rows:
        whose = owner.name if owner else f"This {of}"
        raise InputError(f"{whose} has no whole-number stat to vary. Choose another system.")
    stats[0].refuse_listed(options)
    rows.sort(key=lambda row: asked.index(row[1].system))
    stepped = ([stat.step(analysis.cases[i], by) for by in steps] for i, stat, *_ in rows)
    rungs = analysis.run(stepped, len(rows) * len(steps))
    about = pd.DataFrame(rows, columns=["case", "parameter", *ABOUT])
    side = 1 if (study.wearer if of == "armour" else of) in ("shooter", "weapon") else -1
    if owner:
        of, side = owner.name, -1 if is_opposed(owner, question) else 1
    frame = worths(analysis, about, np.array(rungs), metrics, side)

    groups = frame.groupby(["system", "match_up"], sort=False)
    several = frame["match_up"].nunique() > 1
    varied = dict.fromkeys(each for case in analysis.cases for each in stats[0].entries(case))
    is_party = "night" in question.axes and not owner
    notes: list[str] = [WHOLE_PARTY(names=[e.name for e in varied])] * is_party
    notes += [verdict(own, several, metrics, side, analysis) for _, own in groups]
    notes += [TERMS(span=span), SURVIVAL * bool(metrics[1:])]
    notes += [DICE_AND_TRAITS] * int(frame["role"].isin(["die", "trait"]).any())
    if ("night" in question.axes and len(varied) > 1) or Population in map(type, varied):
        notes.append(OWN_VALUES)
    arguments = {"vary": "stats", "only": only, "span": span, "of": of, "measure": measure}
    told = {each.name: HEADINGS.get(each.name, each.name) for each in metrics}
    return analysis.finding(StatWorths, frame, notes, arguments, measures=told)


def _dice_and_traits(stat: Parameter, catalogue: Catalogue) -> Iterator[Parameter]:
    if stat.spec.is_dice:
        yield stat.as_die()
    elif stat.spec.type is bool:
        yield stat.as_trait(str(stat.key))
    yield from map(stat.as_trait, sorted(_traits(stat, catalogue)))


def _traits(stat: Parameter, catalogue: Catalogue) -> dict[str, Entry]:
    """Each word that any entry has in this set, with one who has it."""
    if not stat.spec.holds or stat.spec.holds[0] not in (set, frozenset):
        return {}
    entries = catalogue.shelves[OPTIONS[str(stat.option)].form].entries  # type: ignore[index]
    stated = ((each, each.given(str(stat.system)).get(str(stat.key))) for each in entries)
    return {word: each for each, own in stated if own for word in parts_of(own.value, stat.name)}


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
        if isinstance(now := stat.held_by(entry, case), int):
            values, key = [int(stat.clipped(now + by * stat.stride)) for by in steps], stat.key
            others = [translator.sheet(stat.moved(entry, case, v)) for v in values if v != now]
            moves = [s for s in sheet if s != key and any(o[s] != sheet[s].value for o in others)]
            differ = drawn or any(stat.held_by(e, case) not in (now, None) for e in entries)
            label = f"{key} die" if stat.is_die else stat.trait or key
            shown = [by * stat.stride for by in steps] if differ else values
            found.append((stat, label, shown, moves))
    derived = {name for *_, moves in found for name in moves}
    if isinstance(entry, Fighter):
        derived |= {name for name, stat in sheet.items() if stat.source == "formula"}

    def role(stat: Parameter) -> str:
        if stat.is_die or stat.trait:
            return "die" if stat.is_die else "trait"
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
    strides = [each.stride for each in about["parameter"]]
    width, found = ((about["most"] - about["least"]) / strides).clip(lower=1).to_numpy(), {}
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
    system, match_up = rows[["system", "match_up"]].iloc[0]
    rows = rows.assign(stat=[analysis.naming.stat(system, stat) for stat in rows["stat"]])
    primary = rows[rows["role"] == "primary"]
    said = list(_god_and_dumps(primary, metrics, side)) if len(primary) > 1 else []
    per_point = rows[[f"{metric.name}_per_point" for metric in metrics]]
    if len(unread := rows.loc[~rows["read"], "stat"]):
        said.append(f"No rule here reads: {listed(unread, 20)}.")
    if len(idle := rows.loc[rows["read"] & (per_point == 0).all(axis=1), "stat"]):
        said.append(f"Changed no count that is measured: {listed(idle, 20)}.")
    where = f" ({analysis.in_words(match_up)})" if named else ""
    text = " ".join(said) or "the rules read every stat that was varied."
    return VERDICT(game=analysis.game(system), match_up=where, verdict=text)


def _god_and_dumps(rows: pd.DataFrame, metrics: list[Metric], side: int) -> Iterator[str]:
    """The rows are in order of worth to whoever has the stats."""
    changes = [rows[list(columns(f"{m.name}_per_point", "..."))].to_numpy(float) for m in metrics]
    ends = np.sort([side * m.better * c[:, 1:] for m, c in zip(metrics, changes, strict=True)])
    (floor, ceiling), rest = ends[0, 0], ends[0, 1:]
    worths = all_signed(rows[:2], f"{metrics[0].name}_per_point", metrics[0].is_chance)
    first, second = (f"{stat} ({each})" for stat, each in zip(rows["stat"], worths, strict=False))
    if floor > GOD * max(rest[:, 1].max(), 0):
        yield f"{first} is a god stat; next is {second}."
    elif ceiling <= GOD * rest[:, 0].max():
        yield f"no god stat; {first} and {second} are worth most."
    else:
        yield f"{first} and {second} lead; too few trials to tell if one is a god stat."
    if len(dumps := rows["stat"].iloc[1:][ends[:, 1:, 1].max(axis=0) < DUMP * floor]):
        yield f"Dump stats: {listed(dumps)}."
