"""The result of `compare`: seven events that mean the same in every system."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from shootout.options import SCENE
from shootout.results.intervals import share
from shootout.results.metric import Metric, by_name
from shootout.results.result import Result
from shootout.results.tables import percents
from shootout.results.words import Words
from shootout.results.words.terms import PER_HIT, term, whole_percent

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

    def summary(self) -> dict[str, Any]:
        columns, metrics = super().summary(), self.metrics(self.provenance["question"])
        if self._has_both():
            hits = self.passing(metrics.pop("hit"))
            hits[hits == 0] = np.nan
            trials = np.nan_to_num(hits).astype(np.int64) * (not self.exact)
            for name, metric in metrics.items():
                count = np.minimum(self.passing(metric), hits) / (hits if self.exact else 1)
                columns |= share(f"p_{name}{PER_HIT}", count, trials, self.worth)
        return columns

    def _has_both(self) -> bool:
        """Figures per hit as well as per attack: for several games, and a plain roll to hit."""
        asked, rolls = self.provenance["question"], (o for o in SCENE.values() if o.of_the_roll)
        plain = all(asked.get(each.name, [each.default]) == [each.default] for each in rolls)
        stated = "given_hit" in asked or "sweep" in self.provenance
        return plain and not stated and len(asked["system"]) > 1 and not self._repeats()

    def _repeats(self) -> bool:
        """A game file's weapon may strike several times in one attack."""
        hits, systems = self.rows("hits"), self.provenance["systems"]
        several = self.cells["system"].iloc[hits.loc[hits["value"] > 1, "cell"]].unique()
        return not all(systems[name].get("origin", {}).get("guns", True) for name in several)

    def chief(self) -> list[str]:
        events = ["down", "kill", "fatal", *([] if self.out_after_s is None else ["out"])]
        if Words(self).leads_per_hit:
            return [*(event + PER_HIT for event in events), "down"]
        return ["harm" if self.per_hit else "hit", *events]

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
        first = [name for name in self.chief() if name.endswith(PER_HIT)]
        events = [*first, *events]
        columns = {
            term(e, self.out_after_s).heading: percents(self.frame, f"p_{e}") for e in events
        }
        if "rounds" in self.cells and ("burst" in self.cells or (self.cells["rounds"] > 1).any()):
            columns["rounds"] = ["" if pd.isna(n) else f"{n:.0f}" for n in self.cells["rounds"]]
        if "coverage" in self.cells and self.cells["coverage"].any():
            shares = self.cells["coverage"]
            columns["armoured"] = ["" if pd.isna(p) else whole_percent(p)[:-1] for p in shares]
        whole = "hits, and then of attacks," if first else "hits" if self.per_hit else "attacks"
        return f"Per cent of {whole} on a fresh target", columns
