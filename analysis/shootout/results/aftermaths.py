"""The result of `aftermath`: out and dead by time, survival, and healing."""

from typing import Any

import numpy as np
import pandas as pd

from shootout.results import spans
from shootout.results.result import Result
from shootout.results.tables import percents

SHOWN_S = 0, 12, 60, 3600


class Aftermaths(Result):
    study = "aftermath"

    @property
    def times_s(self) -> list[float]:
        return list(self.provenance["question"]["times_s"])

    def unsaid(self) -> list[str]:
        return [] if "fight" in {*self.cells["after"]} else ["until", "max_attacks"]

    def summary(self) -> dict[str, Any]:
        _, timed, untimed = self.histogram("end", 3).T
        # The dead, and those with no stated time, were counted at 0 days: keep only the others.
        days = self.rows("days")
        later = np.bincount(days["cell"], days["count"] * (days["value"] > 0), len(self.cells))
        at_once = np.maximum(timed - later, 0)[days["cell"]]
        days = days.assign(count=np.where(days["value"] == 0, at_once, days["count"]))
        columns: dict[str, Any] = {
            **self.share("p_survives", timed + untimed),
            **self.share("p_healing_timed", timed),
            **self.mean("mean_days_to_heal_when_timed", days),
        }
        for index, time in enumerate(self.times_s):
            columns |= self._at(index, f"_{time:g}s")
        return columns

    @property
    def by_time(self) -> pd.DataFrame:
        """A row for each cell and time. `p_out` is unconscious, helpless or dead."""
        keys = self.cells[[*self.keys, "trials"]]
        frames = [keys.assign(seconds=time, **self._at(i)) for i, time in enumerate(self.times_s)]
        return pd.concat(frames).sort_index(kind="stable").reset_index(drop=True)

    def _at(self, index: int, suffix: str = "") -> dict[str, Any]:
        _, out, dead = self.histogram(f"time_{index + 1}", 3).T
        return self.share(f"p_out{suffix}", out + dead) | self.share(f"p_dead{suffix}", dead)

    def views(self) -> dict[str, Any]:
        def times() -> tuple[pd.DataFrame, str, dict[str, list[str]]]:
            frame = self.by_time
            states = {state: percents(frame, f"p_{state}") for state in ("out", "dead")}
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
            "mean days": spans.means(frame, "mean_days_to_heal_when_timed"),
        }

    def notes(self) -> list[str]:
        terms = (
            "'Out' includes the dead. Days to heal are over survivors for whom the book gives a "
            "time ('healing timed'). Show 'times' for out and dead at every time."
        )
        return [terms, *super().notes()]
