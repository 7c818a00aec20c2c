"""A goal such as 'down<0.2', 'body>0 < 5%' or 'harm=leadchrome'."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from shootout.balance.gauge import SIGN, TESTS, Gauge
from shootout.catalogue import Spec, checked
from shootout.errors import InputError

WITHIN = Spec("How near counts as equal", float, 0, 1000)
DIGITS = 12  # beyond these, exact chances differ only by the order of their sums


class Goal(NamedTuple):
    gauge: Gauge
    sign: str
    aim: float | None
    rival: str | None  # the system whose own figure is the aim
    within: float

    @classmethod
    def read(cls, study: str, goal: object, within: object, systems: Iterable[str]) -> "Goal":
        parts = re.fullmatch(rf"\s*(.*[^<>=\s])\s*({SIGN})=?\s*([^<>=\s][^<>=]*?)\s*", str(goal))
        if not parts:
            raise InputError(
                f"Cannot read the goal {goal!r}. Write it like 'down<0.2', 'body>0 < 5%' or "
                "'harm=leadchrome', in quotes."
            )
        gauge, sign, aim = Gauge.read(study, parts[1]), parts[2], parts[3]
        near = float(checked(WITHIN, within, "within"))
        per_cent = gauge.is_chance and aim.endswith("%")
        most = 100 if per_cent else 1 if gauge.is_chance else 1e6
        spec = Spec("The aim", float, 0, most, words=tuple(systems))
        read = checked(spec, aim[:-1] if per_cent else aim, f"goal {goal!r}")
        if isinstance(read, str):
            return cls(gauge, sign, None, read, near)
        return cls(gauge, sign, read / 100 if per_cent else read, None, near)

    def verdict(self, low: float, high: float) -> str:
        """From the least and the most by which the figure may be over the aim."""
        ends = round(low, DIGITS), round(high, DIGITS)
        if self.sign == "=":
            surely = -self.within <= ends[0] and ends[1] <= self.within
            perhaps = -self.within <= ends[1] and ends[0] <= self.within
        else:
            met = [TESTS[self.sign](end, 0) for end in ends]
            surely, perhaps = all(met), any(met)
        return "fits" if surely else "undecided" if perhaps else "fails"

    def figure(self, value: float) -> str:
        return f"{100 * value:.3g}%" if self.gauge.is_chance else f"{value:.3g}"

    @property
    def words(self) -> str:
        aim = f"{self.rival}'s" if self.aim is None else self.figure(self.aim)
        near = f"±{100 * self.within:g} pt" if self.gauge.is_chance else f"±{self.within:g}"
        signs = {"<": "under", "<=": "at most", ">": "over", ">=": "at least"}
        return f"the {self.gauge.words} is {signs.get(self.sign, f'within {near} of')} {aim}"
