"""The study `duel`: two sides fight it out. Who wins, how soon, and at what cost?"""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any, cast

import numpy as np
import pandas as pd

from shootout.catalogue import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scenario
from shootout.combat.account import Participant
from shootout.combat.arming import Arming, Member
from shootout.combat.casting import cast_job
from shootout.combat.duel import DUEL, FATES, fighter_names
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.game.stated import DEFAULT_WEAPON, UNNAMED
from shootout.notes import Level, NoteKind
from shootout.options import DUELS, ENCOUNTER_RULINGS, PLAYING
from shootout.results import summaries
from shootout.results.grid import LISTED_BY
from shootout.results.members import View, by_cell, own_columns, own_figures, state_view
from shootout.results.metric import BEATS, Metric, by_name
from shootout.results.provenance import has_deaths, has_guns, has_points
from shootout.results.result import Result
from shootout.results.tables import percents
from shootout.results.words import Quantity, Words
from shootout.results.words.comparing import stating
from shootout.results.words.terms import DROP, Term, capital, series, whole_percent
from shootout.spelling import how_to_show
from shootout.studies.aftermath import care_in, care_rules, care_ticks
from shootout.studies.answer import run_study
from shootout.studies.case import caveat_column
from shootout.studies.fight import COLUMNS, clock_columns
from shootout.studies.play import Play
from shootout.studies.populations import TARGETS, Draw
from shootout.studies.registry import Axes, PlannedCase, StudySpec, Values
from shootout.studies.sides import Combatant, Side, sizes
from shootout.studies.signatures import command
from shootout.studies.telling import Ending, Rosters, told_apart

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
Armed = tuple[Fighter, Weapon, tuple[Armour, ...]]
DRAW = int(ENCOUNTER_RULINGS["draw_actions"])
WHO = "target_weapon", "shooter_armour", "sides", "ally", "foe"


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
    charts = "wins.wins", "heat.duel_matrix"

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

    def views(self) -> dict[str, Any]:
        def state() -> View:
            about = "Each fighter's state as the duel ends"
            frame, _, shown = state_view(self.fighters, "name", self._own_columns, about)
            return frame, about, {"fighter": [*frame["fighter"]], **shown}

        def fighters() -> View:
            frame, left_out = self.fighters, self.cells.dropna(subset="not_covered")
            if len(left_out):
                rows = left_out[[*self.keys, "trials", "not_covered"]].assign(fighter="-")
                parts = [frame, rows] if len(frame) else [rows]
                frame = pd.concat(parts, ignore_index=True).reindex(columns=[*frame, "not_covered"])
            told = "fled", "down", *("killed", "dies") * has_deaths(self.provenance)
            fates = {fate: percents(frame, f"p_{fate}") for fate in told}
            if {*frame["name"].dropna()} - {"average"}:
                fates = {"name": [*frame["name"].fillna("")], **fates}
            if len(left_out):
                fates["not covered"] = list(frame["not_covered"].fillna(""))
            return (
                frame,
                "Each fighter's fate, in per cent",
                {"fighter": list(frame["fighter"]), **fates},
            )

        return {"fighters": fighters} | ({"state": state} if self._own_columns else {})

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame, words = self.frame, Words(self)
        side = "shooter's" if has_guns(self.provenance) else "first"
        return f"Duels, from the {side} side", {
            **{
                f"{result}, %": percents(frame, f"p_{result}") for result in ("win", "loss", "draw")
            },
            "median s": summaries.percentiles(frame, "median_seconds", "?"),
            **{
                words.term(toll).heading: summaries.means(frame, f"mean_{toll}")
                for toll in TOLLS
                if has_deaths(self.provenance) or "deaths" not in toll
            },
        }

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


def plan(
    translator: Translator,
    scenario: Scenario,
    *,
    targeting: str | None,
    holstered: str | None,
    cover_nearby: bool | None,
    morale: bool,
    surprise: str,
    care: str,
    delay_s: float,
    max_seconds: float,
    **rest: Any,
) -> PlannedCase:
    if scenario.scene.dodge:
        raise InputError("A fighter who dodges does not attack, so a duel has no dodge. Drop it.")
    shooters, targets = line_up(scenario, **{name: rest[name] for name in WHO})
    scene, near = scenario.scene, scenario.scene._replace(range_m=0)
    play = Play.of(rest, translator.system)

    def members(armed: list[Armed], side: int) -> list[Member]:
        return [
            Member(
                fighter,
                worn,
                (gun,),
                scene if side else near,
                targeting or play.targeting(side, "spread"),
                surprised=surprise == SIDES[1 - side],
                freedom=play.freedom(side, scenario.stated),
                holstered=holstered in (SIDES[side], "both"),
                cover_near=bool(cover_nearby),
            )
            for fighter, gun, worn in armed
        ]

    party, foes = members(shooters, 0), members(targets, 1)
    translator = translator.suited_to(*uses([*party, *foes]))
    clock, care = translator.clock, care_in(translator, care)
    arming = Arming(translator, ceil(max_seconds / clock.tick_s))
    morale = morale and translator.system.hooks.holds is not None
    waiting = care_ticks(care, delay_s, clock.tick_s)
    fight = arming.fight(party, foes, morale=morale, care=care, care_ticks=waiting, draw=DRAW)
    course = {"round_ticks": clock.ticks, "rolls_stats": rest["rolled"], **play.course([fight])}
    job = cast_job(translator.system, DUEL, [fight], **course)
    house_rules = (*fighting_rules(arming, morale, surprise != "none"), *care_rules(care))
    columns = {"shooters": len(party), "targets": len(foes)} | clock_columns(translator, job)
    return PlannedCase(job, house_rules, columns | caveat_column(arming.caveats))


def uses(everyone: Sequence[Member]) -> Iterator[Scenario]:
    """Each fighter with each of their weapons, to see which rules they need."""
    for each in dict.fromkeys(everyone):
        for weapon in filter(None, (*each.weapons, each.wounded_by)):
            yield Scenario(weapon, each.armour, each.fighter, each.fighter, each.scene)


def fighting_rules(arming: Arming, morale: bool, surprise: bool) -> tuple[str, ...]:
    """The house rules that two sides lean on."""
    return *arming.house_rules, *["morale"] * morale, *["surprise"] * surprise


def line_up(
    scenario: Scenario,
    target_weapon: Weapon | None,
    shooter_armour: tuple[Armour, ...] | None,
    sides: str,
    ally: Side | None,
    foe: Side | None,
) -> tuple[list[Armed], list[Armed]]:
    shooters, targets = sizes(sides)
    if (ally and shooters != len(ally)) or (foe and targets != len(foe)):
        raise InputError(f"sides is {sides}, but ally or foe lists another number. Drop sides.")
    weapon, armour = scenario.weapon, scenario.armour
    allies = ally or [Combatant(scenario.shooter)] * shooters
    foes = foe or [Combatant(scenario.target)] * targets
    return (
        [(a.fighter, a.weapon or weapon, a.armour or shooter_armour or armour) for a in allies],
        [(f.fighter, f.weapon or target_weapon or weapon, f.armour or armour) for f in foes],
    )


def true_sides(axes: Axes) -> Axes:
    """A side that is listed has as many as it lists."""
    (ally,), (foe,) = axes["ally"], axes["foe"]

    def size(stated: int, listed: Side | None) -> int:
        return len(listed) if listed and stated == 1 else stated

    each = (f"{size(a, ally)}v{size(b, foe)}" for a, b in map(sizes, axes["sides"]))
    return {"sides": list(dict.fromkeys(each))}


def both_sides(draw: Draw, scenario: Scenario, own: Values) -> tuple[Scenario, Values]:
    """Each member of a side is drawn apart."""
    allies, foes = line_up(scenario, **{name: own[name] for name in WHO})

    def drawn(members: list[Armed], first: int) -> Side:
        positions = enumerate(members, first)
        return Side(Combatant(draw(each[0], position), *each[1:]) for position, each in positions)

    return scenario, {**own, "ally": drawn(allies, 0), "foe": drawn(foes, TARGETS)}


def rosters(scenario: Scenario, own: Values) -> Rosters:
    sides = line_up(scenario, **{name: own[name] for name in WHO})
    ours, theirs = ([Participant(f.name, f, (w,), worn) for f, w, worn in side] for side in sides)
    return [told_apart(ours, theirs)]


def ending(trial: Ending) -> str:
    measures, party = trial.measures, trial.job.plan.fights[0].party
    result, places = measures["result"], fighter_names(party, len(trial.names))
    side = trial.names[:party] if result == "win" else trial.names[party:]
    wins = f"{side[0]}'s side wins" if side[1:] else f"{side[0]} wins"
    draws = {"both down": "both sides fall", "time out": "time runs out", "tie": "it is a tie"}
    said = [f"{draws.get(result, wins)}{' on points' * trial.is_on_points}, after {trial.seconds}"]
    fates: dict[str, list[str]] = {}
    for name, place in zip(trial.names, places, strict=True):
        state = measures[f"{place}_state"]
        is_dying = measures[f"{place}_dies"] == "yes" and state != "dead"
        fates.setdefault("died later" if is_dying else state, []).append(name)
    said += (f"{capital(fate)}: {series(who)}" for fate, who in fates.items() if fate != "standing")
    return ". ".join(said)


STUDY = StudySpec(
    Duels,
    plan,
    "win",
    {"shooters": int, "targets": int, **COLUMNS},
    {"trials": 100_000, "weapon": "9mm Parabellum", "armour": "none"},
    takes=(*DUELS, *PLAYING, "care", "delay_s", "max_seconds", "rolled"),
    refuses=("dodge",),
    headline=("result",),
    cast=both_sides,
    implied=true_sides,
    rosters=rosters,
    ending=ending,
)


@command(Duels, shared=STUDY.offered, explorer="A duel: both sides shoot")
def duel(**options: Any) -> Duels:
    """Both sides act, one to twenty a side.

    It gives win, loss and draw for the shooter's side, with length and casualties.
    `weapon` is the shooter's and `armour` the target's; unstated, the other side's is the same.
    For mixed squads, `ally` and `foe` list the members of each side: "2 x soldier, M14, NIJ III".
    A fighter whose row has a Weapon or an Armour column has that gear, unless other gear is stated.
    The starting range, stance and other circumstances hold for both sides alike.
    Both sides play well, unless `play` says otherwise.

    Example:
        >>> duel(weapon="Uzi", target_weapon="9mm", sides=["1v1", "1v2"]).frame
    """
    return cast(Duels, run_study("duel", options))
