"""A question about a list: its entries, tiers and situations, and who meets whom."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, cast

import numpy as np

from shootout.balance.armoury.arena import Arena, Layers, Pairs, name_of, number_of
from shootout.balance.costs import column_of
from shootout.balance.endings import longest, to_the_end
from shootout.balance.findings import Analysis
from shootout.catalogue import Catalogue, Spec, checked
from shootout.catalogue.names import listed
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.results.tables import key_text
from shootout.results.words.naming import Naming
from shootout.results.words.terms import series
from shootout.studies.case import has_population
from shootout.studies.frames import plain_key
from shootout.studies.parameter import MIRRORS
from shootout.studies.question import Question, ask
from shootout.studies.registry import Values
from shootout.studies.rulesets import systems_for
from shootout.studies.sources import catalogue_for

OF = Spec("What is on the list", str, words=("weapon", "armour", "armor"))
USUAL = {
    "weapon": {"range_m": (2, 10, 30), "armour": ("none", "kevlar vest")},
    "armour": {"range_m": (10,), "weapon": ("9mm Parabellum", "12-gauge 00 buck", "7.62x39mm")},
}
MOST_ENTRIES, MOST_SITUATIONS = 1000, 100
ALL_MEET, OPPONENTS = 60, 40  # in a longer list than the first, each entry meets so many
USUAL_TRIALS, SAMPLED_TRIALS = 2000, 200


def catalogue_of(options: Values) -> Catalogue:
    """Its notes are told once, here."""
    return replace(catalogue_for(options, systems_for(options.get("system"), None)), notes=())


def ask_of_list(options: Values, of: object) -> tuple[Question, str]:
    """Unless it is named, the list is what the user's files hold."""
    catalogue = catalogue_of(options)
    brought = {entry_type for entry_type, _ in catalogue.mine}
    of = of or ("armour" if brought & {"weapon", "armour"} == {"armour"} else "weapon")
    of = str(checked(OF, of, "of")).replace("armor", "armour")
    if MIRRORS[of] in options:
        raise InputError(f"Each {of} meets the others, so {MIRRORS[of]} has no place. Drop it.")
    # Unlike fighters would pull every win rate towards a half, so a named one is on both sides.
    fighter = options.get("shooter", options.get("target"))
    given = {"shooter": fighter, "target": fighter, **options, "catalogue": catalogue, "set": None}
    usual = {of: "mine" if of in brought else "all", "trials": USUAL_TRIALS, "characters": 30}
    question = ask(given, "duel", False, **USUAL[of], **usual)
    if not 2 <= (count := len(question.axes[of])) <= MOST_ENTRIES:
        raise InputError(f"The list has {count:,} {of}s. Give 2 to {MOST_ENTRIES:,}.")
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
        others = {option: values for option, values in question.axes.items() if option != of}
        if np.prod([float(len(values)) for values in others.values()]) > MOST_SITUATIONS:
            raise InputError(f"There are over {MOST_SITUATIONS} situations. List fewer values.")
        self.question, self.of, self.notes = question, of, list[str]()
        self.left_out: list[str] = []  # entries that have no part in some game's verdict
        self.analysis = Analysis(name, question, question.study.metrics(question.axes)["win"])
        self.entries = [each if of == "armour" else (each,) for each in question.axes[of]]
        self.situations = [
            dict(zip(others, each, strict=True)) for each in product(*others.values())
        ]
        self.varied = [option for option, values in others.items() if len(values) > 1]
        self._naming = Naming(cast(Result, self.analysis.grid))
        self.group_by, self.tiers = self._tiers(group_by)
        arenas = [
            Arena(translator, of, question.run, self.entries, self.situations)
            for translator in question.translators()
        ]
        self.arenas = [arena for arena in arenas if len(arena.entries) > 1]
        if not self.arenas:
            why = next((why for arena in arenas for why in arena.left_out.values()), "")
            raise InputError(f"No system can play two of these {of}s: {why}.")
        for arena in arenas:
            if arena not in self.arenas:
                self.notes.append(
                    f"Not covered in {arena.game}: {listed(arena.left_out.values(), 1)}."
                )
            elif arena.left_out:
                self.left_out += arena.left_out
                self.notes.append(
                    f"Left out of {arena.game} as not covered: {listed(arena.left_out)}."
                )

    def _tiers(self, group_by: str | None) -> tuple[str | None, dict[str, str]]:
        """By entry's name. One with no tier is left out."""
        if group_by is None:
            return None, dict.fromkeys(map(name_of, self.entries), "all")
        column, values = column_of(self.entries, group_by)
        both = list(zip(map(name_of, self.entries), values, strict=True))
        if lacking := [name for name, value in both if value is None]:
            if len(lacking) == len(both):
                raise InputError(f"None of these has a {column}. Group by another column.")
            self.left_out += lacking
            self.notes.append(f"Left out for want of a {column}: {listed(lacking)}.")
        return column, {name: key_text(value) for name, value in both if value is not None}

    def fields(self, entries: Sequence[Layers]) -> dict[str, list[int]]:
        """By tier, the places of its entries, where it has two or more."""
        fields: dict[str, list[int]] = {}
        for place, entry in enumerate(entries):
            if (tier := self.tiers.get(name_of(entry))) is not None:
                fields.setdefault(tier, []).append(place)
        if alone := [name_of(entries[own[0]]) for own in fields.values() if len(own) == 1]:
            self.left_out += alone
            self.notes.append(f"Left out, as alone in their {self.group_by}: {listed(alone)}.")
        if len(alone) == len(fields):
            raise InputError(f"No two {self.of}s share a {self.group_by}. Group by another column.")
        return {tier: own for tier, own in fields.items() if len(own) > 1}

    def label(self, situation: Values) -> str:
        only = next(option for option in ("range_m", *USUAL) if option in situation)
        keys = {option: plain_key(situation[option]) for option in self.varied or [only]}
        return self._naming.label(keys)

    def setting(self) -> str:
        """The situations, in words."""
        said, known = [], self.question.options
        for option, values in self.question.axes.items():
            usual = option != "range_m" and values in ([None], [known[option].default])
            usual |= option == "max_seconds" and values == [longest(option)]
            if (
                option != self.of
                and not usual
                and values != [self.question.catalogue.fighter("average")]
            ):
                phrases = (self._naming.phrase(option, plain_key(value)) for value in values)
                said.append(series(phrases, "or"))
        return "; ".join(said)

    def cautions(self) -> Iterator[str]:
        weapons, axes = self.question.axes["weapon"], self.question.axes
        if self.of == "armour" and "weapon" not in self.question.given:
            weapons = []
        if max(axes.get("burst", [1])) == 1 and any(each.rate_of_fire for each in weapons):
            yield "Left out: rates of fire, as all fire single shots. The option burst counts them."
        if has_population(axes):
            yield "The intervals leave out that all the duels share the same few characters."
        if any(arena.forfeits for arena in self.arenas):
            yield "A weapon that cannot reach so far loses that duel. If neither can, it is a draw."

    def finding(self, headline: str, *tables: Any, notes: Sequence[str], **rest: Any) -> Finding:
        """As `Analysis.finding`, with `arguments`, `details` and what is told by keyword."""
        analysis, (frame, shown) = self.analysis, tables
        analysis.evaluations = [each for arena in self.arenas for each in arena.samples.values()]
        analysis.unfinished = {a.system: a.unfinished for a in self.arenas if a.unfinished}
        said = [*notes, *dict.fromkeys(self.notes), *self.cautions()]
        arguments = {"of": self.of, **rest.pop("arguments")}
        found = analysis.finding(
            *(headline, frame, shown, said, arguments, rest.pop("details")),
            interval="95%",
            each="duels for each pair in each situation",
            situations=self.setting(),
            left_out=[*dict.fromkeys(self.left_out)],
            **rest,
        )
        del found.provenance["question"]["study"]
        return found
