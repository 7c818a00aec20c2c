"""The result of `duel`: who wins, how soon, and at what cost."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from shootout.results import summaries
from shootout.results.grid import LISTED_BY
from shootout.results.metric import BEATS, Metric, by_name
from shootout.results.result import Result
from shootout.results.tables import percents
from shootout.spelling import how_to_show

SIDES = "shooter", "target"
TOLLS = [f"{side}_{what}" for what in ("casualties", "deaths") for side in SIDES]
ORDER = (
    "Order matters: fighters pick their foes by place in the list, so another order can give "
    "other odds. It counts for nothing with random targeting, or in an encounter."
)


class Duels(Result):
    study = "duel"

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        return by_name(
            Metric("win", "result", "=", 0),
            Metric("loss", "result", "=", 1, better=-1),
            Metric("draw", "result", ">=", 2, better=-1),
            Metric("time_out", "result", "=", 3, better=-1),
            Metric("survive", "shooter_deaths", "=", 0),
            Metric("seconds", BEATS, better=-1),
            *(Metric(toll, toll, better=-1 if "shooter" in toll else 1) for toll in TOLLS),
        )

    def summary(self) -> dict[str, Any]:
        seconds = self.rows("seconds")
        return {
            **self.figures("win", "loss", "draw", "time_out"),
            **self.percentile("median_seconds", seconds, 0.5),
            **self.percentile("p90_seconds", seconds, 0.9),
            **self.figures("seconds", *TOLLS),
        }

    @property
    def fighters(self) -> pd.DataFrame:
        """Each fighter's chance of ending fled, down or killed, and of dying then or later."""
        names = [m.removesuffix("_state") for m in self.measures if m.endswith("_state")]
        frames = []
        for name in names or ["nobody"]:  # with no cell covered, there are columns but no rows
            states = self.histogram(f"{name}_state", 4)
            counts = {
                "p_fled": states[:, 1],
                "p_down": states[:, 2:].sum(axis=1),
                "p_killed": states[:, 3],
                "p_dies": self.histogram(f"{name}_dies", 2)[:, 1],
            }
            columns = {k: v for each in counts.items() for k, v in self.share(*each).items()}
            frame = self.cells[[*self.keys, "trials"]].assign(fighter=name, **columns)
            frames.append(frame[np.nansum(states, axis=1) > 0])
        every: pd.DataFrame = pd.concat(frames)
        return every.sort_index(kind="stable").reset_index(drop=True)

    def views(self) -> dict[str, Any]:
        def fighters() -> tuple[pd.DataFrame, str, dict[str, list[str]]]:
            frame, left_out = self.fighters, self.cells.dropna(subset="not_covered")
            if len(left_out):
                rows = left_out[[*self.keys, "trials", "not_covered"]].assign(fighter="-")
                parts = [frame, rows] if len(frame) else [rows]
                frame = pd.concat(parts, ignore_index=True).reindex(columns=[*frame, "not_covered"])
            fates = {f: percents(frame, f"p_{f}") for f in ("fled", "down", "killed", "dies")}
            if len(left_out):
                fates["not covered"] = list(frame["not_covered"].fillna(""))
            return (
                frame,
                "Each fighter's fate, in per cent",
                {"fighter": list(frame["fighter"]), **fates},
            )

        return {"fighters": fighters}

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame = self.frame
        return "Duels, from the shooter's side", {
            **{
                f"{result}, %": percents(frame, f"p_{result}") for result in ("win", "loss", "draw")
            },
            "median s": summaries.percentiles(frame, "median_seconds", "?"),
            **{
                f"{side}s dropped": summaries.means(frame, f"mean_{side}_casualties")
                for side in SIDES
            },
            **{f"{side}s die": summaries.means(frame, f"mean_{side}_deaths") for side in SIDES},
        }

    def chief(self) -> list[str]:
        return ["win", "loss", "draw", "seconds"]

    def notes(self) -> list[str]:
        cap = self.cells["max_seconds"].max()
        terms = (
            f"A draw is both sides dropped, or neither after {cap:g} s, which "
            "counts at that length. 'Die' includes bleeding to death afterwards. "
            f"For each one's fate, {how_to_show('fighters')}."
        )
        usual = "any" if "played" in self.cells else "spread"
        targeting = self.cells.get("targeting", pd.Series(usual, self.cells.index))
        ordered = self.cells[targeting.isin(["spread", "focus"])].filter([*LISTED_BY.values()])
        mixed = any("; " in str(side) for side in ordered.to_numpy().flat)
        return [terms, *([ORDER] if mixed else []), *super().notes()]
