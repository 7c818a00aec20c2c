"""The body of a whole list's write-up. Patch notes are written for the game's players."""

from collections.abc import Iterator

import pandas as pd

from shootout.results.blocks import Block, Code, Heading, Points
from shootout.results.tables import Table
from shootout.results.words import Words, armoury, armoury_tables
from shootout.results.words.terms import capital

ALONE = "A figure in brackets is what that change alone does to the win rate, in percentage points."


def patch_notes(words: Words) -> Iterator[Block]:
    """Each change with what it did, and then who else was moved."""
    made, entries = armoury.changes(words), armoury.entries(words)
    several = entries["system"].nunique() > 1
    for system, own in made.groupby("system", sort=False):
        yield Heading(f"What changed in {words.game(system)}" if several else "What changed")
        if lines := [*armoury.code_diff(own)]:
            yield "In the game's code, lines marked - were taken out, and those marked + put in."
            width = max(len(place) for place, _ in lines)
            yield Code([f"{place:{width}}  {line}" for place, line in lines])
        rules = own[(own["name"] == armoury.RULES) & ~own["is_code"]].to_dict("records")
        each = own[own["name"] != armoury.RULES].groupby("name", sort=False)
        points = [_rule(words, row) for row in rules]
        if points := points + [(words.name(name), _entry(words, rows)) for name, rows in each]:
            yield Points(points)
    if made["alone"].astype(float).fillna(0).any():
        yield ALONE
    if len(others := armoury.bystanders(words)):
        of_rules = (made["name"] == armoury.RULES).any()
        yield Heading("Who was moved" if of_rules else "Who else was moved")
        why = "the rules" if of_rules else "their rivals"
        yield f"These kept their stats, and win more or less often because {why} changed."
        shown = armoury_tables.detail(words, others.drop(columns="changed"))
        shown = shown.rename(columns={"change": "change, points"})
        yield Table("", others, armoury_tables.trimmed(words, shown))


def _rule(words: Words, row: armoury.Row) -> tuple[str, str]:
    before, after = (armoury.value(row[side]) for side in ("before", "after"))
    return capital(words.stat(row["system"], row["stat"])), f"was {before}, and is now {after}."


def _entry(words: Words, rows: pd.DataFrame) -> str:
    """A win rate follows the changes that can have moved it, and the others come after."""
    said = [_played(words, rows[rows["plays"]])] if rows["plays"].any() else []
    if idle := [armoury.change(words, row) for row in rows[~rows["plays"]].to_dict("records")]:
        said.append(f"{'Also: ' * len(said)}{'; '.join(idle)}.")
    return " ".join(said)


def _played(words: Words, rows: pd.DataFrame) -> str:
    each = rows.astype({"alone": float}).fillna({"alone": 0}).to_dict("records")
    said = "; ".join(
        armoury.change(words, row) + (f" ({100 * row['alone']:+z.1f})" if row["alone"] else "")
        for row in each
    )
    first = each[0]
    rate = armoury.before_and_after(first["win_rate_before"], first["win_rate"])
    if not rate:
        return f"{said}."
    moved = armoury.surely_moved(words)
    if ((moved["system"] == first["system"]) & (moved["name"] == first["name"])).any():
        return f"{said}. Its win rate goes {armoury.sure_move(first)}."
    stays = "is" if pd.isna(first["win_rate_before"]) else "stays at about"
    return f"{said}. Its win rate {stays} {rate.rpartition(' ')[2]}."
