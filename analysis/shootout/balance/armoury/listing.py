"""A question about a list: its entries, tiers and situations, and who meets whom."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from shootout.balance.analysis import (
    FOR_WANT_OF,
    NOT_COVERED,
    Analysis,
    loaded,
    role_of,
)
from shootout.balance.armoury.arena import SEATS, Arena, Layers, Pairs, name_of, number_of
from shootout.balance.armoury.finding import ListFinding
from shootout.balance.costs import tiers_of
from shootout.balance.endings import longest, to_the_end
from shootout.balance.fighters import gear_in_words, of_fighters, usual_list, with_gear
from shootout.catalogue import Spec, checked
from shootout.errors import InputError
from shootout.notes import Level, NoteKind
from shootout.options import ONE, option
from shootout.results.words.terms import series
from shootout.studies.case import has_population
from shootout.studies.frames import plain_key
from shootout.studies.parameter import MIRRORS
from shootout.studies.question import Question, ask
from shootout.studies.registry import Values, study_named

F = TypeVar("F", bound=ListFinding)

KINDS = Spec("What is on the list", str, words=tuple(SEATS))
USUAL: dict[str, Values] = {
    "weapon": {"range_m": (2, 10, 30), "armour": ("none", "kevlar vest")},
    "armour": {"range_m": (10,), "weapon": ("9mm Parabellum", "12-gauge 00 buck", "7.62x39mm")},
    "fighter": {"range_m": (2, 10, 30)},
}
MAX_ENTRIES, MAX_SITUATIONS = 1000, 100
ALL_MEET, OPPONENTS = 60, 40  # in a longer list than the first, each entry meets so many
USUAL_TRIALS, SAMPLED_TRIALS = 2000, 200

OF = option("of", None, "What is on the list: weapon, armour or fighter. Default: what your files "
            "hold.", form="text", **ONE)  # fmt: skip
OF_DUELS = study_named("duel").offered

NO_TWO = NoteKind("no_two", Level.WARNING, "Not covered in {game}: {cause}.")
ALONE = NoteKind("alone", Level.WARNING, "Left out, as alone in their {column}: {names}.")
SINGLE_SHOTS = NoteKind(
    "single_shots",
    Level.WARNING,
    "Everyone fires single shots here, so rates of fire count for nothing. To count them, give "
    "the option burst.",
)
SAME_CHARACTERS = NoteKind(
    "same_characters",
    Level.WARNING,
    "The intervals leave out that all the duels share the same few characters.",
)
FORFEITS = NoteKind(
    "forfeits",
    Level.DECISIVE,
    "A weapon that cannot reach so far loses that duel. If neither can, it is a draw.",
)
UNTRAINED = NoteKind(
    "untrained",
    Level.METHOD,
    "In {games}, play is estimated: fighters take the option that is reckoned to be worth most, "
    "with no training.",
)
COMMON_POLICY = NoteKind(
    "common_policy",
    Level.METHOD,
    "In {games}, good play was learned once for the whole list. The option training learns it for "
    "each pair, which is slower.",
)


def ask_of_list(options: Values, of: object) -> tuple[Question, str]:
    """Unless it is named, the list is what the user's files hold."""
    given = loaded(options)
    brought = {entry_type for entry_type, _ in given["catalogue"].mine}
    of = str(checked(KINDS, of or usual_list(given), "of"))
    usual: dict[str, Any] = {**USUAL[of], "trials": USUAL_TRIALS, "characters": 30}
    for name in ("target", *MIRRORS.values(), "ally", "foe") if of == "fighter" else [MIRRORS[of]]:
        if options.get(name) not in (None, ["average"]):  # as a saved question has it
            raise InputError(f"Each {of} meets the others, so {name} has no place. Drop it.")
    if of == "fighter":
        question = with_gear(ask(of_fighters(given), "duel", False, **usual))
    else:
        # Unlike fighters would pull every win rate towards a half, so a named one is on both sides.
        fighter = options.get("shooter", options.get("target"))
        usual[of] = "mine" if of in brought else "all"
        question = ask({"shooter": fighter, "target": fighter, **given}, "duel", False, **usual)
    if not 2 <= (count := len(question.axes[role_of(of)])) <= MAX_ENTRIES:
        raise InputError(f"The list has {count:,} {of}s. Give 2 to {MAX_ENTRIES:,}.")
    if count > ALL_MEET and "trials" not in options:
        question = replace(question, run=question.run._replace(trials=SAMPLED_TRIALS))
    return to_the_end(question, question.study.metrics(question.axes)["win"]), of


def pairings(names: Sequence[str], seed: int) -> Pairs:
    """Everyone meets everyone. In a long list, each meets their neighbours in a shuffled ring."""
    if (size := len(names)) <= ALL_MEET:
        return ~np.eye(size, dtype=bool)
    place = np.argsort(np.argsort([number_of(seed, name) for name in names]))
    apart = np.abs(place[:, None] - place)
    return np.asarray((apart > 0) & (np.minimum(apart, size - apart) <= OPPONENTS // 2))


class Armoury:
    """A question about a list, with an arena for each system that can play two of its entries."""

    def __init__(self, name: str, question: Question, of: str, group_by: str | None = None) -> None:
        others = {key: values for key, values in question.axes.items() if key != role_of(of)}
        if np.prod([float(len(values)) for values in others.values()]) > MAX_SITUATIONS:
            raise InputError(f"There are over {MAX_SITUATIONS} situations. List fewer values.")
        self.question, self.of, self.notes = question, of, list[str]()
        self.left_out: list[str] = []  # entries that have no part in some game's verdict
        self.analysis = Analysis(name, question, question.study.metrics(question.axes)["win"])
        self.entries = [each if of == "armour" else (each,) for each in question.axes[role_of(of)]]
        self.situations = [
            dict(zip(others, each, strict=True)) for each in product(*others.values())
        ]
        self.varied = [key for key, values in others.items() if len(values) > 1]
        self.group_by, tiers = tiers_of(self.entries, group_by)
        both = [*zip(map(name_of, self.entries), tiers, strict=True)]
        self.tiers: dict[str, str] = {name: tier for name, tier in both if tier is not None}
        if lacking := [name for name, tier in both if tier is None]:
            self.leave_out(lacking, FOR_WANT_OF(column=self.group_by, names=lacking))
        arenas = [
            Arena(translator, of, question, self.entries, self.situations)
            for translator in question.translators()
        ]
        self.arenas = [arena for arena in arenas if len(arena.entries) > 1]
        if not self.arenas:
            why = next((why for arena in arenas for why in arena.left_out.values()), "")
            raise InputError(f"No system can play two of these {of}s: {why}.")
        for arena in arenas:
            if arena not in self.arenas:
                cause = next(iter(arena.left_out.values()))
                self.notes.append(NO_TWO(game=arena.game, cause=cause))
            elif arena.left_out:
                names = [*arena.left_out]
                self.leave_out(names, NOT_COVERED(game=arena.game, causes=names))

    def leave_out(self, names: Sequence[str], note: str) -> None:
        self.left_out += names
        self.notes.append(note)

    def fields(self, entries: Sequence[Layers]) -> dict[str, list[int]]:
        """By tier, the places of its entries, where it has two or more."""
        fields: dict[str, list[int]] = {}
        for place, entry in enumerate(entries):
            if (tier := self.tiers.get(name_of(entry))) is not None:
                fields.setdefault(tier, []).append(place)
        if alone := [name_of(entries[own[0]]) for own in fields.values() if len(own) == 1]:
            self.leave_out(alone, ALONE(column=self.group_by, names=alone))
        if len(alone) == len(fields):
            raise InputError(f"No two {self.of}s share a {self.group_by}. Group by another column.")
        return {tier: own for tier, own in fields.items() if len(own) > 1}

    def label(self, situation: Values) -> str:
        if self.of == "fighter" and not self.varied and "range_m" not in situation:
            return "every duel"
        only = next(key for key in ("range_m", *USUAL) if key in situation)
        keys = {key: plain_key(situation[key]) for key in self.varied or [only]}
        return self.analysis.naming.label(keys)

    def setting(self) -> str:
        """The situations, in words."""
        said, known, unsaid = [], self.question.options, [role_of(self.of)]
        if self.of == "fighter":
            said, unsaid = [gear_in_words(self.analysis)], [*unsaid, "weapon", "armour"]
        for key, values in self.question.axes.items():
            usual = key != "range_m" and values in ([None], [known[key].default])
            usual |= key == "max_seconds" and values == [longest(key)]
            usual |= values == [self.question.catalogue.fighter("average")]
            if not (usual or key in unsaid):
                phrases = (self.analysis.naming.phrase(key, plain_key(value)) for value in values)
                said.append(series(phrases, "or"))
        return "; ".join(said)

    def _cautions(self) -> Iterator[str]:
        axes, played = self.question.axes, self.analysis.evaluations
        choose = {e.plan.system for e in played if e.plan.job and any(e.plan.job.plan.players)}
        weapons = axes["weapon"] * (self.of == "weapon" or "weapon" in self.question.given)
        is_single = axes.get("burst", [None] if choose else [1]) == [1]
        if is_single and any(each.rate_of_fire for each in weapons):
            yield SINGLE_SHOTS()
        if has_population(axes):
            yield SAME_CHARACTERS()
        if any(arena.forfeits for arena in self.arenas):
            yield FORFEITS()
        good = {e.plan.system for e in played if e.plan.job and any(e.plan.job.good_sides)}
        if games := [a.game for a in self.arenas if a.is_untrained and a.system in good]:
            yield UNTRAINED(games=games)
        if games := [arena.game for arena in self.arenas if arena.played and arena.policy]:
            yield COMMON_POLICY(games=games)

    def finding(
        self,
        kind: type[F],
        frame: pd.DataFrame,
        notes: Sequence[str],
        arguments: Values,
        details: Mapping[str, pd.DataFrame] = {},
        ours: Sequence[str] = (),
    ) -> F:
        analysis = self.analysis
        analysis.evaluations = [each for arena in self.arenas for each in arena.samples.values()]
        analysis.unfinished = {a.system: a.unfinished for a in self.arenas if a.unfinished}
        return analysis.finding(
            kind,
            frame,
            [*notes, *dict.fromkeys(self.notes), *self._cautions()],
            {"of": self.of, **arguments},
            details,
            interval="95%",
            each="duels for each pair in each situation",
            ours=ours,
            unsaid=["study"],
            situations=self.setting(),
            left_out=[*dict.fromkeys(self.left_out)],
        )
