"""Adds to a comparison who is still out some seconds later, from the aftermath of its attacks."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from shootout.results.comparison import LATER, Comparison
from shootout.results.result import Result
from shootout.studies.aftermath import AFTERMATH, plan_aftermath
from shootout.studies.cells import study
from shootout.studies.kinds import Kind

AT_THE_TIME = "time_1"  # the aftermath's measure


def with_later(
    now: Result, seconds: float, options: Mapping[str, Any], characters: int
) -> Comparison:
    """`options` are those that gave `now`, so the aftermath has the same cells in that order."""
    unaided = {"care": "none", "delay_s": 0, "until": "down", "max_attacks": 1}
    plan = partial(plan_aftermath, after="attack", times_s=(seconds,), **unaided)  # type: ignore[arg-type]
    with _unwarned():
        later = study(Kind(AFTERMATH.name, plan), options, characters)

    covered = now.cells["not_covered"].isna().to_numpy()
    rows = later.rows(AT_THE_TIME)
    counts = pd.concat([now.counts, rows[covered[rows["cell"]]].assign(measure=LATER)])
    counts = counts.astype({"measure": "category"}).sort_values("cell", kind="stable")

    cells = now.cells.copy()
    for name, values in (("out_after_s", seconds), ("clock", later.cells.get("clock"))):
        cells.insert(list(cells).index("house_rules"), name, values)
    if "effective_trials" in cells and "effective_trials" in later.cells:
        worths = cells["effective_trials"], later.cells["effective_trials"]
        cells["effective_trials"] = np.minimum(*worths)  # so that every interval is wide enough

    made, its = now.provenance, later.provenance
    made["question"]["out_after_s"] = seconds
    made["notes"] = its["notes"]  # it reads all that the attack does, and more
    for system, measures in made["measures"].items():
        if system in its["measures"]:
            measures[LATER] = its["measures"][system][AT_THE_TIME]
    if "cut_off" in its:
        made["cut_off"] = max(its["cut_off"], made.get("cut_off", 0.0))
    return Comparison(cells, counts.reset_index(drop=True), made)


@contextmanager
def _unwarned() -> Iterator[None]:
    """Whatever there is to say about the options has been said once."""

    def nothing(record: logging.LogRecord) -> bool:
        return False

    logger = logging.getLogger("shootout")
    logger.addFilter(nothing)
    try:
        yield
    finally:
        logger.removeFilter(nothing)
