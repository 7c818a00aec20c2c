"""Balancing a list: tournaments and rebalances in Lead & Chrome, as whole calls on two threads."""

import logging
import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter, process_time
from typing import Any
from unittest.mock import patch

import pandas as pd

import shootout as so
from shootout.balance.armoury.arena import Arena, Match
from shootout.balance.armoury.obstacles import IN_THE_WAY
from shootout.results.finding import Finding
from shootout.results.intervals import Floats
from shootout.studies.progress import watched_by
from timing import verdict

THIRTY = Path(__file__).with_name("thirty.csv")
TOURNAMENT_S, REBALANCE_S, MARGIN = 60, 300, 0.01
REBALANCES: dict[str, dict[str, Any]] = {
    "by tier": {},
    "by tier, with accuracy too, to ±15": {
        "may_change": "pen,dc,accuracy",
        "span": 4,
        "within": 0.15,
    },
}


def armoury() -> None:
    print("Lists of weapons over six situations in Lead & Chrome, on two threads")
    logging.disable(logging.WARNING)  # the notes on how the sheet was read
    so.tournament(catalogue=THIRTY, system="leadchrome", trials=10, progress=False)  # compiles
    found, seconds = _timed("Tournament of 30", so.tournament, catalogue=THIRTY)
    margin = _margin(found)
    print(f"    ±{100 * margin:.1f} points: {verdict(seconds < TOURNAMENT_S and margin <= MARGIN)}")
    for name, options in REBALANCES.items():
        found, seconds = _timed(
            f"Rebalance {name}", so.rebalance, catalogue=THIRTY, group_by="tier", **options
        )
        goals = found.details["goals"]
        print(
            f"    in time: {verdict(seconds < REBALANCE_S)}; {len(found.frame)} changes; within "
            f"bounds: {goals['before'].between(goals['least'], goals['most']).sum()} weapons "
            f"before and {goals['met'].sum()} of {len(goals)} after"
        )
        for note in found.notes:
            if IN_THE_WAY.among([note]):
                print(f"    {note}")
    found, _ = _timed("Tournament of 300, by sampling", so.tournament, catalogue=_random(300))
    met = len(found.details["pairs"]) // 2
    print(f"    ±{100 * _margin(found):.1f} points, from {met:,} of {300 * 299 // 2:,} pairs")
    logging.disable(logging.NOTSET)


def _timed(name: str, command: Callable[..., Finding], **options: Any) -> tuple[Finding, float]:
    """A cell is one pair's duels in one situation."""
    cells, play = Counter[str](), Arena.play

    def counted(arena: Arena, matches: Sequence[Match], *rest: Any) -> Floats:
        before, rows = arena.played, play(arena, matches, *rest)
        cells.update(asked=len(matches), played=arena.played - before)
        return rows

    began, reports = process_time(), [perf_counter()]
    with (
        patch.object(Arena, "play", counted),
        watched_by(lambda *_: reports.append(perf_counter())),
    ):
        found = command(system="leadchrome", threads=2, **options)
    times = pd.Series([*reports, perf_counter()])
    seconds = times.max() - times.min()
    print(
        f"  {name}: {seconds:.0f} s, and {process_time() - began:.0f} s of processor time\n"
        f"    {cells['played']:,} cells played and {cells['asked'] - cells['played']:,} re-used; "
        f"at most {times.diff().max():.0f} s without progress"
    )
    return found, seconds


def _margin(found: Finding) -> float:
    """The widest of any win rate."""
    return float((found.frame["win_rate_hi"] - found.frame["win_rate_lo"]).max() / 2)


def _random(count: int) -> pd.DataFrame:
    """Each stat is that of one of the thirty's guns, so few weapons are alike."""
    guns, draw = pd.read_csv(THIRTY).dropna(subset="Magazine"), random.Random(1).choices
    stats = "Type", "PEN", "DC", "Magazine", "Range (m)", "Accuracy"
    columns = {stat: draw(guns[stat].tolist(), k=count) for stat in stats}
    return pd.DataFrame({"Name": [f"Gun {n}" for n in range(count)], **columns})
