"""Duels of two fighters in a game file, and their jobs."""

from pathlib import Path

import pandas as pd

import shootout as so
from shootout.runtime import learning
from shootout.runtime.playing import NO_STOP
from shootout.runtime.policy import UNTRAINED
from shootout.studies.question import ask

GAMES = Path(__file__).parent / "games"
POTIONS = Path(__file__).parents[2] / "examples/games/potions.py"
FIRST = {"speed": 1}


def pair(game, first=None, second=None):
    """The options of a duel between fighters with these stats."""
    rows = [{"name": "A", **(first or {})}, {"name": "B", **(second or {})}]
    sheet = pd.DataFrame(rows).assign(type="fighter")
    return {"system": str(game), "catalogue": sheet, "shooter": "A", "target": "B"}


def value(**options):
    """The shooter's chance, with a draw as half."""
    row = so.duel(**options).frame.iloc[0]
    return row["p_win"] + row["p_draw"] / 2


def job_of(study="duel", **options):
    return ask(options, study).cases()[0].plan().job


def learned(job, trials, seed=1):
    """By the learner, though the game could be solved."""
    course = learning.learn([job], UNTRAINED, trials, seed, NO_STOP)
    while True:
        try:
            next(course)
        except StopIteration as end:
            return end.value
