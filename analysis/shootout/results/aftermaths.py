"""The result of `aftermath`: out and dead by time, survival, and healing."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from shootout.results import summaries
from shootout.results.metric import Metric, by_name
from shootout.results.result import Result
from shootout.results.tables import percents
from shootout.spelling import how_to_show

SHOWN_S = 0, 12, 60, 3600
STATES = "out", "dead"  # the first includes the second
NO_DAYS = "The dead, and those for whom the book gives no time, count as 0 days to heal."


class Aftermaths(Result):
    study = "aftermath"

    @property
    def times_s(self) -> list[float]:
        return list(self.provenance["question"]["times_s"])

    def unsaid(self) -> list[str]:
        fought = "fight" in np.ravel(self.cells.get("after", self.provenance["question"]["after"]))
        return [] if fought else ["until", "max_attacks"]

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        return by_name(
            Metric("dies", "end", "=", 0),
            Metric("survives", "end", ">=", 1, better=-1),
            Metric("healing_timed", "end", "=", 1, better=-1),
            Metric("days", "days", caution=NO_DAYS),
            *(
                Metric(f"{state}_{time:g}s", f"time_{place}", ">=", least)
                for place, time in enumerate(options["times_s"], 1)
                for least, state in enumerate(STATES, 1)
            ),
        )

    def averaged(self, measure: str) -> tuple[str, pd.DataFrame]:
        if measure != "days":
            return super().averaged(measure)
        timed = self.histogram("end", 3)[:, 1]
        # The dead, and those with no stated time, were counted at 0 days: keep only the others.
        days = self.rows("days")
        later = np.bincount(days["cell"], days["count"] * (days["value"] > 0), len(self.cells))
        at_once = np.maximum(timed - later, 0)[days["cell"]]
        counts = np.where(days["value"] == 0, at_once, days["count"])
        return "mean when timed", days.assign(count=counts)

    def summary(self) -> dict[str, Any]:
        _, days = self.averaged("days")
        return {
            **self.figures("survives", "healing_timed"),
            **self.mean("mean_days_to_heal_when_timed", days),
            **self.figures(*(f"{state}_{time:g}s" for time in self.times_s for state in STATES)),
        }

    @property
    def by_time(self) -> pd.DataFrame:
        """A row for each cell and time. `p_out` is unconscious, helpless or dead."""
        keys = self.cells[[*self.keys, "trials"]]
        frames = [keys.assign(seconds=time, **self._at(time)) for time in self.times_s]
        return pd.concat(frames).sort_index(kind="stable").reset_index(drop=True)

    def _at(self, time: float) -> dict[str, Any]:
        columns = self.figures(*(f"{state}_{time:g}s" for state in STATES))
        return {name.replace(f"_{time:g}s", ""): values for name, values in columns.items()}

    def views(self) -> dict[str, Any]:
        def times() -> tuple[pd.DataFrame, str, dict[str, list[str]]]:
            frame = self.by_time
            states = {state: percents(frame, f"p_{state}") for state in STATES}
            seconds = [f"{time:g}" for time in frame["seconds"]]
            return (
                frame,
                "Per cent out (or dead), and dead, by time",
                {"seconds": seconds, **states},
            )

        return {"times": times}

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame = self.frame
        times = [time for time in self.times_s if time in SHOWN_S or len(self.times_s) <= 4]
        return "Aftermath, in per cent", {
            **{f"out at {time:g} s": percents(frame, f"p_out_{time:g}s") for time in times},
            "survives": percents(frame, "p_survives"),
            "healing timed": percents(frame, "p_healing_timed"),
            "mean days": summaries.means(frame, "mean_days_to_heal_when_timed"),
        }

    def chief(self) -> list[str]:
        times = [time for time in self.times_s if time in SHOWN_S[1:]] or self.times_s[:3]
        return [*(f"out_{time:g}s" for time in times), "survives"]

    def notes(self) -> list[str]:
        terms = (
            "'Out' includes the dead. Days to heal are over survivors for whom the book gives a "
            f"time ('healing timed'). For out and dead at every time, {how_to_show('times')}."
        )
        return [terms, *super().notes()]
