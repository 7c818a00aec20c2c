"""Reads the goal's figure all along the dial. Curves step and turn, so nothing is assumed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from shootout.balance.betting import anytime_interval
from shootout.balance.gauge import mean_of
from shootout.balance.solve_dial import Dial
from shootout.balance.solve_goal import Goal
from shootout.engine.job import Job
from shootout.errors import InputError
from shootout.results.intervals import interval
from shootout.studies.cells import Cell, asked, cell_for, grid
from shootout.studies.duel import MIRRORS
from shootout.studies.kinds import Kind
from shootout.studies.question import Question
from shootout.studies.solving import Solver

MOST_CURVES = 1000


class Reading(NamedTuple):
    figure: float = np.nan
    figure_lo: float = np.nan
    figure_hi: float = np.nan
    trials: int = 0


class Point(NamedTuple):
    cell: Cell
    reading: Reading
    aim: float
    verdict: str


class Scan:
    """`points` has, for each value tried, a point on every curve: a match-up in a system."""

    def __init__(
        self,
        kind: Kind,
        question: Question,
        axes: Mapping[str, list[Any]],
        dial: Dial,
        goal: Goal,
        exact: bool | None,
    ) -> None:
        self.kind, self.question, self.axes = kind, question, axes
        self.dial, self.goal, self.solver = dial, goal, Solver(question, exact)
        self.points: dict[float, list[Point]] = {}
        self.readings: dict[Job, Reading] = {}

    def run(self, values: Sequence[float]) -> None:
        """Try these values, then close in on each place where a verdict changes."""
        while values:
            cells = {value: self._cells(value) for value in values}
            self.solver.add(cell.job for each in cells.values() for cell in each)
            new = [job for job in self.solver.counts if job not in self.readings]
            self.readings |= {job: self._read(job) for job in new}
            self.points |= {value: list(self._judged(each)) for value, each in cells.items()}
            self.points = dict(sorted(self.points.items()))
            edges = [
                (a, b)
                for (a, left), (b, right) in pairwise(self.points.items())
                if any(map(_apart, left, right))
            ]
            values = [mid for edge in edges if (mid := self.dial.midway(*edge)) is not None]

    def _cells(self, value: float) -> list[Cell]:
        question = self.dial.turned(self.question, value)
        cells = self.goal.gauge.covering(self._grid(question))
        if len(cells) > MOST_CURVES:
            raise InputError(
                f"{len(cells):,} match-ups is past solve's limit of {MOST_CURVES:,}. Ask for fewer."
            )
        bare = {weapon.name for weapon in question.weapons if self.dial.lacks(weapon)}
        return [c.uncovered("no ballistics") if c.keys["weapon"] in bare else c for c in cells]

    def _grid(self, turned: Question) -> Iterator[Cell]:
        """In a duel the other side keeps the entry as it was, or the two would stay even."""
        role, axes = str(self.dial.role), self.axes
        if axes.get(mirror := MIRRORS.get(role, "")) != [None]:
            return grid(self.kind, turned, axes)
        return (
            cell_for(self.kind, *now._replace(own={**now.own, mirror: getattr(was.scenario, role)}))
            for was, now in zip(asked(self.question, axes), asked(turned, axes), strict=True)
        )

    def _judged(self, cells: list[Cell]) -> Iterator[Point]:
        systems, goal = [system.name for system in self.question.systems], self.goal
        readings = [self.readings[cell.job] if cell.job else Reading() for cell in cells]
        for index, (cell, reading) in enumerate(zip(cells, readings, strict=True)):
            if goal.aim is None:  # the systems of one match-up lie together
                rival = index - index % len(systems) + systems.index(str(goal.rival))
                aim, aim_lo, aim_hi, _ = readings[rival]
                if cell.job and (why := cells[rival].columns["not_covered"]):
                    cell.columns["not_covered"] = f"{goal.rival}: {why}"
            else:
                aim = aim_lo = aim_hi = goal.aim
            verdict = goal.verdict(reading.figure_lo - aim_hi, reading.figure_hi - aim_lo)
            yield Point(
                cell, reading, aim, "not covered" if cell.columns["not_covered"] else verdict
            )

    def _read(self, job: Job) -> Reading:
        gauge, trials = self.goal.gauge, self.solver.trials(job)
        tally = gauge.scale(job).tally(self.solver.counts[job])
        figure = mean_of(tally)
        if not trials:
            return Reading(figure, figure, figure)
        low, high = interval(tally[1], trials) if gauge.is_chance else anytime_interval(tally)
        return Reading(figure, float(low), float(high), trials)


def _apart(left: Point, right: Point) -> bool:
    """A narrow match can lie between two points that miss it on opposite sides."""
    crosses = (left.reading.figure - left.aim) * (right.reading.figure - right.aim) < 0
    return left.verdict != right.verdict or (crosses and left.verdict == "fails")
