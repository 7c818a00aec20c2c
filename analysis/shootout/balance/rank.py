"""Which weapons, armours or fighters are always the better choice, and which never are."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.analysis import (
    FOR_WANT_OF,
    Analysis,
    ask_about,
    ask_of_rivals,
    if_cut_short,
    loaded,
    role_of,
)
from shootout.balance.cells import texts
from shootout.balance.costs import cost_of, tiers_of
from shootout.balance.fighters import (
    alike_but_for_names,
    gear_in_words,
    of_fighters,
    usual_list,
    with_gear,
)
from shootout.balance.figures import Figures, blocks, columns, joined, positions
from shootout.balance.tiers import Tier, cliffs, crossovers, run_with_nudges, standouts
from shootout.catalogue import Spec, checked
from shootout.catalogue.loading import is_shipped
from shootout.catalogue.names import as_key
from shootout.errors import InputError
from shootout.notes import Level, NoteKind, listed
from shootout.options import GROUP_BY, MEASURE, ONE, option
from shootout.results.finding import UNVERIFIED, Finding, readable
from shootout.results.intervals import Floats
from shootout.results.metric import Metric
from shootout.results.tables import Table, key_text
from shootout.results.words import Quantity, Words
from shootout.results.words.layouts import side_by_side
from shootout.results.words.terms import plain, series
from shootout.studies.arguments import Several, several
from shootout.studies.question import Question
from shootout.studies.registry import Values, study_named
from shootout.studies.selection import outfit_name
from shootout.studies.sides import in_own_gear
from shootout.studies.signatures import command

OF = Spec("What to rank", str, words=("weapon", "armour", "fighter"))
TYPICAL = "price", "weight_kg", "capacity", "rate_of_fire"
TERMS = (
    "One dominates, or outclasses, another if it is surely no worse in any match-up or cost, and "
    "better in one. "
    "'front' is dominated by none, 'dominant' dominates its whole tier, and 'unsure' would be "
    "dominated but for dice noise. The figure is the mean over the match-ups."
)
MAX_NAMED = 3
SPELT = dict(enumerate(("none", "one", "two", "three")))

DOMINATED = NoteKind(
    "dominated", Level.DETAIL, "{game}: {count} of {total} are dominated. Dominant: {names}."
)
MATCH_UPS = NoteKind("match_ups", Level.DETAIL, "Match-ups: {each:; }.")

OPTIONS = (
    option("of", None, "What to rank: weapon, armour or fighter. Default: fighter if your files "
           "list fighters, or else weapon.", form="text", **ONE),
    GROUP_BY,
    option("cost", None, "What is traded against effect: price, weight_kg, capacity or a column of "
           "yours. Write COLUMN:high if more is better.", form="text", metavar="COLUMN"),
    MEASURE,
    option("study", None, "What a trial is: compare, fight, duel, encounter or aftermath. Default: "
           "duel for fighters, or else compare.", form="text", **ONE),
)  # fmt: skip


class Ranking(Finding):
    study = "rank"
    answers = ("change",)
    heading = "Which are worth taking"
    has_fixed_rows = True
    charts = ("front.front",)
    spare = "rank", "status"
    titles = {
        "standouts": "Where each entry is furthest ahead of its tier. Chances are out of 1.",
        "cliffs": "What one point of a stat does. Chances are out of 1.",
        "crossovers": "Pairs whose order depends on the match-up. Chances are out of 1.",
    }

    def topic(self, words: Words) -> str:
        costs = (plain(each.rpartition(":")[0]) for each in words.question.get("cost") or ())
        for_their = f" for their {paid}" if (paid := series(costs)) else ""
        if "gear" in self.told and "night" not in words.question:
            foe = f"{words.trial} against {words.target}"
            return f"which fighters do best{for_their}, {self.told['gear']}, in each {foe}"
        return f"which {words.question['of']}s do best{for_their}, in {words.match_up()}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        frame, of = self.frame, words.question["of"]
        times = frame.loc[frame["status"] == "dominated", of].value_counts(sort=False)
        names = [*map(words.name, times.index[times == len(words.systems)])]
        count = f"{SPELT.get(len(names), len(names))} of the {frame[of].nunique()} {of}s"
        where = "every game" if words.systems[1:] else words.games(words.systems)
        named = f": {series(names)}" if 0 < len(names) <= MAX_NAMED else ""
        yield f"{count} {'are' if names[1:] else 'is'} outclassed by a rival in {where}{named}"
        beaten = frame.loc[frame["status"].isin(["dominated", "unsure"]), of].value_counts()
        if doubtful := (beaten == len(words.systems)).sum() - len(names):
            yield f"with more trials, {SPELT.get(doubtful, doubtful)} more may prove to be"
        if frame["tier"].nunique() == 1:
            firsts = (
                f"{words.name(own[of].iloc[0])}{', among others,' * (len(own) > 1)} "
                f"in {words.game(system)} ({quantity.spoken(own.iloc[0])})"
                for system, own in frame[frame["rank"] == 1].groupby("system", sort=False)
            )
            end = "highest" if self.told["better"] > 0 else "lowest"
            mean = "averaged over the match-ups, " * bool({*self.told["varied"]} - {role_of(of)})
            yield f"{mean}the {quantity.term.words} is {end} with {series(firsts)}"

    def laid_out(self, words: Words) -> pd.DataFrame:
        frame, quantity = self.frame, words.quantity()
        tier = ["tier"] * (frame["tier"].nunique() > 1)
        shown = readable(words, frame[["system", *tier, "rank", words.question["of"]]])
        heading = quantity.term.heading + ", %" * quantity.is_chance
        shown[heading] = texts(frame, quantity.column, quantity.is_chance)
        for column in (str(name) for name in frame if str(name).startswith("cost.")):
            shown[plain(column.removeprefix("cost."))] = frame[column].map(key_text)
        rivals = [listed(map(words.name, by.split("; ")), 1) for by in frame["dominated_by"]]
        return shown.assign(status=frame["status"], **{"dominated by": rivals})

    def by_game(self, words: Words) -> Table:
        return side_by_side(words, None, self.notes)


@command(Ranking, OPTIONS)
def rank(
    *,
    of: str | None = None,
    group_by: str | None = None,
    cost: Several[str] | None = None,
    measure: str | None = None,
    study: str | None = None,
    **options: Any,
) -> Ranking:
    """Dominant and dominated weapons, armours or fighters; standouts, cliffs and crossovers.

    Entries compete within tiers, on the measure in each match-up and on each cost. Less of a cost
    is better, except for capacity, rate of fire and range. One attack is counted per hit. In a
    duel, all face an unarmoured fighter with a 9mm, unless you name another opponent. Fighters have
    their own gear, and `shooter` selects them.

    Example:
        >>> rank(weapon="kind:smg", study="duel", burst=5, cost="price", system="dkon").frame
    """
    question, metric, of = _asked(of, study, measure, options)
    role = role_of(of)
    entries = [each if of == "armour" else (each,) for each in question.axes[role]]
    if group_by is not None and role not in options:
        # If the tiers are a column of the user's, just the entries that are in one.
        tiered = [e for e in entries if as_key(str(group_by)) in map(as_key, e[0].extra)]
        entries = tiered or entries
        values = [each if of == "armour" else each[0] for each in entries]
        question = replace(question, axes={**question.axes, role: values})
    if len(entries) < 2:
        raise InputError(f"One {of} has no rivals. Give two or more, or 'all'.")
    costs = [cost_of(entries, each) for each in ([] if cost is None else several(cost, "cost"))]
    group_by, labels = tiers_of(entries, group_by)
    listing = pd.DataFrame({"tier": labels, of: map(outfit_name, entries)})
    merits = np.array([each.merit for each in costs]).reshape(-1, len(entries)).T
    costed = ~np.isnan(merits).any(axis=1)
    listing = listing.assign(**{f"cost.{each.column}": each.values for each in costs})

    analysis = Analysis("rank", question, metric)
    if of == "fighter":
        analysis.cases = [
            case._replace(values=in_own_gear(case.values, question.catalogue))
            for case in analysis.cases
        ]
    nudges, figures = run_with_nudges(analysis, role), analysis.figures()
    if of == "fighter":
        figures.job = alike_but_for_names(analysis.evaluations)
    theirs = of == "armour" and question.study.wearer == "target"
    tiers, parts, sign = [], [], -metric.better if theirs else metric.better
    for system, keys in analysis.keys.groupby("system", sort=False):
        at = positions(keys, role).to_numpy()
        (kept,) = np.nonzero(figures.covered[at].any(axis=0))
        ranked = costed & figures.covered[at[:, kept]].all(axis=1) & (len(kept) > 0)
        for label, rivals in listing[ranked].groupby("tier", sort=False):
            cases = at[rivals.index][:, kept]
            tiers.append(tier := Tier(str(system), str(label), rivals[of].to_numpy(), cases, kept))
            standing = standings(tier, merits[rivals.index], figures, sign, metric.column)
            rows = rivals.assign(system=system, **standing)
            parts.append(rows.sort_values("rank", kind="stable"))
    if not parts:
        raise InputError(f"No {of} has every cost and is covered in every match-up. Ask for fewer.")
    frame = pd.concat(parts, ignore_index=True)
    frame = frame[["system", *frame.columns.drop("system")]]

    places, details = analysis.match_ups(but=role), {}
    details["standouts"] = standouts(tiers, places, figures, sign, metric.column)
    details["cliffs"] = cliffs(tiers, nudges, figures)
    details["crossovers"], crossing = crossovers(tiers, places, figures)
    notes = [*_tallies(frame, of, analysis), TERMS]
    notes += if_cut_short("crossovers", len(details["crossovers"]), crossing)
    if any(places):
        notes.append(MATCH_UPS(each=map(analysis.in_words, dict.fromkeys(places))))
    for column, lacking in (("cost", ~costed), (group_by, listing["tier"].isna().to_numpy())):
        if lacking.any():
            notes.append(FOR_WANT_OF(column=column, names=listing.loc[lacking, of]))
    analysis.note_what_has_no_effect()

    stated = [f"{each.column}:{each.better}" for each in costs] or None
    arguments = {"of": of, "group_by": group_by, "cost": stated, "measure": metric.name}
    included = set(frame[of])
    shipped = any(any(map(is_shipped, each)) for each in entries if outfit_name(each) in included)
    typical = [each.column for each in costs if each.column in TYPICAL and shipped]
    ours = [UNVERIFIED(column=plain(name)) for name in typical]
    games = frame[of].value_counts().reindex(listing[of], fill_value=0)
    told: Any = {"better": sign, "left_out": [*games.index[games < frame["system"].nunique()]]}
    told |= {"gear": gear_in_words(analysis)} if of == "fighter" else {}
    return analysis.finding(Ranking, frame, notes, arguments, details, ours=ours, **told)


def _asked(
    of: object, study: str | None, measure: object, options: Values
) -> tuple[Question, Metric, str]:
    options = loaded(options)
    usual = "fighter" if usual_list(options) == "fighter" else "weapon"
    if (of := str(checked(OF, of or usual, "of"))) != "fighter":
        spec = study_named(study or "compare")
        return *ask_of_rivals(spec, measure, options, of, **{of: "all"}), of
    spec, given = study_named(study or "duel"), of_fighters(options)
    if "night" in spec.own:  # whose party have their gear already
        given = {"shooter": given["shooter"], **options}
    question, metric = ask_about(spec, measure, given, trials=spec.analysis_trials)
    return with_gear(question), metric, of


def standings(tier: Tier, merits: Floats, figures: Figures, sign: int, name: str) -> dict[str, Any]:
    """`sign` is -1 where a lower figure is better. Tables of pairs are by winner, then loser."""
    mean, size = figures.mean(tier.cases), len(tier.names)
    best_first, by = np.argsort(-sign * mean[0], kind="stable"), []
    beats, (beaten, seemingly) = np.zeros(size, int), np.zeros((2, size), bool)

    def dominance(leads: Floats, losers: Any) -> Any:
        every = np.concatenate([leads, merits[:, None] - merits[losers]], axis=2)
        return (every >= 0).all(axis=2) & (every > 0).any(axis=2)

    for losers in blocks(tier.cases):
        lead, *ends = (sign * x for x in figures.minus(tier.cases[:, None], tier.cases[losers]))
        surely = dominance(np.minimum(*ends), losers)
        beats += surely.sum(axis=1)
        beaten[losers], seemingly[losers] = surely.any(axis=0), dominance(lead, losers).any(axis=0)
        by += [joined(tier.names[best_first[winners]]) for winners in surely[best_first].T]
    cases = [beaten, seemingly, beats == max(size - 1, 1)]
    return {
        "rank": pd.Series(sign * mean[0]).rank(method="min", ascending=False).to_numpy(int),
        **columns(name, mean),
        "status": np.select(cases, ["dominated", "unsure", "dominant"], "front"),
        "dominates": beats,
        "dominated_by": by,
    }


def _tallies(frame: pd.DataFrame, of: str, analysis: Analysis) -> Iterator[str]:
    for system, rows in frame.groupby("system", sort=False):
        names = [*rows.loc[rows["status"] == "dominant", of]] or "none"
        count = (rows["status"] == "dominated").sum()
        yield DOMINATED(game=analysis.game(system), count=count, total=len(rows), names=names)
