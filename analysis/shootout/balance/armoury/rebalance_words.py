"""What `rebalance` found, in words and tables."""

from collections.abc import Iterator

import pandas as pd

from shootout.balance.armoury.finding import ListFinding, Row, count_of, rate_moves, value
from shootout.balance.cells import some_of
from shootout.balance.stopping import so_far
from shootout.notes import listed
from shootout.results.finding import Finding
from shootout.results.tables import key_text, rounded_percent
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import series, whole_percent

CHANGE = ["stat", "before", "after"]
MAX_NAMED = 3


class Rebalance(ListFinding):
    study = "rebalance"
    answers = ("win rate",)
    heading = "The least change"
    charts = ("armoury.goals",)
    titles = {
        "goals": "Each figure that a goal bounds.",
        "alternatives": "Other changes that would do. Each number is one set of changes.",
    }
    entries_table = "goals"

    def comparable(self, again: Finding, frame: pd.DataFrame) -> list[str]:
        """What comes after the changes rests on which the search chose."""
        keys = ["system", self.entry_type, "stat", "after"]
        then, now = (
            {*each.frame.reindex(columns=keys).itertuples(False)} for each in (self, again)
        )
        names = super().comparable(again, frame)
        return [name for name in names if then == now or name == "win_rate_before"]

    def topic(self, words: Words) -> str:
        goals = words.question["goal"]
        aim = f"meet the goal{'s' * bool(goals[1:])} {series(f'“{each}”' for each in goals)}"
        if goals == ["even"]:
            aim = f"even, to within {100 * words.question['within']:g} points"
        return f"the least change that makes the list {aim}, with {super().topic(words)}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        met, missed = list[str](), list[str]()
        yield from (stopped := so_far(words))
        for game, goals in self.decided(words):
            fix = self._fix(words, goals["system"].iloc[0])
            if goals["met"].all():
                met.append(f"{f'by {fix}' if fix else 'with no change'} in {game}")
                continue
            out = some_of(map(words.name, goals.loc[~goals["met"], "name"].unique()), MAX_NAMED)
            none = "nothing had yet been found" if stopped else "nothing was found"
            missed.append(f"in {game}, {none} that meets the goal")
            missed.append(
                f"the nearest that does no harm is {fix or 'no change'}, which misses for {out}"
            )
        if met:
            yield f"the goal is met {series(met)}"
        narrow = self.entries().query(
            "met and (after_lo < least or after_hi > most) and after_lo < after_hi"
        )
        if met and len(narrow):
            close = listed(map(words.name, narrow["name"].unique()), MAX_NAMED)
            yield f"for {close}, that is so narrow that more trials may undo it"
        yield from missed

    def _fix(self, words: Words, system: str) -> str:
        rows = (changes := self.changes())[changes["system"] == system]
        if len(rows) == 1 and self.entries()["system"].nunique() == 1:
            (row,) = rows.to_dict("records")
            stat = f"{words.name(row['name'])}'s {words.stat(system, row['stat'])}"
            return f"taking {stat} from {value(row['before'])} to {value(row['after'])}"
        entries = count_of(rows["name"].nunique(), self.entry_type)
        return f"{count_of(len(rows), 'change')} to {entries}" if len(rows) else ""

    def margin(self, words: Words, *quantities: Quantity) -> str:
        rates = self.entries().query("figure != 'seconds'")
        return words.widest(rates, *(each._replace(column="after") for each in quantities))

    def laid_out(self, words: Words) -> pd.DataFrame:
        keys = ["system", "tier", self.entry_type, *CHANGE]
        frame = self.frame.reindex(columns=[*keys, "win_rate_before", "win_rate"])
        shown = frame[keys].astype(object).map(key_text)
        return self.trimmed(words, shown.assign(**{"win rate": rate_moves(frame)}))

    def detail(self, words: Words, frame: pd.DataFrame) -> pd.DataFrame:
        if "figure" not in frame:
            return super().detail(words, frame)
        goal = ["goal"] * (frame["goal"].nunique() > 1)
        keys = ["system", "tier", *goal, self.entry_type, "figure"]
        rows = frame.to_dict("records")
        shown = frame[keys].astype(object).map(value)
        shown["before"] = [figure(row["before"], row["figure"]) for row in rows]
        shown["after"] = [*map(reached, rows)]
        shown["wanted"] = [
            " to ".join(figure(r[e], r["figure"]) for e in ("least", "most")) for r in rows
        ]
        return self.trimmed(words, shown.assign(met=frame["met"].map(value)))


def figure(amount: float, kind: str) -> str:
    """One that a goal bounds."""
    return f"{amount:.3g} s" if kind == "seconds" else whole_percent(amount)


def reached(row: Row) -> str:
    """A goal's figure after the changes. A near miss is not rounded into the goal."""
    said, *bounds = (figure(row[each], row["figure"]) for each in ("after", "least", "most"))
    if row["met"] or said not in bounds:
        return said
    return f"{row['after']:.2f} s" if row["figure"] == "seconds" else rounded_percent(row["after"])
