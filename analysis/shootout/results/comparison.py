"""The result of `compare`: seven events that mean the same in every system."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from shootout.results.metric import Metric, by_name
from shootout.results.result import Result
from shootout.results.tables import percents
from shootout.results.words.terms import term, whole_percent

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

    def chief(self) -> list[str]:
        first = "harm" if self.per_hit else "hit"
        return [first, "down", "kill", "fatal", *([] if self.out_after_s is None else ["out"])]

    def notes(self) -> list[str]:
        if (
            "p_out" in self.frame
            and (self.frame["p_out"].isna() & self.frame["p_down"].notna()).any()
        ):
            blank = "Where 'out' is blank, there are too many states to solve exactly: simulate it."
            return [blank, *super().notes()]
        return super().notes()

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        events = [*EVENTS[self.per_hit :], *([] if self.out_after_s is None else ["out"])]
        columns = {
            term(e, self.out_after_s).heading: percents(self.frame, f"p_{e}") for e in events
        }
        if "rounds" in self.cells and ("burst" in self.cells or (self.cells["rounds"] > 1).any()):
            columns["rounds"] = ["" if pd.isna(n) else f"{n:.0f}" for n in self.cells["rounds"]]
        if "coverage" in self.cells and self.cells["coverage"].any():
            shares = self.cells["coverage"]
            columns["armoured"] = ["" if pd.isna(p) else whole_percent(p)[:-1] for p in shares]
        return f"Per cent of {'hits' if self.per_hit else 'attacks'} on a fresh target", columns
