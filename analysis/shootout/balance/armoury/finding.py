"""What the findings about a whole list share."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from shootout.results.finding import Finding, readable
from shootout.results.tables import key_text, percents
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import Term, whole_percent

WIN_RATE = Term(
    "win rate", "win rate", "A win rate is the share of duels won, with a draw as half."
)
RULES, LISTED = "rules", "listed"  # in a patch: a rule's name, and the stat of being on the list
HEADINGS = {"win_rate": "win rate, %", "pick_share": "picked, %", "least_win_rate": "closest win"}

Row = Mapping[Any, Any]


class ListFinding(Finding):
    brief_rows = 40  # a designer wants to see the whole list
    entries_table: ClassVar[str] = ""  # which has every entry, if the frame does not
    base_study = "duel"

    @property
    def entry_type(self) -> str:
        return str(self.provenance["question"]["of"])

    @property
    def group_by(self) -> str | None:
        return self.provenance["question"].get("group_by")

    def entries(self) -> pd.DataFrame:
        """The figures of every entry, changed or not, each under its `name`."""
        frame = self.details[self.entries_table] if self.entries_table else self.frame
        return frame.rename(columns={self.entry_type: "name"})

    def decided(self, words: Words) -> list[tuple[str, pd.DataFrame]]:
        """Each game that has a verdict, with its entries."""
        games = self.entries().groupby("system", sort=False)
        return [
            (words.game(system), own) for system, own in games if system not in self.undecided()
        ]

    def in_game(self, words: Words, row: Row) -> str:
        """If there are several."""
        return f" in {words.game(row['system'])}" * (self.entries()["system"].nunique() > 1)

    def tier(self, words: Words, name: object) -> str:
        """Such as "Tier 2". It is empty if the list has no tiers."""
        if not self.group_by or pd.isna([name]).all():
            return ""
        return words.labels.get(str(name), f"{self.group_by} {name}")

    def comparable(self, again: Finding, frame: pd.DataFrame) -> list[str]:
        return [*super().comparable(again, frame), *frame.filter(["win_rate_before"]).columns]

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        return Quantity("win_rate", WIN_RATE, True)

    def topic(self, words: Words) -> str:
        rivals = f"every other of its {self.group_by}" if self.group_by else "every other"
        return f"each {self.entry_type} in duels against {rivals} ({self.told['situations']})"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        return words.widest(self.entries(), *quantities)

    def trimmed(self, words: Words, shown: pd.DataFrame) -> pd.DataFrame:
        """Without a game that the sentences name, and without columns that say nothing."""
        idle = [str(name) for name in shown if len(shown) and not shown[name].str.strip().any()]
        idle += ["system"] * (self.entries()["system"].nunique() == 1)
        idle += ["tier"] * (not self.group_by)
        return readable(words, shown).drop(columns=[*map(words.parameter, idle)], errors="ignore")

    def detail(self, words: Words, frame: pd.DataFrame) -> pd.DataFrame:
        """With its chances in per cent."""
        frame = frame.rename(columns={"name": self.entry_type})
        figures = [name for name in frame if not str(name).endswith(("_lo", "_hi"))]
        shown = frame[figures].astype(object).map(value)
        if "win_rate_before" in frame:
            shown = shown.drop(columns="win_rate_before").assign(win_rate=rate_moves(frame))
            return self.trimmed(words, shown.assign(change=changes_in_points(frame)))
        if "win_rate" in frame:
            shown["win_rate"] = percents(frame, "win_rate")
        if "pick_share" in frame:
            shown["pick_share"] = [whole_percent(share)[:-1] for share in frame["pick_share"]]
        if "least_win_rate" in frame:
            shown["least_win_rate"] = frame["least_win_rate"].map(whole_percent)
        return self.trimmed(words, shown.rename(columns=HEADINGS))

    def changes(self) -> pd.DataFrame:
        """Of a rebalance or a patch, game by game: the rules, and then the entries whose changes
        moved them most. A change that `plays` no part in a duel, such as a price, comes last."""
        frame = self.frame.rename(columns={self.entry_type: "name"})
        if frame.empty:  # a saved one has lost its columns
            columns = ["system", "name", "stat", "before", "after", "alone", "plays", "is_code"]
            return pd.DataFrame(columns=columns).astype({"plays": bool, "is_code": bool})
        rules, plays = frame["name"] == RULES, frame.get("plays", frame["stat"] != "price")
        is_code = rules & frame["stat"].str.fullmatch(r"(former )?line \d+")
        sizes = frame.reindex(columns=["change", "alone"]).astype(float).abs().fillna(0)
        entry = frame.groupby(["system", "name"], sort=False).ngroup()
        moved = sizes["change"].where(plays, -1).groupby(entry).transform("max")
        game = frame.groupby("system", sort=False).ngroup()
        order = np.lexsort((-sizes["alone"], ~plays, entry, -moved, ~rules, game))
        return frame.assign(plays=plays, is_code=is_code).iloc[order]


def change(words: Words, row: Row) -> str:
    """Such as "Penetration 6 to 4"."""
    if row["stat"] == LISTED:
        return "added" if row["after"] else "removed"
    if row["is_code"]:
        return f"{row['stat']} of the game's code"
    return (
        f"{words.stat(row['system'], row['stat'])} {value(row['before'])} to {value(row['after'])}"
    )


def value(stated: Any) -> str:
    """Of a stat, a rule or a price."""
    if pd.isna(stated) or stated == "":
        return "none"
    large = isinstance(stated, int | float) and abs(stated) >= 1000 and stated % 1 == 0
    return f"{stated:,.0f}" if large else key_text(stated)


def before_and_after(before: float, after: float) -> str:
    """Of a win rate, which an entry lacks while it is not on the list."""
    ends = (whole_percent(each) for each in (before, after) if not pd.isna(each))
    return " to ".join(dict.fromkeys(ends))


def rate_moves(rows: pd.DataFrame) -> "pd.Series[str]":
    texts = map(before_and_after, rows["win_rate_before"], rows["win_rate"])
    return pd.Series([*texts], rows.index, str)


def changes_in_points(rows: pd.DataFrame) -> "pd.Series[str]":
    """Margins are not rounded up, which would make a sure change look like luck."""

    def text(by: float, high: float) -> str:
        if pd.isna(by):
            return ""
        return f"{by:g}" if high == by else f"{by:+z.1f} ±{max(high - by, 0.1):.1f}"

    points = 100 * rows.reindex(columns=["change", "change_hi"]).to_numpy(float)
    return pd.Series([text(*each) for each in points], rows.index, str)


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
