"""Patch notes as a designer reads them, and as they are written up for the game's players."""

from collections.abc import Iterator

import pandas as pd

from shootout.balance.armoury.finding import (
    LISTED,
    RULES,
    ListFinding,
    Row,
    before_and_after,
    change,
    changes_in_points,
    count_of,
    rate_moves,
    value,
)
from shootout.balance.figures import surely_not_0
from shootout.results.blocks import Block, Code, Heading, Points
from shootout.results.tables import Table
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import capital, series, whole_percent

MAX_NAMED = 3
ALONE = "A figure in brackets is what that change alone does to the win rate, in percentage points."


class PatchNotes(ListFinding):
    study = "patch_notes"
    answers = ("change",)
    heading = "Patch notes"
    charts = ("armoury.moves",)
    titles = {"moved": "Every win rate, before and after."}
    entries_table = "moved"

    def surely_moved(self) -> pd.DataFrame:
        """The furthest first."""
        return surely_not_0(self.entries(), "change")

    def bystanders(self) -> pd.DataFrame:
        """Those that moved with no change of their own that plays a part in a duel."""
        moved, rows = self.surely_moved(), self.changes()
        touched = {*rows.loc[rows["plays"], ["system", "name"]].itertuples(False, None)}
        return moved.loc[
            [e not in touched for e in zip(moved["system"], moved["name"], strict=True)]
        ]

    def topic(self, words: Words) -> str:
        return f"what a patch changed, with {super().topic(words)}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        changes, most = self.changes().drop_duplicates(["name", "stat"]), self.surely_moved()[:1]
        count = count_of(len(changes), "change")

        def move(row: Row, between: str = "") -> str:
            return f"{words.name(row['name'])}{between} {_sure_move(row)}{self.in_game(words, row)}"

        if changes.empty:
            yield f"no {self.entry_type} changed" if words.left_out else "nothing changed"
        elif most.empty:
            yield f"the patch makes {count}, and surely moves no win rate"
        else:
            yield "the patch moves " + move(most.to_dict("records")[0], "'s win rate most,")
            yield f"it makes {count} in all"
            if len(others := self.bystanders().drop(most.index, errors="ignore")):
                also = count_of(others["name"].nunique(), f"other {self.entry_type}")
                led = ", led by" if len(others) > MAX_NAMED else ":"
                kept = "" if (changes["name"] == RULES).all() else " whose stats did not change"
                named = series(map(move, others[:MAX_NAMED].to_dict("records")))
                yield f"it also moves {also}{kept}{led} {named}"

    def laid_out(self, words: Words) -> pd.DataFrame:
        """A row for each change, and for each line of code taken out or put in. An entry's win rate
        is beside the first of the changes that can have moved it."""
        every = self.changes()
        rows = every[~every["is_code"]]
        shown = rows[["system", "name", "stat"]].join(rows[["before", "after"]].map(value))
        if len(rows):
            listing = rows["stat"] == LISTED
            shown.loc[listing, "stat"] = rows["after"].map(lambda on: "added" if on else "removed")
            shown.loc[listing, ["before", "after"]] = ""
            alone = rows["alone"].astype(float).where(rows["plays"])
            shown["by itself"] = ["" if pd.isna(each) else f"{100 * each:+z.1f}" for each in alone]
            first = ~rows.duplicated(["system", "name"]) & rows["plays"]
            shown["win rate"] = rate_moves(rows).where(first, "")
            shown["change"] = changes_in_points(rows).where(first, "")
        if every["is_code"].any():
            code = pd.DataFrame(_code_diff(every), columns=["stat", "code"])
            code["code"] = code["code"].str.replace("  ", 2 * "\N{NO-BREAK SPACE}")  # pages keep it
            code = code.assign(system=every["system"].iloc[0], name=RULES)
            shown = pd.concat([code, shown], ignore_index=True)[[*shown, "code"]].fillna("")
        if len(shown) and (shown["name"] == RULES).all():
            rules = [*map(words.stat, shown["system"], shown["stat"])]
            shown = shown.assign(rule=rules).filter(["rule", "before", "after", "code"])
        return self.trimmed(words, shown.rename(columns={"name": self.entry_type}))

    def write_up(self, words: Words) -> Iterator[Block]:
        """Each change with what it did, and then who else was moved."""
        changes = self.changes()
        for system, own in changes.groupby("system", sort=False):
            yield Heading(f"What changed{self.in_game(words, {'system': system})}")
            if lines := [*_code_diff(own)]:
                yield "In the game's code, lines marked - were taken out and those marked + put in."
                width = max(len(place) for place, _ in lines)
                yield Code([f"{place:{width}}  {line}" for place, line in lines])
            rules = own[(own["name"] == RULES) & ~own["is_code"]].to_dict("records")
            entries = own[own["name"] != RULES].groupby("name", sort=False)
            points = [_rule(words, row) for row in rules]
            points += [(words.name(name), self._entry(words, rows)) for name, rows in entries]
            if points:
                yield Points(points)
        if changes["alone"].astype(float).fillna(0).any():
            yield ALONE
        if len(others := self.bystanders()):
            of_rules = (changes["name"] == RULES).any()
            yield Heading("Who was moved" if of_rules else "Who else was moved")
            why = "the rules" if of_rules else "their rivals"
            yield f"These kept their stats, and win more or less often because {why} changed."
            shown = self.detail(words, others.drop(columns="changed"))
            yield Table("", others, shown.rename(columns={"change": "change, points"}))

    def _entry(self, words: Words, rows: pd.DataFrame) -> str:
        """A win rate follows the changes that can have moved it, and the others come after."""
        said = [self._played(words, rows[rows["plays"]])] if rows["plays"].any() else []
        if idle := [change(words, row) for row in rows[~rows["plays"]].to_dict("records")]:
            said.append(f"{'Also: ' * len(said)}{'; '.join(idle)}.")
        return " ".join(said)

    def _played(self, words: Words, rows: pd.DataFrame) -> str:
        first, *_ = each = rows.astype({"alone": float}).fillna({"alone": 0}).to_dict("records")
        said = "; ".join(
            change(words, row) + f" ({100 * row['alone']:+z.1f})" * bool(row["alone"])
            for row in each
        )
        if not (rate := before_and_after(first["win_rate_before"], first["win_rate"])):
            return f"{said}."
        moved = self.surely_moved()
        if ((moved["system"] == first["system"]) & (moved["name"] == first["name"])).any():
            return f"{said}. Its win rate goes {_sure_move(first)}."
        stays = "is" if pd.isna(first["win_rate_before"]) else "stays at about"
        return f"{said}. Its win rate {stays} {rate.rpartition(' ')[2]}."


def _sure_move(row: Row) -> str:
    """Such as "from 46% to 55%", or the points where whole per cents would hide the move."""
    if whole_percent(row["win_rate_before"]) != whole_percent(row["win_rate"]):
        return f"from {before_and_after(row['win_rate_before'], row['win_rate'])}"
    return f"{'up' if row['change'] > 0 else 'down'} {abs(100 * row['change']):.1g} points"


def _code_diff(rows: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Of changes to a game's code: where each line is, and the line after a - or a +."""
    for row in rows[rows["is_code"]].to_dict("records"):
        for sign, line in (("-", row["before"]), ("+", row["after"])):
            if not pd.isna(line):
                yield row["stat"], f"{sign} {line}"


def _rule(words: Words, row: Row) -> tuple[str, str]:
    moved = f"was {value(row['before'])}, and is now {value(row['after'])}."
    return capital(words.stat(row["system"], row["stat"])), moved
