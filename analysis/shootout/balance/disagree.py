"""Where the systems disagree: on the order of weapons, and on single match-ups."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.analysis import Analysis, ask_of_rivals, if_cut_short
from shootout.balance.cells import texts
from shootout.balance.figures import Figures, Positions, blocks, columns, positions, widest
from shootout.errors import InputError
from shootout.notes import Level, NoteKind
from shootout.options import MEASURE, STUDY_OPTION
from shootout.results.finding import Finding, match_up_in_words, readable
from shootout.results.words import Quantity, Words
from shootout.studies.registry import study_named
from shootout.studies.signatures import command

MAX_SHOWN = 15
AGREEMENT = ["system", "other", "weapons", "pairs", "reversed", "tau", "tau_lo", "tau_hi"]
REVERSALS = ["system", "other", "match_up", "prefers", "by", "other_prefers", "other_by"]
MARGINS = ["by", "other_by"]
TERMS = (
    "Agreement is Kendall's tau-b over pairs of weapons in like match-ups: 1 is the same order and "
    "-1 the reverse."
)

NO_ORDER = NoteKind(
    "no_order",
    Level.DETAIL,
    "{one} and {other}: no order to compare, as they share under two weapons or one ties all.",
)


class Disagreement(Finding):
    study = "disagree"
    answers = ("gap",)
    heading = "Where the games disagree"
    has_fixed_rows = True
    charts = ("dots.gaps",)
    titles = {
        "agreement": "How alike each pair of games orders the weapons.",
        "reversals": "Pairs that two games put in opposite orders. Chances are out of 1.",
    }

    def topic(self, words: Words) -> str:
        return f"where the games disagree about {words.match_up()}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        row, what = self.frame.iloc[0], quantity.term.words
        if not row["gap_lo"] > 0:
            yield f"the games nowhere surely disagree on the {what}"
            return
        gap = quantity.change(row["gap"]) + quantity.points
        yield f"the games differ by up to {gap} on the {what}"
        high, low = (
            f"{quantity._replace(column=f'{quantity.column}_{system}').spoken(row)} "
            f"in {words.game(system)}"
            for system in row[["highest", "lowest"]]
        )
        match_up = match_up_in_words(words, row["match_up"])
        yield f"the widest gap ({match_up}) is {high} against {low}"
        for most in self.details["agreement"].nlargest(1, "reversed").to_dict("records"):
            games = words.games([most["system"], most["other"]])
            if most["reversed"]:
                pairs = f"{most['reversed']:,} of {most['pairs']:,} pairs of weapons"
                yield f"{games} put {pairs} in opposite orders"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        return words.widest(self.frame, *(each._replace(column="gap") for each in quantities))

    def laid_out(self, words: Words) -> pd.DataFrame:
        top, quantity = self.frame.head(MAX_SHOWN), words.quantity()
        shown = readable(words, top[["match_up"]])
        for system in words.systems:
            heading = words.game(system) + ", %" * quantity.is_chance
            shown[heading] = texts(top, f"{quantity.column}_{system}", quantity.is_chance)
        return shown.assign(gap=texts(top, "gap", quantity.is_chance))


@command(Disagreement, (MEASURE, STUDY_OPTION))
def disagree(*, measure: str | None = None, study: str = "compare", **options: Any) -> Disagreement:
    """How alike each pair of systems orders the weapons, and the match-ups with the widest gaps.

    It tries all weapons unless you name some, and counts as `rank` does. `frame` has a row for
    each match-up that two systems cover, the widest gap first.

    Example:
        >>> disagree(weapon="kind:handgun", measure="kill").details["agreement"]
    """
    question, metric = ask_of_rivals(study_named(study), measure, options, "weapon", weapon="all")
    if len(question.systems) < 2:
        raise InputError("One system cannot disagree. Give two or more, or leave system out.")
    analysis = Analysis("disagree", question, metric)
    analysis.run()
    analysis.note_what_has_no_effect()
    figures = analysis.figures()
    frame = gaps(analysis, figures)
    tables = {
        system: positions(keys, "weapon").to_numpy()
        for system, keys in analysis.keys.groupby("system", sort=False)
    }
    found = [orders(analysis, figures, two) for two in map(dict, combinations(tables.items(), 2))]
    agreement = pd.DataFrame([row for row, _ in found], columns=AGREEMENT)
    reversals = widest([pairs for _, pairs in found], MARGINS)
    unordered = agreement.loc[agreement["tau"].isna(), ["system", "other"]].map(analysis.game)
    notes = [*(NO_ORDER(one=one, other=other) for one, other in unordered.to_numpy()), TERMS]
    notes += if_cut_short("gaps", MAX_SHOWN, len(frame))
    notes += if_cut_short("reversals", len(reversals), agreement["reversed"].sum())
    details = {"agreement": agreement, "reversals": reversals}
    return analysis.finding(Disagreement, frame, notes, {"measure": metric.name}, details)


def gaps(analysis: Analysis, figures: Figures) -> pd.DataFrame:
    table = positions(analysis.keys, "system")
    at = table.to_numpy()[:, figures.covered[table].sum(axis=0) > 1]
    if not at.size:
        raise InputError("No match-up is covered by two systems. Give the entries stats for both.")
    # Which systems are furthest apart is itself uncertain, so every system's bounds must hold.
    value, low, high = figures.at(at, len(at))
    gap = (
        np.nanmax(value, axis=0) - np.nanmin(value, axis=0),
        np.maximum(np.nanmax(low, axis=0) - np.nanmin(high, axis=0), 0),
        np.nanmax(high, axis=0) - np.nanmin(low, axis=0),
    )
    frame: pd.DataFrame = analysis.keys.loc[at[0]].drop(columns="system")
    frame = frame.assign(
        match_up=analysis.match_ups(otherwise=["weapon"])[at[0]],
        highest=table.index[np.nanargmax(value, axis=0)],
        lowest=table.index[np.nanargmin(value, axis=0)],
        **columns("gap", gap),
    )
    for system, cases in zip(table.index, at, strict=True):
        frame = frame.assign(**columns(f"{analysis.metric.column}_{system}", figures.at(cases)))
    return frame.sort_values("gap", ascending=False, kind="stable", ignore_index=True)


def orders(
    analysis: Analysis, figures: Figures, tables: dict[Any, Positions]
) -> tuple[dict[str, Any], pd.DataFrame]:
    """Two systems' agreement, and the pairs of weapons that they surely reverse.

    Kendall's tau-b has a range, since each unsure pair may go either way. It is NaN where a system
    ties every pair.
    """
    weapons, places = analysis.keys["weapon"].to_numpy(), analysis.match_ups("weapon", ["armour"])
    at = np.array(list(tables.values()))  # by system, weapon and match-up
    reversals, pairs, opposite = pd.DataFrame(columns=REVERSALS), 0, 0
    untied, sums = np.zeros(2), np.zeros(3)
    for block in blocks(at[0]):
        rows, later = np.nonzero(block[:, None] < np.arange(at.shape[1]))
        first, second = at[:, block[rows]], at[:, later]
        both = (figures.covered[first] & figures.covered[second]).all(axis=0)
        first, second = first[:, both], second[:, both]
        lead, low, high = figures.minus(first, second)
        signs = np.sign([a * b for a in (low[0], high[0]) for b in (low[1], high[1])])
        sums += np.sign(lead.prod(axis=0)).sum(), signs.min(axis=0).sum(), signs.max(axis=0).sum()
        untied += np.count_nonzero(lead, axis=1)
        opposed = signs.max(axis=0) < 0
        pairs, opposite = pairs + int(both.sum()), opposite + int(opposed.sum())
        ahead = np.where(analysis.metric.better * lead > 0, first, second)[:, opposed]
        (ours, theirs), (by, other_by) = weapons[ahead], np.abs(lead[:, opposed])
        parts = *tables, places[ahead[0]], ours, by, theirs, other_by
        more = pd.DataFrame(dict(zip(REVERSALS, parts, strict=True)))
        reversals = widest([reversals, more], MARGINS)
    tau = np.clip(sums / np.sqrt(untied.prod() or np.nan), -1, 1)
    shared = figures.covered[at].all(axis=0).any(axis=1).sum()
    return dict(zip(AGREEMENT, (*tables, shared, pairs, opposite, *tau), strict=True)), reversals
