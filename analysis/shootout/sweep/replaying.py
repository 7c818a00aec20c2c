"""From stored keys back to cells that can be played again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from shootout.errors import UNSOLVED
from shootout.results.result import Result
from shootout.studies.case import Stretch
from shootout.studies.frames import cells_frame, counts_frame
from shootout.studies.provenance import provenance
from shootout.studies.question import Question, read_values
from shootout.sweep.axes import ABSENT, CHOSEN, Axis, Choice, Row
from shootout.sweep.batch import Setup, case_maker, evaluator_for, looked_up
from shootout.sweep.layout import by_cell


class Decoder:
    """Reads a key as its sweep file's value was read, unless one of `axes` has it already."""

    def __init__(self, question: Question, axes: Mapping[str, Axis] = {}) -> None:
        self._question, self._options = question, question.options
        self._known = {(name, c.key): c for name, axis in axes.items() for c in axis.choices}

    def rows(self, columns: Mapping[str, Sequence[Any]]) -> list[Row]:
        choices = ([self._choice(name, key) for key in keys] for name, keys in columns.items())
        return list(zip(*choices, strict=True))

    def _choice(self, name: str, key: Any) -> Choice:
        if (name, key) not in self._known:
            self._known[name, key] = self._read(name, key)
        return self._known[name, key]

    def _read(self, name: str, key: Any) -> Choice:
        option, question = self._options.get(name), self._question
        if option is None:  # a stat or a switch, which is checked as it is set
            return Choice(key, key)
        if option.is_one_list:
            return Choice(None, question.axes[name][0])
        if key is None:
            return ABSENT
        if (name, key) == ("stance", CHOSEN.key):
            return CHOSEN
        if option.form == "night":
            return Choice(key, {each.title: each for each in question.axes[name]}[key])
        given = key.split("; ") if option.form == "side" else key
        return Choice(key, read_values(option, given, question.catalogue)[0])


def replayed(saved: Result, question: Question, unsolved: Sequence[bool]) -> Result:
    """Cell by cell: a sweep may be sampled, topped up or filtered, so it is no plain grid.
    `question` gives all that is not among the keys."""
    study, cells, catalogue = question.study, saved.cells, question.catalogue
    how, axes = question.run._replace(exact=saved.exact), tuple(saved.keys[1:])
    fixed = {name: question.axes[name][0] for name in study.own if name not in axes}
    keys = {name: [None if pd.isna(k) else k for k in cells[name].tolist()] for name in axes}
    setup = Setup(study.name, how, question.stats, axes, fixed, looked_up(catalogue, keys))
    makers = {system.name: case_maker(setup, system) for system in question.systems}
    cases, owners = [], []
    for cell, row in enumerate(Decoder(question).rows(keys)):
        case = makers[cells["system"].iloc[cell]](row)
        case = case._replace(not_covered=UNSOLVED()) if unsolved[cell] else case
        for stretch in _stretches(cells, cell):
            cases.append(case._replace(stretch=stretch))
            owners.append(cell)
    evaluator = evaluator_for(how)
    found = evaluator(cases)
    rows = cells_frame(cells.loc[owners, saved.keys].reset_index(drop=True), found)
    counts = counts_frame(found).assign(cell=lambda rows: np.take(owners, rows["cell"]))
    made = provenance(study.name, replace(question, run=how), evaluator.jobs)
    made["reasons"] = evaluator.reasons()
    return study.result(
        by_cell(rows.assign(cell=owners)).reset_index(drop=True),
        counts.groupby(["cell", "measure", "value"], observed=True, as_index=False).sum(),
        made,
    )


def _stretches(cells: pd.DataFrame, cell: int) -> list[Stretch]:
    """Each run of trials that the cell holds: its first, and how many."""
    trials = int(cells["trials"].iloc[cell])
    listed = cells["stretches"].iloc[cell] if "stretches" in cells else None
    pairs = (each.split("+") for each in (listed if trials and listed else f"0+{trials}").split())
    stretches = [(int(first), int(length)) for first, length in pairs]
    if sum(length for _, length in stretches) != trials:
        raise ValueError(f"the stretches {listed} are not {trials} trials")
    return stretches
