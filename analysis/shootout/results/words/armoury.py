"""What was found about a whole list: by a tournament, a pricing, a rebalance or patch notes."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from shootout.catalogue.names import listed
from shootout.results.tables import key_text
from shootout.results.words.naming import Naming
from shootout.results.words.terms import Term, series, whole_percent
from shootout.results.words.unfinished import undecided

WIN_RATE = Term(
    "win rate", "win rate", "A win rate is the share of duels won, with a draw as half."
)
MOST_NAMED = 3
RULES, LISTED = "rules", "listed"  # in a patch: a rule's name, and the stat of being on the list

Row = Mapping[Any, Any]


def asked(words: Naming) -> str:
    question = words.question
    opening = {
        "tournament": "",
        "price": "fair prices, by the strength of ",
        "rebalance": f"the least change that makes the list {_goal(words)}, with ",
        "patch_notes": "what a patch changed, with ",
    }
    rivals = f"every other of its {question['group_by']}" if _tiered(words) else "every other"
    duels = f"each {question['of']} in duels against {rivals}"
    return f"{opening[words.made['study']]}{duels} ({words.made['told']['situations']})."


def entries(words: Naming) -> pd.DataFrame:
    """The figures of every entry, changed or not, each under its `name`."""
    answer: Any = words.answer  # always a finding
    table = {"rebalance": "goals", "patch_notes": "moved"}.get(words.made["study"])
    frame: pd.DataFrame = answer.details[table] if table else answer.frame
    return frame.rename(columns={words.question["of"]: "name"})


def win_rates(words: Naming) -> pd.DataFrame:
    """The rows whose margin a reader is told."""
    rows = entries(words)
    if "figure" not in rows:
        return rows
    return rows[rows["figure"] != "seconds"].rename(
        columns=lambda c: c.replace("after", "win_rate")
    )


def changes(words: Naming) -> pd.DataFrame:
    """Of a rebalance or a patch, game by game: the rules, and then the entries whose changes moved
    them most. A change that `plays` no part in a duel, such as a price, comes last."""
    frame = words.answer.frame.rename(columns={words.question["of"]: "name"})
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


def code_diff(rows: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Of changes to a game's code: where each line is, and the line after a - or a +."""
    for row in rows[rows["is_code"]].to_dict("records"):
        for sign, line in (("-", row["before"]), ("+", row["after"])):
            if not pd.isna(line):
                yield row["stat"], f"{sign} {line}"


def change(words: Naming, row: Row) -> str:
    """Such as "Penetration 6 to 4"."""
    if row["stat"] == LISTED:
        return "added" if row["after"] else "removed"
    if row["is_code"]:
        return f"{row['stat']} of the game's code"
    before, after = (value(row[side]) for side in ("before", "after"))
    return f"{words.stat(row['system'], row['stat'])} {before} to {after}"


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


def sure_move(row: Row) -> str:
    """Such as "from 46% to 55%", or the points where whole per cents would hide the move."""
    rates = before_and_after(row["win_rate_before"], row["win_rate"])
    if " to " in rates:
        return f"from {rates}"
    return f"{'up' if row['change'] > 0 else 'down'} {abs(100 * row['change']):.1g} points"


def tier(words: Naming, name: object) -> str:
    """Such as "Tier 2". It is empty if the list has no tiers."""
    if not _tiered(words) or pd.isna([name]).all():
        return ""
    return words.labels.get(str(name), f"{words.question['group_by']} {name}")


def surely_moved(words: Naming) -> pd.DataFrame:
    """By a patch, the furthest first."""
    moved = entries(words).astype({"change_lo": float, "change_hi": float})
    return moved[(moved["change_lo"] > 0) | (moved["change_hi"] < 0)]


def bystanders(words: Naming) -> pd.DataFrame:
    """Those that a patch moved with no change of their own that plays a part in a duel."""
    moved, rows = surely_moved(words), changes(words)
    touched = {*rows.loc[rows["plays"], ["system", "name"]].itertuples(False, None)}
    return moved.loc[[e not in touched for e in zip(moved["system"], moved["name"], strict=True)]]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def _tiered(words: Naming) -> bool:
    return bool(words.question.get("group_by"))


def _goal(words: Naming) -> str:
    goals, within = words.question.get("goal") or (), words.question.get("within", 0)
    if [*goals] == ["even"]:
        return f"even, to within {100 * within:g} points"
    return f"meet the goal{'s' if goals[1:] else ''} {series(f'“{each}”' for each in goals)}"


def _by_game(words: Naming) -> list[tuple[str, pd.DataFrame]]:
    games = entries(words).groupby("system", sort=False)
    return [(words.game(system), own) for system, own in games if system not in undecided(words)]


def _in_game(words: Naming, row: Row) -> str:
    """If there are several."""
    return f" in {words.game(row['system'])}" if entries(words)["system"].nunique() > 1 else ""


def _tournament(words: Naming) -> Iterator[str]:
    of, games, firsts = words.question["of"], _by_game(words), []
    for game, own in games:
        best = own.iloc[own["win_rate"].argmax()]
        level = (own["tier"] == best["tier"]) & (own["win_rate_hi"] >= best["win_rate_lo"])
        tie = f", level with {level.sum() - 1} more" if level.sum() > 1 else ""
        firsts.append(
            f"{words.name(best['name'])} in {game} ({whole_percent(best['win_rate'])}{tie})"
        )
    lead = "is furthest ahead of its rivals" if _tiered(words) else "wins most"
    yield f"the {of} that {lead} is {series(firsts)}"
    counts = (
        f"{(own['niche'] != 'none').sum()} of {len(own)}" + (f" in {game}" if games[1:] else "")
        for game, own in games
    )
    yield f"players who pick well would use {series(counts)}"


def _price(words: Naming) -> Iterator[str]:
    rows, counts = entries(words).astype({"price": float}), []
    for game, own in _by_game(words):
        off, priced = own["verdict"].isin(["bargain", "rip-off"]).sum(), own["price"].count()
        counts.append(f"{off or 'none'} of {counted(priced, words.question['of'])} in {game}")
    if rows["price"].isna().all():
        least, most = (value(rows["fair_price"].agg(end)) for end in ("min", "max"))
        yield f"fair prices run from {least} to {most} in {words.games(words.systems)}"
        return
    yield f"price is out of step with strength for {series(counts)}"
    rows = rows.assign(ratio=rows["price"] / rows["fair_price"])
    for verdict, lead, cheapest in (("bargain", "best", True), ("rip-off", "worst", False)):
        own = rows[rows["verdict"] == verdict].sort_values("ratio", ascending=cheapest)
        for row in own.head(1).to_dict("records"):
            prices = f"costs {value(row['price'])} and is worth {value(row['fair_price'])}"
            name, game = words.name(row["name"]), _in_game(words, row)
            yield f"the {lead} {verdict} is {name}, which {prices}{game}"


def is_stopped(question: Row) -> bool:
    """Of a rebalance, which notes its steps only if it did not take them all."""
    return question.get("steps") is not None


def _rebalance(words: Naming) -> Iterator[str]:
    made, met, missed = changes(words), list[str](), list[str]()
    if stopped := is_stopped(words.question):
        yield "the search was stopped before it finished, so these are only its best changes so far"
    for system, goals in (games := entries(words).groupby("system", sort=False)):
        if system in undecided(words):
            continue
        rows, game = made[made["system"] == system], words.game(system)
        fix = f"{counted(len(rows), 'change')} to "
        fix += counted(rows["name"].nunique(), words.question["of"])
        if len(rows) == 1 and len(games) == 1:
            (row,) = rows.to_dict("records")
            fix = f"taking {words.name(row['name'])}'s {words.stat(row['system'], row['stat'])} "
            fix += f"from {value(row['before'])} to {value(row['after'])}"
        if goals["met"].all():
            met.append(f"{f'by {fix}' if len(rows) else 'with no change'} in {game}")
        else:
            names = [*map(words.name, goals.loc[~goals["met"], "name"].unique())]
            out = listed(names, MOST_NAMED) if names[MOST_NAMED:] else series(names)
            none = "nothing had yet been found" if stopped else "nothing was found"
            missed.append(f"in {game}, {none} that meets the goal")
            missed.append(
                f"the nearest is {fix if len(rows) else 'no change'}, which misses for {out}"
            )
    if met:
        yield f"the goal is met {series(met)}"
    yield from missed


def _patch_notes(words: Naming) -> Iterator[str]:
    made = changes(words).drop_duplicates(["name", "stat"])
    if made.empty:
        yield f"no {words.question['of']} changed" if words.left_out else "nothing changed"
        return

    def told(row: Row, between: str = "") -> str:
        return f"{words.name(row['name'])}{between} {sure_move(row)}{_in_game(words, row)}"

    count, most = counted(len(made), "change"), surely_moved(words).head(1)
    if most.empty:
        yield f"the patch makes {count}, and surely moves no win rate"
        return
    yield "the patch moves " + told(most.to_dict("records")[0], "'s win rate most,")
    yield f"it makes {count} in all"
    if len(others := bystanders(words).drop(most.index, errors="ignore")):
        also = counted(len(others.drop_duplicates("name")), f"other {words.question['of']}")
        led = "led by" if len(others) > MOST_NAMED else "namely"
        kept = "" if (made["name"] == RULES).all() else " whose stats did not change"
        named = series(map(told, others[:MOST_NAMED].to_dict("records")))
        yield f"it also moves {also}{kept}, {led} {named}"


FOUND: dict[str, Callable[[Naming], Iterator[str]]] = {
    "tournament": _tournament,
    "price": _price,
    "rebalance": _rebalance,
    "patch_notes": _patch_notes,
}
