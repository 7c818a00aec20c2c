"""The result of `compare`: seven events that mean the same in every system."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from shootout.results.metric import Metric, by_name
from shootout.results.result import Result
from shootout.results.tables import percents

EVENTS = "hit", "harm", "stun", "down", "kill", "fatal", "disable"
NESTED = EVENTS[:5]
LATER = "later"  # the measure of who is up, out or dead at `out_after_s`


class Comparison(Result):
    study = "compare"

    def unsaid(self) -> list[str]:
        return ["given_hit"]

    @property
    def per_hit(self) -> bool:
        return "given_hit" in self.cells and bool(self.cells["given_hit"].all())

    @property
    def out_after_s(self) -> float | None:
        """When `p_out` is read, if it was asked for."""
        seconds: float | None = self.provenance["question"].get("out_after_s")
        return seconds

    @property
    def outcomes(self) -> pd.DataFrame:
        """Miss, unhurt, hurt, stunned, down or dead: each attack has one."""
        return self.distribution("outcome")

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        later = [] if options.get("out_after_s") is None else [Metric("out", LATER, ">=", 1)]
        return by_name(
            *(Metric(event, "outcome", ">=", least) for least, event in enumerate(NESTED, 1)),
            *(Metric(event, event, "=", 1) for event in ("fatal", "disable")),
            *later,
        )

    def notes(self) -> list[str]:
        if self.out_after_s is None:
            return super().notes()
        terms = (
            f"'Out at {self.out_after_s:g} s' is unconscious, helpless or dead that long after the "
            "attack, if nobody helps."
        )
        if (self.frame["p_out"].isna() & self.frame["p_down"].notna()).any():
            terms += " Where it is blank, there are too many states to solve exactly: simulate it."
        return [terms, *super().notes()]

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        columns = {event: percents(self.frame, f"p_{event}") for event in EVENTS[self.per_hit :]}
        if self.out_after_s is not None:
            columns[f"out at {self.out_after_s:g} s"] = percents(self.frame, "p_out")
        if "rounds" in self.cells and ("burst" in self.cells or (self.cells["rounds"] > 1).any()):
            columns["rounds"] = ["" if pd.isna(n) else f"{n:.0f}" for n in self.cells["rounds"]]
        if "coverage" in self.cells and self.cells["coverage"].any():
            shares = self.cells["coverage"]
            columns["armoured"] = ["" if pd.isna(each) else f"{100 * each:.0f}" for each in shares]
        return f"Per cent of {'hits' if self.per_hit else 'attacks'} on a fresh target", columns
