"""The result of `fight`: how long it takes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from shootout.errors import unknown
from shootout.results import summaries
from shootout.results.intervals import share
from shootout.results.metric import BEATS, Metric, by_name
from shootout.results.provenance import has_guns
from shootout.results.result import Result
from shootout.results.tables import percents

SPANS = "attacks", "rounds", "seconds"
CAPPED = "A fight that the target outlasts counts as the longest that is allowed."


class Fights(Result):
    study = "fight"

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        measures = zip(SPANS, ("attacks", "rounds", BEATS), strict=True)
        return by_name(
            *(Metric(*each, better=-1, endless=True, caution=CAPPED) for each in measures),
            Metric("never", "attacks", "=", 0, better=-1),
            Metric("attacker_falls", "attacks", "<", 0, better=-1),
        )

    def summary(self) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        for span in SPANS:
            ended = self._ended(span)
            columns |= self.percentile(f"median_{span}", ended, 0.5)
            columns |= self.percentile(f"p90_{span}", ended, 0.9)
            columns |= self.mean(f"mean_{span}_when_ended", ended)
        ended, caps = self._ended("attacks"), self._caps()
        attacks = np.zeros((len(caps), caps.max() + 1))
        attacks[ended["cell"], ended["value"]] = ended["count"]
        down_by = np.cumsum(attacks[:, 1:], axis=1) / np.maximum(self.whole, 1)[:, None]
        lists = [
            np.minimum(row[:cap], 1).tolist() if whole else None
            for row, cap, whole in zip(down_by, caps, self.whole, strict=True)
        ]
        return {**columns, **self.figures("never", "attacker_falls"), "p_down_by": lists}

    def survival(self, by: str = "attacks") -> pd.DataFrame:
        """The chance `p` that the fight is still on after so many attacks, rounds or seconds.

        There is a row for 0 and for each value at which some fight ended. Bands are pointwise.
        """
        if by not in SPANS:
            raise unknown("span", by, SPANS)
        starts = pd.DataFrame({"cell": np.flatnonzero(self.whole), "value": 0, "count": 0})
        rows = pd.concat([starts, self._ended(by)[[*starts]]]).sort_values(["cell", "value"])
        frame = self.cells.loc[rows["cell"], [*self.keys, "trials"]].reset_index(drop=True)
        going = self.whole[rows["cell"]] - rows.groupby("cell")["count"].cumsum().to_numpy()
        chances = share("p", going, frame["trials"].to_numpy(), self.worth[rows["cell"]])
        return frame.assign(**{by: rows["value"].to_numpy()}, **chances)

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame = self.frame
        falls = {"attacker falls, %": percents(frame, "p_attacker_falls")} if self._falls() else {}
        return "How long it takes", {
            "attacks: median": summaries.percentiles(frame, "median_attacks"),
            "attacks: 90%": summaries.percentiles(frame, "p90_attacks"),
            "attacks: mean": summaries.means(frame, "mean_attacks_when_ended"),
            "rounds: median": summaries.percentiles(frame, "median_rounds"),
            "seconds: median": summaries.percentiles(frame, "median_seconds"),
            "seconds: 90%": summaries.percentiles(frame, "p90_seconds"),
            "never, %": percents(frame, "p_never"),
            **falls,
        }

    def chief(self) -> list[str]:
        spans = (span for span in SPANS if span != "rounds" or has_guns(self.provenance))
        return [*spans, "never", *self._falls()]

    def notes(self) -> list[str]:
        never = (
            f"'Never' is still going after {self._caps().max()} attacks. "
            "Medians and percentiles are over all fights; the mean is over those that ended."
        )
        falls = "A fight also stops if the attacker falls, and then the target is never dropped."
        return [*[falls] * len(self._falls()), never, *super().notes()]

    def averaged(self, measure: str) -> tuple[str, pd.DataFrame]:
        return "mean when ended", self._ended(measure)

    def label(self, system: str, value: float, measure: str) -> str:
        return "attacker falls" if value < 0 else "never" if value == 0 else f"{value:g}"

    def _falls(self) -> list[str]:
        """That measure, if it ever happened."""
        return ["attacker_falls"] * bool(self.frame["p_attacker_falls"].any())

    def _ended(self, span: str) -> pd.DataFrame:
        rows = self.rows(span)
        return rows[rows["value"] > 0]

    def _caps(self) -> Any:
        return self.cells["max_attacks"].to_numpy(int)
