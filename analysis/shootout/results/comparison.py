"""The result of `compare`: seven events that mean the same in every system."""

from typing import Any

import pandas as pd

from shootout.results.result import Result
from shootout.results.tables import percents

EVENTS = "hit", "harm", "stun", "down", "kill", "fatal", "disable"
NESTED = EVENTS[:5]


class Comparison(Result):
    study = "compare"

    def unsaid(self) -> list[str]:
        return ["given_hit"]

    @property
    def per_hit(self) -> bool:
        return "given_hit" in self.cells and bool(self.cells["given_hit"].all())

    @property
    def outcomes(self) -> pd.DataFrame:
        """Miss, unhurt, hurt, stunned, down or dead: each attack has one."""
        return self.distribution("outcome")

    def summary(self) -> dict[str, Any]:
        outcomes = self.histogram("outcome", len(NESTED) + 1)
        counts = {event: outcomes[:, least:].sum(axis=1) for least, event in enumerate(NESTED, 1)}
        counts |= {event: self.histogram(event, 2)[:, 1] for event in ("fatal", "disable")}
        return {
            k: v for event in EVENTS for k, v in self.share(f"p_{event}", counts[event]).items()
        }

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        columns = {event: percents(self.frame, f"p_{event}") for event in EVENTS[self.per_hit :]}
        if "rounds" in self.cells and ("burst" in self.cells or (self.cells["rounds"] > 1).any()):
            columns["rounds"] = ["" if pd.isna(n) else f"{n:.0f}" for n in self.cells["rounds"]]
        if "coverage" in self.cells and self.cells["coverage"].any():
            shares = self.cells["coverage"]
            columns["armoured"] = ["" if pd.isna(each) else f"{100 * each:.0f}" for each in shares]
        return f"Per cent of {'hits' if self.per_hit else 'attacks'} on a fresh target", columns
