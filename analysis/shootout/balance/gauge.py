"""What `diff` and `solve` read from each trial: whether an event happened, or an amount."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.catalogue.scenario import SCENE_SPECS
from shootout.engine.job import Job
from shootout.engine.run import Counts
from shootout.errors import InputError, NotCovered, unknown
from shootout.results.comparison import NESTED
from shootout.studies.cells import Cell
from shootout.studies.kinds import Kind
from shootout.studies.known import KINDS

TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
SIGN = "|".join(TESTS)
# By study, each as a test of one of the engine's measures.
EVENTS = {
    "compare": {
        **{event: f"outcome>={least}" for least, event in enumerate(NESTED, 1)},
        **{event: f"{event}=yes" for event in ("fatal", "disable")},
    },
    "fight": {"never": "attacks=0"},
    "duel": {"win": "result=0", "loss": "result=1", "draw": "result>=2"},
}
USUAL = {"compare": "down", "fight": "attacks", "duel": "win"}


class Scale(NamedTuple):
    """A gauge as one job counts it."""

    column: int  # of a trial's row
    first_bin: int
    scores: NDArray[np.int64]  # by the value in that column

    def of_rows(self, rows: NDArray[np.int32]) -> NDArray[np.int64]:
        return self.scores.take(rows[:, self.column], mode="clip")

    def tally(self, counts: Counts) -> NDArray[Any]:
        """The trials, or the exact chance, of each score."""
        values = counts.bins - self.first_bin
        ours = (values >= 0) & (values < len(self.scores))
        size = max(self.scores.max(), 1) + 1
        return np.bincount(self.scores[values[ours]], counts.counts[ours], size)


class Gauge(NamedTuple):
    """An event ("down"), a test of a measure ("body>0"), or a measure's mean ("body")."""

    name: str
    study: str
    measure: str
    sign: str | None
    bound: str | None

    @classmethod
    def read(cls, study: str, given: object) -> "Gauge":
        name = str(USUAL[study] if given is None else given).strip().lower().removeprefix("p_")
        parts = re.fullmatch(rf"(\w+) *(?:({SIGN}) *(\w[\w ]*))?", EVENTS[study].get(name, name))
        if not parts:
            raise InputError(
                f"Cannot read the measure {given!r}. Name an event such as {USUAL[study]}, "
                "or test a whole number, as in 'body>0'."
            )
        return cls(name, study, parts[1], parts[2], parts[3])

    @property
    def is_chance(self) -> bool:
        return self.sign is not None

    @property
    def words(self) -> str:
        return f"chance of {self.name}" if self.is_chance else f"mean {self.name}"

    def scale(self, job: Job) -> Scale:
        names = [measure.name for measure in job.measures]
        if self.measure not in names:
            raise NotCovered(f"no measure named {self.measure}")
        column = names.index(self.measure)
        _, top, labels = job.measures[column]
        values = np.arange(top + 1)
        if self.study == "fight" and self.name != "never":
            # The engine counts "never" as 0: it is longer than any test, and the cap in a mean.
            values = np.minimum(values, top - 1)
            values[0] = np.iinfo(np.int64).max if self.sign else top - 1
        if self.sign:
            values = TESTS[self.sign](values, self._number(labels)).astype(np.int64)
        elif labels:
            raise InputError(f"{self.name} has no mean. Test it, as in '{self.name}={labels[-1]}'.")
        return Scale(column, sum(each.top + 1 for each in job.measures[:column]), values)

    def covering(self, cells: Iterable[Cell]) -> list[Cell]:
        """The cells, with those whose system lacks this measure marked as not covered."""
        cells = list(cells)
        names = {id(c): [m.name for m in c.job.measures] for c in cells if c.job}
        # Beats are of a different length in each system.
        known = dict.fromkeys(name for each in names.values() for name in each if name != "beats")
        if known and self.measure not in known:
            raise unknown(f"{self.study} measure", self.measure, [*EVENTS[self.study], *known])
        why = f"no measure named {self.measure}"
        return [
            c.uncovered(why) if c.job and self.measure not in names[id(c)] else c for c in cells
        ]

    def _number(self, labels: tuple[str, ...]) -> int:
        bound, words = str(self.bound), [label.lower() for label in labels]
        if bound in words:
            return words.index(bound)
        if re.fullmatch(r"\d{1,9}", bound):
            return int(bound)
        raise unknown(f"value of {self.measure}", bound, labels or ["a whole number"])


def gauged_kind(study: object) -> Kind:
    if not isinstance(study, str) or study not in EVENTS:
        raise unknown("study", study, EVENTS)
    return KINDS[study]


def footing(gauge: Gauge, systems: int, named: Iterable[str]) -> dict[str, Any]:
    """Systems are compared per hit, unless the question bears on the attack roll."""
    rolls = gauge.name.startswith("hit") or ({"shooter", *SCENE_SPECS} - {"location"}) & {*named}
    return {"given_hit": True} if gauge.study == "compare" and systems > 1 and not rolls else {}


def unit_of(gauge: Gauge, scene_axes: Mapping[str, list[Any]]) -> str:
    """What one trial is."""
    per_hit = scene_axes.get("given_hit") == [True]
    return gauge.study if gauge.study != "compare" else "hit" if per_hit else "attack"


def mean_of(tally: NDArray[Any]) -> float:
    return float(np.average(np.arange(len(tally)), weights=tally))
