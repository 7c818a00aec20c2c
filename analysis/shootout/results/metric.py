"""The thing measured: whether an event happened in a trial, or how much of something there was."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.errors import InputError, unknown
from shootout.game.preparing import Measure
from shootout.runtime.counting import Counts

TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
SIGN = "|".join(TESTS)
# A fighter's own measure is taken to count their harm, but for these.
OF_OUR_SIDE, WELCOME = "shooter_|character_", r"_(dealt|given|left|hits|dropped)(_in_fight)?$"
Ints = NDArray[np.int64]
BEATS = "beats"  # the engine's measure of time. A beat's length is each system's own


class Scale(NamedTuple):
    """A metric as one job counts it."""

    column: int  # of a trial's row
    score: Callable[[Ints], Ints]  # of the values in that column
    top: int  # the highest score of a usual value
    unit: float  # what a score of 1 stands for

    def tally(self, counts: Counts) -> tuple[Ints, NDArray[Any]]:
        """Each score that came up, and its trials or exact chance."""
        values, times = counts.of_column(self.column)
        return self.score(values), times

    def span(self, scores: Ints) -> tuple[int, int]:
        """The least and most that an interval allows for: the usual ones, and all that came up."""
        return int(scores.min(initial=0)), int(scores.max(initial=max(self.top, 1)))


class Metric(NamedTuple):
    """The chance that one of the engine's measures passes a test, or with no test its mean."""

    name: str
    measure: str
    sign: str | None = None
    bound: int | str = 0
    better: int = 1  # -1 if the shooter wants it low
    endless: bool = False  # a measure of 0 or less stands for a trial that never ended
    caution: str = ""

    @classmethod
    def parse(cls, given: object, declared: Mapping[str, "Metric"]) -> "Metric":
        """One that the study declares ("down"), a test ("body>0") or a mean ("body")."""
        name = str(given).strip().lower().removeprefix("p_").removeprefix("mean_")
        if name in declared:
            return declared[name]
        if not (parts := re.fullmatch(rf"(\w+) *(?:({SIGN}) *(-?\w[\w ]*))?", name)):
            raise InputError(
                f"Cannot read the measure {given!r}. Name one such as {next(iter(declared))}, "
                "or test a whole number, as in 'body>0'."
            )
        word, sign, bound = parts.groups("")
        if word == BEATS:
            raise InputError("A beat is of another length in each system. Measure seconds.")
        mean = declared.get(word)
        if mean is None or mean.is_chance:
            like = next((each for each in declared.values() if each.measure == word), None)
            harms_shooter = re.match(OF_OUR_SIDE, word) and not re.search(WELCOME, word)
            rising = like.better * like.slope if like else -1 if harms_shooter else 1
            mean = cls(word, word, better=rising)
        if not sign:
            return mean
        test = mean._replace(name=name, sign=sign, bound=bound, caution="")
        return test._replace(better=mean.better * test.slope)

    @property
    def is_chance(self) -> bool:
        return self.sign is not None

    @property
    def slope(self) -> int:
        """1 if it rises with its measure, and -1 if it falls."""
        least = self.sign == "=" and self.bound in (0, "0", "no")
        return -1 if least or self.sign in ("<", "<=") else 1

    @property
    def column(self) -> str:
        """Its name in a finding's frame."""
        return "p" if self.is_chance else "mean"

    @property
    def times(self) -> int:
        """A chance is told in per cent."""
        return 100 if self.is_chance else 1

    @property
    def points(self) -> str:
        """The unit of a difference."""
        return "percentage points" if self.is_chance else self.name

    @property
    def heading(self) -> str:
        return f"{self.name}, %" if self.is_chance else self.name

    def text(self, figure: float) -> str:
        return f"{100 * figure:.3g}%" if self.is_chance else f"{figure:.3g}"

    def passes(self, values: NDArray[Any], labels: Sequence[str] = ()) -> NDArray[np.bool_]:
        bound, words = str(self.bound), [label.lower() for label in labels]
        if bound not in words and not re.fullmatch(r"-?\d{1,9}", bound):
            raise unknown(f"value of {self.measure}", bound, labels or ["a whole number"])
        number = words.index(bound) if bound in words else int(bound)
        return np.asarray(TESTS[str(self.sign)](values, number))

    def scale(self, measures: Sequence[Measure], beat_s: float = 1.0) -> Scale:
        column = [measure.name for measure in measures].index(self.measure)
        _, top, labels = measures[column]
        unit = beat_s if self.measure == BEATS else 1.0
        if labels and not self.sign:
            raise InputError(f"{self.name} has no mean. Test it, as in '{self.name}={labels[-1]}'.")

        def score(values: Ints) -> Ints:
            if self.endless:  # it is longer than any test, and in a mean as long as can be
                values = np.where(values > 0, values, 2**62 if self.sign else top - 1)
            return self.passes(values * unit, labels).astype(np.int64) if self.sign else values

        highest = score(np.array([top - self.endless])).item()
        return Scale(column, score, *((1, 1.0) if self.sign else (highest, unit)))


def by_name(*metrics: Metric) -> dict[str, Metric]:
    return {metric.name: metric for metric in metrics}
