"""Which rulings and house rules move a figure, or the order of weapons or systems."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.analysis import Analysis, ask_of_rivals, if_cut_short
from shootout.balance.cells import all_signed
from shootout.balance.figures import (
    MAX_PAIRS,
    Figures,
    Positions,
    blocks,
    columns,
    positions,
    surely_not_0,
)
from shootout.balance.training import FEW_CHOICES
from shootout.catalogue import Value
from shootout.errors import InputError, unknown
from shootout.game.switches import Switch
from shootout.notes import Level, NoteKind
from shootout.results.finding import Finding, case_in_words, readable
from shootout.results.tables import key_text
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import plain
from shootout.spelling import option_text
from shootout.studies.case import Case
from shootout.studies.parameter import Parameter
from shootout.studies.registry import StudySpec, Values

NUDGE = 0.1  # of a number that has no other reading
FLIPS = ["system", "switch", "value", "order_of", "was_ahead", "now_ahead", "match_up"]
ORDERS = {"weapon": "weapon", "system": "game"}

NO_ROLL = NoteKind(
    "no_roll",
    Level.DECISIVE,
    "Per hit there is no attack roll, so its rulings move nothing. Ask per attack for those.",
)
TERMS = (
    "Only the rulings that surely move a figure are shown. Each is changed alone, a number by "
    f"{NUDGE:.0%} or 1 each way, so several may move it further. A flip is a pair whose order is "
    "surely reversed."
)


class RuleEffects(Finding):
    study = "sensitivity"
    answers = ("largest change", "change")
    heading = "What matters most"
    charts = "sensitivity.tornado", "sensitivity.spread"
    spare = "game flips", "weapon flips", "basis", "for"
    titles = {
        "changes": "Each change in each match-up. Chances are out of 1.",
        "flips": "Pairs whose order one change surely reverses.",
        "spread": "The least and most that one change makes of each figure. Chances are out of 1.",
    }

    def topic(self, words: Words) -> str:
        return f"which rulings matter most in {words.match_up()}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        moving, what = surely_not_0(self.frame, "change"), quantity.term.words
        if moving.empty:
            yield f"no one ruling surely moves the {what}"
            return
        row = moving.head(1).to_dict("records")[0]
        by = quantity.change(row["change"]) + quantity.points
        yield f"one ruling moves the {what} by as much as {by}"
        change = f"“{plain(row['switch'])}” from {row['usual']} to {row['value']}"
        yield f"that comes of changing {change} {case_in_words(words, row)}"
        moved, tried = (len(e.drop_duplicates(["system", "switch"])) for e in (moving, self.frame))
        if tried > 1:
            yield f"of the {tried} rulings tried, {moved} surely move{'s' * (moved == 1)} it"

    def laid_out(self, words: Words) -> pd.DataFrame:
        rows = surely_not_0(self.frame, "change")
        shown = readable(words, rows[["system", "switch", "basis", "usual", "value", "match_up"]])
        shown.insert(5, "largest change", all_signed(rows, "change", words.quantity().is_chance))
        flips = {f"{name} flips": rows[f"{along}_flips"] for along, name in ORDERS.items()}
        return shown.rename(columns={"match-up": "for"}).assign(**flips)

    def detail(self, words: Words, frame: pd.DataFrame) -> pd.DataFrame:
        def ahead(name: str) -> str:
            return words.game(name) if name in words.provenance["systems"] else words.name(name)

        def ruling(setting: str) -> str:
            switch, equals, value = setting.partition(" = ")
            return plain(switch) + equals + value

        texts: dict[str, Any] = {"was_ahead": ahead, "now_ahead": ahead, "order_of": ORDERS}
        texts |= {"least_by": ruling, "most_by": ruling}
        named = {name: frame[name].map(text) for name, text in texts.items() if name in frame}
        return super().detail(words, frame.assign(**named))


class Change(NamedTuple):
    system: str
    switch: Switch
    value: Value
    before: Positions  # the system's cases
    after: Positions  # and what they become


def rule_sensitivity(
    study: StudySpec, measure: object, options: Values, only: list[str] | None
) -> RuleEffects:
    question, metric = ask_of_rivals(study, measure, options, "weapon")
    switches = [(system.name, s) for system in question.systems for s in system.rules.switches()]
    names = [name for system, s in switches for name in (s.name, f"{system}.{s.name}")]
    for name in (name for name in only or () if name not in names):
        raise unknown("switch", name, names)
    tried = [
        (system, switch, value)
        for system, switch in switches
        # What is printed is not in doubt.
        if ({switch.name, f"{system}.{switch.name}"} & {*only} if only else switch.basis != "book")
        for value in alternatives(switch)
    ]
    if not tried:
        raise InputError(
            "These systems have no rulings to change. "
            f"Name a printed rule with {option_text('only')}."
        )
    analysis = Analysis("sensitivity", question, metric)
    analysis.evaluator.max_choices = FEW_CHOICES
    own: Any = analysis.keys.groupby("system").indices

    def changed(system: str, switch: Switch, value: Value) -> list[Case]:
        parameter = Parameter(None, system, switch.name, switch.spec)
        return [parameter.apply(analysis.cases[place], value) for place in own[system]]

    size = sum(len(own[system]) for system, *_ in tried)
    afters = zip(tried, analysis.run((changed(*each) for each in tried), size), strict=True)
    made = [Change(*each, own[each[0]], after) for each, after in afters]
    figures, p = analysis.figures(), metric.column
    base = analysis.keys.assign(match_up=analysis.match_ups(otherwise=["weapon"]))
    changes = effects(made, base, figures, p)
    flipped, counts = flips(made, analysis, figures)

    by = ["system", "switch", "value"]
    sizes = changes["change"].abs().groupby([changes[key] for key in by], sort=False, observed=True)
    largest = sizes.idxmax()
    frame = changes.loc[largest].sort_values("change", key=np.abs, ascending=False, kind="stable")
    texts = frame.select_dtypes("category").columns
    frame = frame.astype(dict.fromkeys(texts, str)).drop(columns="cell").reset_index(drop=True)
    for along in ORDERS:
        frame[f"{along}_flips"] = [counts[*row, along] for row in frame[by].to_numpy()]
    notes = [TERMS, *if_cut_short("flips", len(flipped), counts.total())]
    if question.axes.get("given_hit") == [True]:
        notes.append(NO_ROLL())
    arguments = {"vary": "rules", "only": only, "measure": metric.name}
    details = {"changes": changes, "flips": flipped, "spread": spread(base, changes, figures, p)}
    return analysis.finding(RuleEffects, frame, notes, arguments, details)


def alternatives(switch: Switch) -> list[Value]:
    """Every other reading. A number goes a tenth each way, and a whole number at least 1."""
    value, spec = switch.value, switch.spec
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return [word for word in spec.words if word != value]
    step = max(round(NUDGE * abs(value)), 1) if spec.type is int else NUDGE * (abs(value) or 1)
    nudged = (round(min(max(value + by, spec.least), spec.most), 6) for by in (-step, step))
    return [spec.type(each) for each in nudged if each != value]


def effects(
    changes: Sequence[Change], base: pd.DataFrame, figures: Figures, p: str
) -> pd.DataFrame:
    """A row for each change in each match-up. There may be a million, so text is categorical."""
    before, after = (np.concatenate(each) for each in zip(*(c[-2:] for c in changes), strict=True))
    which = np.repeat(np.arange(len(changes)), [len(change.after) for change in changes])
    kept = figures.covered[before] & figures.covered[after]
    before, after, which = before[kept], after[kept], which[kept]
    about = pd.DataFrame(
        [(s.name, s.basis, key_text(s.value), key_text(value)) for _, s, value, *_ in changes],
        columns=["switch", "basis", "usual", "value"],
        dtype="category",
    )
    words = [key for key in base if pd.api.types.is_string_dtype(base[key])]
    rows: pd.DataFrame = base.astype(dict.fromkeys(words, "category")).iloc[before]
    rows = rows.reset_index(drop=True)
    found = {**columns(p, figures.at(after)), **columns("change", figures.minus(after, before))}
    return rows.assign(cell=before, **{str(k): about[k].array[which] for k in about}, **found)


def flips(
    changes: Sequence[Change], analysis: Analysis, figures: Figures
) -> tuple[pd.DataFrame, Counter[tuple[str, ...]]]:
    """Pairs that are surely in one order as things are, and surely in the other with a change.

    Also how many each change makes, since a long table is cut short. Each has its first there."""
    rows, better = list[tuple[str, ...]](), analysis.metric.better
    counts: Counter[tuple[str, ...]] = Counter()
    for along in ORDERS:
        table = positions(analysis.keys, along)
        names, places = table.index, analysis.match_ups(along, ["armour"])
        for system, switch, value, before, after in changes:
            becomes = np.arange(len(analysis.cases))
            becomes[before] = after
            was = table.to_numpy()
            was = was[:, (figures.value[was] != figures.value[becomes[was]]).any(axis=0)]
            now, key = becomes[was], (system, switch.name, key_text(value), along)
            for block in blocks(was) if was.size else ():
                ahead = better * figures.order(was[block, None], was) > 0
                found = np.argwhere(ahead & (better * figures.order(now[block, None], now) < 0))
                room = max(MAX_PAIRS - len(rows), not counts[key])
                for a, b, column in found[:room]:
                    rows.append((*key, names[block[a]], names[b], places[was[block[a], column]]))
                counts[key] += len(found)
    return pd.DataFrame(rows, columns=FLIPS), counts


def spread(base: pd.DataFrame, changes: pd.DataFrame, figures: Figures, p: str) -> pd.DataFrame:
    """Each figure, and the least and most that any one change makes of it."""
    rows = base.assign(**columns(p, figures.at(base.index))).dropna(subset=p)
    for end, sign in (("least", -1), ("most", 1)):
        moved = changes.loc[sign * changes["change"] > 0, ["cell", "switch", "value", p]]
        moved = moved.sort_values(p, ascending=sign < 0)
        furthest = moved.drop_duplicates("cell").set_index("cell")
        furthest = furthest.astype({"switch": str, "value": str}).reindex(rows.index)
        rows[end] = furthest[p].fillna(rows[p])
        rows[f"{end}_by"] = (furthest["switch"] + " = " + furthest["value"]).fillna("")
    return rows.reset_index(drop=True)
