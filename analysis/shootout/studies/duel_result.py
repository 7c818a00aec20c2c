"""A duel's figures, tables and words."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from shootout.combat.duel import FATES
from shootout.game.stated import DEFAULT_WEAPON, UNNAMED
from shootout.notes import Level, NoteKind
from shootout.results import summaries
from shootout.results.grid import LISTED_BY
from shootout.results.members import by_cell, own_columns, own_figures, state_view
from shootout.results.metric import BEATS, Metric, by_name
from shootout.results.provenance import has_deaths, has_guns, has_points
from shootout.results.result import Result, View, Views
from shootout.results.tables import percents
from shootout.results.words import Quantity, Words
from shootout.results.words.comparing import stating
from shootout.results.words.terms import DROP, Term, series, whole_percent
from shootout.spelling import how_to_show

SIDES = "shooter", "target"
TOLLS = [f"{side}_{what}" for what in ("casualties", "deaths") for side in SIDES]
MAX_UNTOLD_DRAWS = 0.1
ORDER = NoteKind(
    "order",
    Level.DECISIVE,
    "Order matters: fighters pick their foes by place in the list, so another order can give "
    "other odds. It counts for nothing with random targeting, or in an encounter.",
)
TERMS = NoteKind(
    "duel_terms",
    Level.DETAIL,
    "A draw is both sides dropped{tie}, or neither after {seconds:g} s, which counts at that "
    "length. {dying}For each one's fate, {how}.",
)
TIE = NoteKind("tie", Level.DETAIL, ", a tie on points")
DYING = NoteKind("dying", Level.DETAIL, "'Die' includes bleeding to death afterwards. ")
# In a game that has no guns, there are no shooters.
UNARMED_TERMS = {
    "win": Term("wins", "first side's chance to win"),
    "loss": Term("loses", "first side's chance to lose"),
    "survive": Term("all live", "chance that nobody of the first side dies"),
    "shooter_casualties": Term("allies dropped", "number of the first side dropped", DROP),
    "target_casualties": Term("foes dropped", "number of the second side dropped", DROP),
    "shooter_deaths": Term("allies die", "number of the first side who die"),
    "target_deaths": Term("foes die", "number of the second side who die"),
}


class DuelWords(Words):
    trial, is_passive = "duel", False

    def term(self, measure: str) -> Term:
        is_ours = measure in UNARMED_TERMS and not has_guns(self.provenance)
        return UNARMED_TERMS[measure] if is_ours else super().term(measure)

    def who(self, shared: dict[str, Any]) -> str:
        ally, foe = (shared.get(side) for side in LISTED_BY.values())
        if not (ally or foe) and (pair := self._pair(shared)):
            return pair
        opening = f"a duel of {self._members(ally)}" if ally else f"a duel with {self.weapon}"
        if foe:
            against = self._members(foe)
            if shared.get("target_weapon") in UNNAMED:
                del shared["target_weapon"]
        elif "target_weapon" in shared:
            against = f"{self.target} who has the {self.name(shared.pop('target_weapon'))}"
        elif self.question.get("target_weapon"):
            against = self.target
        else:
            against = f"{self.target} who {f'has {self.weapon}' if ally else 'is armed alike'}"
        members = [member for side in (ally, foe) if side for member in side.split("; ")]
        is_unarmed = any(", " not in member or ", , " in member for member in members)
        is_unarmed &= shared.get("weapon") not in UNNAMED
        rest = f", with {self.weapon} for those who list none" * is_unarmed
        return f"{opening}, against {against}{rest}"

    def _pair(self, shared: dict[str, Any]) -> str:
        """In a game file, the fighters matter more than their weapons, which may have no names."""
        if has_guns(self.provenance) or {"shooter", "weapon", "target"} - shared.keys():
            return ""
        if self.question.get("target_weapon") and "target_weapon" not in shared:
            return ""
        weapons = shared["weapon"], shared.pop("target_weapon", shared["weapon"])
        first, second = (
            self.whom(who) + f" ({self.name(weapon)})" * (weapon not in UNNAMED)
            for who, weapon in zip((shared.pop("shooter"), shared["target"]), weapons, strict=True)
        )
        worn = self.wearing(shared.get("armour")) * (shared.get("armour") != "none")
        if first == second == "an ordinary fighter" and "shooter_armour" not in shared:
            return f"a duel between ordinary fighters{worn}"
        return f"a duel of {first} against {second}{worn}"

    def _members(self, side: str) -> str:
        parts = (member.partition(", ") for member in side.split("; "))
        geared = ((who, gear.lstrip(", ")) for who, _, gear in parts)
        return series(
            who if gear in ("", DEFAULT_WEAPON) else f"{who} ({self.name(gear)})"
            for who, gear in geared
        )


class Duels(Result):
    study, words_class = "duel", DuelWords
    heading = "Who wins the duel"
    charts = "stacks.wins", "heat.duel_matrix"

    def undecided(self) -> list[str]:
        shares = self.covered.groupby("system", sort=False, observed=True)["p_time_out"].mean()
        return [*shares.index[shares > 0.5]]

    def found(self, words: Words, quantity: Quantity) -> Iterator[str]:
        """How often the shooter's side wins, with the guns named, and whether many are draws."""
        if quantity.column != "p_win":
            yield from super().found(words, quantity)
            return
        rows = self.covered
        if stalled := self.undecided():
            games = words.games(stalled)
            yield f"in {games}, most duels are unfinished when time runs out, and count as draws"
        shooters, duels = self._named(words)
        yield stating(words, rows, quantity, shooters, "wins", f"of {duels}", again=bool(stalled))
        if not stalled and (draws := rows["p_draw"].max()) > MAX_UNTOLD_DRAWS:
            yield f"{'up to ' * (len(rows) > 1)}{whole_percent(draws)} of duels are draws"

    def _named(self, words: Words) -> tuple[str, str]:
        """The shooter's side, and its duels, by their guns where each side has just one."""
        shared, is_alone = words.shared, (self.covered["shooters"] == 1).all()
        shooters = "the shooter" if is_alone else "the shooter's side"
        if not has_guns(words.provenance):
            shooters, names = "the first side", {each[0] for each in self._names("shooter")}
            if is_alone and len(names) == 1 and "average" not in names:
                return words.name(*names), "duels"
        ours = shared.get("weapon")
        is_listed = any(side in shared for side in LISTED_BY.values())
        if is_listed or ours in (None, *UNNAMED) or "target_weapon" in words.varied:
            return shooters, "duels"
        if (theirs := shared.get("target_weapon", ours)) == ours:
            return shooters, f"duels with {words.weapon} on both sides"
        shooters = words.weapon if is_alone else f"the side with {words.weapon}"
        return shooters, f"duels against the {words.name(theirs)}"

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

    def columns(self) -> dict[str, Any]:
        seconds = self.rows("seconds")
        return {
            **self.figures("win", "loss", "draw", "time_out"),
            **self.percentile("median_seconds", seconds, 0.5),
            **self.percentile("p90_seconds", seconds, 0.9),
            **self.figures("seconds", *TOLLS),
        }

    def _names(self, side: str) -> "pd.Series[Any]":
        """By cell, those of the side's members."""

        def members(listed: Any, alike: str, count: Any) -> list[str]:
            if pd.isna(listed):
                return [alike] * (1 if pd.isna(count) else int(count))
            runs = re.findall(r"(?:^|; )(?:(\d+) x )?([^,;]+)", listed)
            return [name for number, name in runs for _ in range(int(number or 1))]

        columns = self.cells.reindex(columns=[LISTED_BY[side], side, f"{side}s"])
        return pd.Series([members(*row) for row in columns.to_numpy()], self.cells.index, object)

    @property
    def _own_columns(self) -> list[str]:
        return own_columns(self, "shooter_1", FATES)

    @property
    def fighters(self) -> pd.DataFrame:
        """Each fighter's chance of ending fled, down or killed, and of dying then or later. In a
        game file, each field of their state as the duel ends has a mean or a chance too."""
        found = (re.fullmatch(r"(shooter|target)_(\d+)_state", each) for each in self.measures)
        names, frames = {side: self._names(side) for side in SIDES}, []
        # With no cell covered, there are columns but no rows.
        for side, place in [each.groups() for each in found if each] or [("shooter", "1")]:
            name = f"{side}_{place}"
            states = self.histogram(f"{name}_state", 4)
            counts = {
                "p_fled": states[:, 1],
                "p_down": states[:, 2:].sum(axis=1),
                "p_killed": states[:, 3],
                "p_dies": self.histogram(f"{name}_dies", 2)[:, 1],
            }
            columns = {k: v for each in counts.items() for k, v in self.share(*each).items()}
            own = own_figures(self, name, self._own_columns)
            columns |= {k: v for k, v in own.items() if k not in columns}
            own = {"fighter": name, "name": names[side].str[int(place) - 1], **columns}
            frame = self.cells[[*self.keys, "trials"]].join(pd.DataFrame(own))
            frames.append(frame[np.nansum(states, axis=1) > 0])
        return by_cell(frames)

    def views(self) -> Views:
        views: Views = {"fighters": self._fighters_view}
        return views | {"state": self._state_view} if self._own_columns else views

    def _state_view(self) -> View:
        about = "Each fighter's state as the duel ends"
        frame, _, shown = state_view(self.fighters, "name", self._own_columns, about)
        return frame, about, {"fighter": [*frame["fighter"]], **shown}

    def _fighters_view(self) -> View:
        frame, left_out = self.fighters, self.cells.dropna(subset="not_covered")
        if len(left_out):
            rows = left_out[[*self.keys, "trials", "not_covered"]].assign(fighter="-")
            parts = [frame, rows] if len(frame) else [rows]
            frame = pd.concat(parts, ignore_index=True).reindex(columns=[*frame, "not_covered"])
        shown = {"fighter": [*frame["fighter"]]}
        if {*frame["name"].dropna()} - {"average"}:
            shown["name"] = [*frame["name"].fillna("")]
        for fate in "fled", "down", *("killed", "dies") * has_deaths(self.provenance):
            shown[fate] = percents(frame, f"p_{fate}")
        if len(left_out):
            shown["not covered"] = [*frame["not_covered"].fillna("")]
        return frame, "Each fighter's fate, in per cent", shown

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame, words = self.frame, Words(self)
        shown = {f"{end}, %": percents(frame, f"p_{end}") for end in ("win", "loss", "draw")}
        shown["median s"] = summaries.percentiles(frame, "median_seconds", "?")
        for toll in TOLLS if has_deaths(self.provenance) else TOLLS[:2]:
            shown[words.term(toll).heading] = summaries.means(frame, f"mean_{toll}")
        side = "shooter's" if has_guns(self.provenance) else "first"
        return f"Duels, from the {side} side", shown

    def chief(self) -> list[str]:
        return ["win", "loss", "draw", "seconds"]

    def notes(self) -> list[str]:
        terms = TERMS(
            tie=TIE() if has_points(self.provenance) else "",
            seconds=self.cells["max_seconds"].max(),
            dying=DYING() if has_deaths(self.provenance) else "",
            how=how_to_show("fighters"),
        )
        usual = "any" if "played" in self.cells else "spread"
        targeting = self.cells.get("targeting", pd.Series(usual, self.cells.index))
        ordered = self.cells[targeting.isin(["spread", "focus"])].filter([*LISTED_BY.values()])
        mixed = any("; " in str(side) for side in ordered.to_numpy().flat)
        return [terms, *([ORDER()] if mixed else []), *super().notes()]
