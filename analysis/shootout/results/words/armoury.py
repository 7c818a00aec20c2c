"""What was found about a whole list: by a tournament, a pricing, a rebalance or patch notes."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from shootout.catalogue.names import listed
from shootout.results.tables import key_text
from shootout.results.words.naming import Naming
from shootout.results.words.terms import Term, series, stat_name, whole_percent

WIN_RATE = Term(
    "win rate", "win rate", "A win rate is the share of duels won, with a draw as half."
)
MOST_NAMED = 3


def asked(words: Naming) -> str:
    question = words.question
    of, tier = question["of"], f" of its {question['group_by']}" if question.get("group_by") else ""
    opening = {
        "tournament": "",
        "price": "fair prices, by the strength of ",
        "rebalance": f"the least change that makes the list {_goal(words)}, with ",
        "patch_notes": "what a patch changed, with ",
    }
    situations = words.made["told"]["situations"]
    return (
        f"{opening[words.made['study']]}each {of} in duels against every other{tier}: {situations}."
    )


def _goal(words: Naming) -> str:
    goals, within = words.question.get("goal") or (), words.question.get("within", 0)
    if [*goals] == ["even"]:
        return f"even, to within {100 * within:g} points"
    return f"meet the goal {series(f'“{each}”' for each in goals)}"


def _by_game(words: Naming, frame: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    return ((words.game(system), own) for system, own in frame.groupby("system", sort=False))


def _details(words: Naming, name: str) -> pd.DataFrame:
    answer: Any = words.answer
    frame: pd.DataFrame = answer.details[name]
    return frame


def _tournament(words: Naming) -> Iterator[str]:
    of, frame = words.question["of"], words.answer.frame
    firsts = []
    for game, own in _by_game(words, frame):
        best = own.iloc[own["win_rate"].argmax()]
        rivals = own[(own["tier"] == best["tier"]) & (own["win_rate_hi"] >= best["win_rate_lo"])]
        name = words.name(best[of]) + (f" and {len(rivals) - 1} more" if len(rivals) > 1 else "")
        firsts.append(f"{name} in {game} ({whole_percent(best['win_rate'])})")
    lead = "is furthest ahead of its own kind" if words.question.get("group_by") else "wins most"
    yield f"the {of} that {lead} is {series(firsts)}"
    counts = (
        f"{(own['niche'] != 'none').sum()} of {len(own)} in {game}"
        for game, own in _by_game(words, frame)
    )
    yield f"players who pick well would use {series(counts)}"


def _price(words: Naming) -> Iterator[str]:
    of, frame = words.question["of"], words.answer.frame
    counts = (
        f"{own['verdict'].isin(['bargain', 'rip-off']).sum()} of {len(own)} in {game}"
        for game, own in _by_game(words, frame)
    )
    yield f"the {of}s whose price is out of step with their strength are {series(counts)}"
    rows = frame.assign(ratio=frame["price"] / frame["fair_price"])
    for verdict, lead, cheapest in (("bargain", "best", True), ("rip-off", "worst", False)):
        for _, row in (
            rows[rows["verdict"] == verdict]
            .sort_values("ratio", ascending=cheapest)
            .head(1)
            .iterrows()
        ):
            game = f" in {words.game(row['system'])}" if len(words.systems) > 1 else ""
            prices = f"{key_text(row['price'])} for a fair {key_text(row['fair_price'])}"
            yield f"the {lead} {verdict} is {words.name(row[of])}, at {prices}{game}"


def _rebalance(words: Naming) -> Iterator[str]:
    of, frame = words.question["of"], words.answer.frame
    for system, goals in _details(words, "goals").groupby("system", sort=False):
        rows = frame[frame["system"] == system] if len(frame) else frame
        changes = f"{len(rows)} change{'s' * (len(rows) != 1)}"
        if len(rows) > 1:
            changes += f" to {(count := rows[of].nunique())} {of}{'s' * (count != 1)}"
        elif len(rows):
            row = rows.iloc[0]
            stat, ends = (
                stat_name(str(system), row["stat"]),
                map(key_text, row[["before", "after"]]),
            )
            changes = f"taking {words.name(row[of])}'s {stat} from {' to '.join(ends)}"
        game, missed = words.game(system), goals[~goals["met"]]
        if missed.empty:
            yield f"in {game}, the goal is met {f'by {changes}' if len(rows) else 'with no change'}"
        else:
            yield f"in {game}, nothing was found that meets the goal"
            out = listed(map(words.name, missed[of]), MOST_NAMED)
            yield f"the nearest is {changes if len(rows) else 'no change'}, which misses for {out}"


def _patch_notes(words: Naming) -> Iterator[str]:
    frame, moved = words.answer.frame, _details(words, "moved")
    if frame.empty:
        yield "nothing changed"
        return
    count = len(frame.drop_duplicates(["name", "stat"]))
    sure = moved[(moved["change_lo"] > 0) | (moved["change_hi"] < 0)]

    def told(rows: pd.DataFrame) -> str:
        return series(
            f"{words.name(row['name'])} from {row['win_rate_before']:.0%} to {row['win_rate']:.0%}"
            + (f" in {words.game(row['system'])}" if moved["system"].nunique() > 1 else "")
            for _, row in rows.iterrows()
        )

    changes = "1 change moves" if count == 1 else f"{count} changes move"
    most = f"the win rate of {told(sure.head(1))}" if len(sure) else "no win rate for sure"
    yield f"{changes} {most}"
    if len(others := sure[1:][~sure["changed"][1:]]):
        yield f"{len(others)} that were not touched moved too, led by {told(others[:MOST_NAMED])}"


FOUND: dict[str, Callable[[Naming], Iterator[str]]] = {
    "tournament": _tournament,
    "price": _price,
    "rebalance": _rebalance,
    "patch_notes": _patch_notes,
}
