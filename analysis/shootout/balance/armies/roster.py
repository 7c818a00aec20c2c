"""A question about armies: its units, with their gear, prices and limits, and its record."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from shootout.balance.analysis import NOT_COVERED, Analysis, loaded
from shootout.balance.armies.battles import Battles
from shootout.balance.armoury.listing import MAX_SITUATIONS
from shootout.balance.endings import to_the_end
from shootout.balance.stopping import STOPPED
from shootout.catalogue import Fighter, Spec, checked
from shootout.catalogue.names import as_key
from shootout.errors import InputError
from shootout.game.stated import DEFAULT_WEAPON
from shootout.notes import Level, NoteKind
from shootout.results.finding import Finding
from shootout.results.intervals import Floats
from shootout.spelling import option_text
from shootout.studies.games import all_games
from shootout.studies.question import ask
from shootout.studies.registry import Values, study_named
from shootout.studies.selection import chosen
from shootout.studies.sides import Side, equipped

F = TypeVar("F", bound=Finding)

MAX_UNITS = 60
PRICE_COLUMNS = "price", "points", "cost", "pts"
MONEY = Spec("A price", float, 1e-9, 1e12)
OF_ONE_DUEL = "target", "ally", "foe", "sides", "target_weapon", "shooter_armour"
OF_ARMIES = [each for each in study_named("duel").offered if each.name not in OF_ONE_DUEL]

ONE_POLICY = NoteKind(
    "one_policy",
    Level.METHOD,
    "Good play was learned once, on a sample of armies. The intervals leave out the luck of that.",
)
BY_NAME = NoteKind(
    "by_name",
    Level.WARNING,
    "Plain play takes the first option, and units are lined up by name. So a rule that chooses a "
    "fighter picks on those early in the alphabet.",
)


class Roster:
    """The units, in order of name, and the battles of each system that can play two of them."""

    def __init__(self, name: str, options: Values, trials: int) -> None:
        for key in (key for key in (*OF_ONE_DUEL, "exact") if options.get(key)):
            raise InputError(f"Armies are drawn up for you, and simulated. Drop {key}.")
        catalogue = (options := loaded(options))["catalogue"]
        if not (options.get("shooter") or any(map(catalogue.is_mine, catalogue.fighters))):
            raise InputError(
                "There are no units. Give a sheet of fighters, with their prices, as in "
                f"{option_text('catalogue', 'units.csv')}."
            )
        units = chosen(catalogue, "fighter", options.get("shooter") or "mine")
        units.sort(key=lambda each: each.name)
        if not 2 <= len(units) <= MAX_UNITS:
            raise InputError(
                f"Armies need 2 to {MAX_UNITS} kinds of unit, and there are {len(units):,}. "
                f"Choose them with {option_text('shooter', 'NAME')}."
            )
        question = ask(options | {"shooter": None}, "duel", False, trials=trials)
        everyone = Side(equipped(each, question.catalogue) for each in units)
        axes: dict[str, Any] = {"ally": [everyone], "foe": [everyone], "target_weapon": [None]}
        if "weapon" not in question.given and all_games(question.systems):
            axes["weapon"] = [question.catalogue.weapon(DEFAULT_WEAPON)]
        win = question.study.metrics(question.axes)["win"]
        self.question = to_the_end(replace(question, axes={**question.axes, **axes}), win)
        self.analysis, self.notes = Analysis(name, self.question, win), list[str]()
        self.names = [each.name for each in units]
        if len(self.analysis.cases) > MAX_SITUATIONS * len(question.systems):
            raise InputError(f"There are over {MAX_SITUATIONS} situations. List fewer values.")
        every = [
            Battles([c for c in self.analysis.cases if c.system == system.name], question.run)
            for system in question.systems
        ]
        self.games = [each for each in every if each.units[1:]]
        self.left_out = [*dict.fromkeys(name for each in every for name in each.left_out)]
        if not self.games:
            why = next(iter(every[0].left_out.values()))
            raise InputError(f"No system can play two of these fighters: {why}.")
        for each in (each for each in every if each.left_out):
            self.notes.append(NOT_COVERED(game=each.game, causes=[*each.left_out]))

    def finding(
        self,
        kind: type[F],
        frame: pd.DataFrame,
        notes: Sequence[str],
        arguments: Values,
        details: Mapping[str, pd.DataFrame] = {},
        each: str = "",
    ) -> F:
        analysis, games = self.analysis, self.games
        analysis.evaluations = [
            sample._replace(trials=self.question.run.trials)
            for game in games
            for sample in game.samples.values()
        ]
        analysis.unfinished = {game.system: game.unfinished for game in games}
        notes = [*notes, *self.notes]
        notes += [ONE_POLICY()] * any(game.policy for game in games)
        notes += [BY_NAME()] * any(game.takes_the_first for game in games)
        if (steps := arguments["steps"]) is not None:
            notes.insert(0, STOPPED(steps=steps))
        arguments = {"shooter": self.names, **arguments}
        told: Any = {"interval": "95%", "each": each, "left_out": self.left_out}
        told["unsaid"] = *OF_ONE_DUEL, "study"
        found = analysis.finding(kind, frame, notes, arguments, details, **told)
        for game in games:
            game.coach.record(found.provenance)
        return found


def column_in(battles: Battles, keys: Sequence[str], spec: Spec) -> tuple[str, Floats]:
    """A game's own stat, or else a column of the sheet: its path, and each unit's number or NaN."""
    stats = {as_key(name): name for name in battles.translator.system.specs["fighter"]}
    own = {as_key(name): name for unit in battles.units for name in unit.extra}
    stat = next((stats[key] for key in keys if key in stats), None)
    name = stat or next((own[key] for key in keys if key in own), keys[0])

    def number(unit: Fighter) -> float:
        given = unit.extra.get(name)
        if stat and (held := battles.translator.sheet(unit).stats.get(stat)):
            given = None if held.source == "default" else held.value
        return np.nan if given is None else float(checked(spec, given, f"{unit.name}'s {name}"))

    return f"{battles.system if stat else 'extra'}.{name}", np.array([*map(number, battles.units)])


def prices_in(battles: Battles) -> tuple[str, Floats]:
    """A price of nought is none."""
    path, prices = column_in(battles, PRICE_COLUMNS, replace(MONEY, least=0))
    return path, np.where(prices > 0, prices, np.nan)
