"""What a result calls its games, entries and match-ups, and the sentence for what was asked."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

import pandas as pd

from shootout import registry
from shootout.game.stated import DEFAULT_WEAPON
from shootout.notes import listed
from shootout.options import OPTIONS, Option
from shootout.results.answer import Answer
from shootout.results.grid import LISTED_BY, Grid
from shootout.results.provenance import has_guns, has_range, reason_code, situation_of
from shootout.results.tables import key_text, printable
from shootout.results.words.terms import (
    GAPS,
    NO_RULE,
    PHRASES,
    TOO_BIG,
    Gap,
    Term,
    plain,
    series,
    stat_name,
    term,
)

COUNTABLE = r"(?i)(vest|helmet|suit|jacket|coat|shield)$"
POPULATION = r"(rolled|point buy)\b"
HEADINGS = {
    "system": "game",
    "range_m": "range (m)",
    "given_hit": "per hit",
    "match_up": "match-up",
}


class Naming:
    """`labels` are the author's own names for games, entries or whole labels.

    It speaks of an attack on a passive target. A study of something else has a subclass.
    """

    terms: ClassVar[Mapping[str, Term]] = {}  # for measures that mean something else in the study
    always_said: ClassVar[tuple[str, ...]] = ()  # keys that are told even at their defaults
    is_passive: ClassVar[bool] = True  # the target never acts

    def __init__(self, answer: Answer, labels: Mapping[str, str] | None = None) -> None:
        self.answer, self.labels = answer, dict(labels or {})
        self.provenance = answer.provenance
        self.question, self.study = self.provenance["question"], answer.base_study

    @cached_property
    def options(self) -> dict[str, Option]:
        """With any that the study adds to the table."""
        shared = registry.command(self.study).shared if self.study in registry.STUDIES else ()
        return OPTIONS | {each.name: each for each in shared}

    def term(self, measure: str) -> Term:
        return self.terms.get(measure) or term(measure, self.question.get("out_after_s"))

    def own(self, label: str) -> str:
        return printable(self.labels.get(label, label))

    def game(self, system: object) -> str:
        title = self.provenance["systems"][str(system)]["title"]
        return printable(self.labels.get(str(system), self.labels.get(title, title)))

    def games(self, systems: Sequence[str]) -> str:
        return series(map(self.game, systems))

    @cached_property
    def systems(self) -> list[str]:
        """Those that have rows, in the order in which they were asked for."""
        held = set(self.answer.frame.get("system", ())) or self.provenance["systems"]
        return [name for name in self.provenance["systems"] if name in held]

    @property
    def left_out(self) -> str:
        """A sentence on the entries that were asked about, and have no part in a verdict."""
        told: Any = self.provenance.get("told", {})
        names = listed(map(self.name, told.get("left_out", ())), 3)
        return f" Left out{' of one game or more' * bool(self.systems[1:])}: {names}." * bool(names)

    @cached_property
    def gaps(self) -> "pd.Series[Any]":
        """For each row that has no figure, why."""
        whys = self._rows.get("not_covered", pd.Series()).dropna().astype(object)
        return whys.map({why: self.gap(why) for why in whys.unique()})

    def gap(self, not_covered: str) -> Gap:
        return GAPS.get(reason_code(self.provenance, not_covered) or "", NO_RULE)

    def why_not(self, systems: Sequence[object]) -> str:
        """Why these games lack figures. It follows "since"."""
        theirs = self.gaps[self._rows.loc[self.gaps.index, "system"].isin(systems)]
        return series(dict.fromkeys(why.long for why in theirs), "or") or NO_RULE.long

    @property
    def unsolved(self) -> str:
        """A sentence that names the cases which exact odds leave out."""
        places = [place for place, why in self.gaps.items() if why == TOO_BIG]
        cases = (
            f"{self.label({key: row[key] for key in self.varied})} in {self.game(row['system'])}"
            for row in self._rows.loc[places].to_dict("records")
        )
        named = listed((each.removeprefix(" in ") for each in cases), 3, "; ")
        return f"Too big to solve exactly, and so left out: {named}." * bool(named)

    def name(self, entry: object) -> str:
        """As it was asked for: an AK-47 is not shown as its cartridge."""
        called = self.provenance.get("called", {})
        whole, known = str(entry), self._entries | self.labels.keys()
        parts = [whole] if whole in known else re.split(r"( \+ |; |, )", whole)  # layers, or a side
        return "".join(self.own(p if p in self.labels else called.get(p, p)) for p in parts)

    @cached_property
    def note_labels(self) -> dict[str, str]:
        """For a note's arguments: the author's names, and those that entries were asked for by."""
        games = {about["title"]: self.game(s) for s, about in self.provenance["systems"].items()}
        return games | {entry: self.name(entry) for entry in self._entries}

    def phrase(self, key: str, value: Any) -> str:
        """One key of a case, as it would follow a comma."""
        value = key_text(value) if isinstance(value, dict) else None if pd.isna(value) else value
        if key in ("armour", "shooter_armour"):
            worn = "no armour" if value == "none" and value not in self.labels else self.name(value)
            return worn if key == "armour" else f"shooter in {worn}"
        if key in ("weapon", "fighter", "target"):
            return self.person(value) if key == "target" else self.name(value)
        if key == "shooter":
            does = "shot" if has_guns(self.provenance) else "attacked"
            return f"{does if self.is_passive else 'fought'} by {self.whom(value)}"
        if key == "system":
            return self.game(value)
        text = (
            self.name(value) if key in OPTIONS and OPTIONS[key].form != "value" else key_text(value)
        )
        if key == "sides":
            text = text.replace("v", " against ").replace("N", "any number")
        elif key == "hit_chance" and value is not None:
            text = f"{100 * value:.3g}%"
        elif (key, value) == ("location", "groin") and "vitals" in map(self.region, self.systems):
            text = "vitals"
        says = PHRASES.get("after" if key == "aftermath_of" else key)
        if key in situation_of(self.provenance) and text in ("yes", "no"):
            return f"{'not ' * (text == 'no')}{self.parameter(key)}"
        if says is None:
            return f"{self.parameter(key)} {text}"
        return says.get(value, says.get(..., "{}")).format(text)

    def person(self, name: str) -> str:
        if name == "average" and name not in self.labels:
            return "average person" if has_guns(self.provenance) else "ordinary fighter"
        drawn = re.match(POPULATION, name) and name not in self._entries
        return (
            f"characters {self.own(name)}".replace("characters rolled", "rolled characters")
            if drawn
            else self.name(name)
        )

    def region(self, system: str, region: str = "groin") -> str:
        """What the system's own book calls it."""
        return "vitals" if (self._parent(system), region) == ("asmrb", "groin") else region

    def stat(self, system: str, stat: str) -> str:
        return stat_name(self._parent(system), stat)

    def _parent(self, system: str) -> str:
        about = self.provenance["systems"].get(system)
        variant = (about and about.get("variant")) or {}
        return str(variant.get("parent", system))

    def parameter(self, path: str) -> str:
        """For armour.leadchrome.av, "armour's Armour Value"."""
        *owners, key = path.split(".")
        if owners == ["sides"] or path == "gang":
            return f"number of {key if owners else 'foes'}"
        system = owners.pop() if owners and owners[-1] in self.provenance["systems"] else ""
        name = HEADINGS.get(key, plain(key))
        if owner := ".".join(owners):
            owner = self.name(owner) if owner in self._entries else plain(owner)
            name = f"{owner}'s {stat_name(system, key) if system else name}"
        # Two games may have a stat of one name.
        return f"{name} ({self.game(system)})" if system and len(self.systems) > 1 else name

    def label(self, keys: Mapping[Any, Any]) -> str:
        """A match-up. A key of one system's stat or switch is empty in the others' rows."""
        stated = ((k, v) for k, v in keys.items() if "." not in k or pd.notna(v))
        return self.own(", ".join(self.phrase(*each) for each in stated))

    @cached_property
    def varied(self) -> list[str]:
        """The keys, other than the system, that tell its rows apart."""
        if isinstance(self.answer, Grid):
            return self.answer.varied
        frame = self.answer.frame
        options = *self.options, "aftermath_of", *situation_of(self.provenance)
        keys = (k for k in frame if k in options and k not in ("system", "trials"))
        figures = ("after",) if "before" in frame else ()
        return [str(k) for k in keys if k not in figures and frame[k].nunique(dropna=False) > 1]

    @cached_property
    def shared(self) -> dict[str, Any]:
        """The options that have one value in every case."""
        if isinstance(answer := self.answer, Grid):
            keys = [key for key in answer.keys if key not in ("system", *self.varied)]
            held = {key: answer.cells[key].dropna() for key in keys}
            return {key: values.iloc[0] for key, values in held.items() if len(values)}
        question, varied = self.question, (self.question.get("change"), self.question.get("vary"))
        scene = [
            n
            for n, option in self.options.items()
            if option.many and option.form not in ("system", "settings") and not option.is_one_list
        ]
        scene += situation_of(self.provenance)
        values = {name: question.get(name) for name in scene if name not in varied}
        for side in LISTED_BY.values():  # a finding's question has each member apart
            members = Counter(", ".join(filter(None, member)) for member in values.get(side) or ())
            values[side] = (
                "; ".join(f"{n} x {m}" if n > 1 else m for m, n in members.items()) or None
            )
        one = {n: v[0] if isinstance(v, list) and len(v) == 1 else v for n, v in values.items()}
        return {name: value for name, value in one.items() if not isinstance(value, list | None)}

    @property
    def trial(self) -> str:
        """What one trial is, in a word."""
        return "attack"

    def match_up(self) -> str:
        """Who and what, with only those circumstances that matter."""
        shared = dict(self.shared)
        return ", ".join([self.who(shared), *self._circumstances(shared), *self._changes()])

    def who(self, shared: dict[str, Any]) -> str:
        """The start of `match_up`. It takes from `shared` what needs no more saying."""
        attacks, by = (
            ("attacks", "with") if self.trial == "fight" else (f"one {self.trial}", "from")
        )
        if shared.get("weapon") == DEFAULT_WEAPON and not self.question.get("then"):
            return f"{attacks} on {self.target}"
        return f"{attacks} {by} {self.weapon} on {self.target}"

    @property
    def weapon(self) -> str:
        each = "either" if self.question.get("change") == "weapon" else "each"
        first = self.shared.get("weapon")
        named = "the shooter's own weapons" if first == "own" else f"the {self.name(first)}"
        then = series(f"the {self.name(name)}" for name in self.question.get("then") or ())
        return (named if first else f"{each} weapon") + f", and then {then}," * bool(then)

    @property
    def target(self) -> str:
        return self.whom(self.shared.get("target")) + self.wearing(self.shared.get("armour"))

    @property
    def is_at_range(self) -> bool:
        """Is there one range, which decides whether an attack hits?"""
        return self.trial != "hit" and not self.shared.get("given_hit")

    def _circumstances(self, shared: Mapping[str, Any]) -> list[str]:
        rolls = self.is_at_range
        unsaid = ["weapon", "target", "armour", "after", *LISTED_BY.values()]
        unsaid += [role for role, side in LISTED_BY.items() if side in shared]
        unsaid += ["sides"] if {"ally", "foe"} <= shared.keys() else []
        unsaid += ["given_hit"] if self.trial == "hit" else []
        unsaid += ["play"] if shared.get("play") == "plain" else []  # as the source line says
        unsaid += [] if "stance" in self.question else ["stance"]
        if not has_range(self.provenance):
            rolls, unsaid = False, [*unsaid, "range_m"]
        said = {"range_m": OPTIONS["range_m"].default} if rolls and not self._has("range_m") else {}
        for key, value in shared.items():
            usual = key in self.options and value == self.options[key].default
            usual |= key in ("max_seconds", "max_attacks") and value == OPTIONS[key].spec.most
            always = (key == "range_m" and rolls) or key in self.always_said
            always |= key == "stance" and "played" in self._rows  # it was not left to a player
            if key not in unsaid and (always or not usual):
                said[key] = value
        phrases = {key: self.phrase(key, value) for key, value in said.items()}
        blades, only = self._melee()
        if only:
            whatever = " whatever the range" * self._has("range_m")
            return [*(phrases | {"range_m": f"at arm's length{whatever}"}).values()]
        ranged = blades and ("range_m" in said or "range_m" in self.varied)
        return [*phrases.values(), *[f"but at arm's length with the {blades}"] * bool(ranged)]

    def _melee(self) -> tuple[str, bool]:
        """The weapons that strike from within reach at any range, and whether all do. In a duel
        they must close in first, and a game file has its own rules for range."""
        if not self.is_passive or not has_guns(self.provenance):
            return "", False
        asked = {*self._rows.get("weapon", self.question.get("weapon", ()))}
        kinds = {e["name"]: e["kind"] for e in self.provenance["entries"] if e["type"] == "weapon"}
        blades = [name for name, kind in kinds.items() if kind == "melee" and name in asked]
        return listed(map(self.name, blades), 3), 0 < len(blades) == len(asked)

    def _changes(self) -> list[str]:
        told = [f"with {self.setting(*each)}" for each in self.provenance["settings"]]
        for name, verb in (("pin", "pinned"), ("ban", "banned")):
            limits = self.question.get(name) or ()
            limits = [limits] if isinstance(limits, str) else [each for each in limits if each]
            told += [f"with {' and '.join(map(str, limits))} {verb}"] * bool(limits)
        by_formula = self.question.get("stats") == "formula"
        return [*told, "with stats from each book's formula"] if by_formula else told

    def setting(self, entry: str, path: str, value: object) -> str:
        system, _, key = path.rpartition(".")
        stat = stat_name(system, key) if system else plain(key)
        return f"{self.the(entry)}'s {stat} set to {value}"

    def changed_rules(self) -> list[str]:
        return [
            f"{plain(switch)} = {key_text(value)} in {self.game(system)}"
            for system in self.systems
            if not self.provenance["systems"][system].get("variant")
            for switch, value in self.provenance["systems"][system]["changed"].items()
        ]

    def readable(self, shown: pd.DataFrame) -> pd.DataFrame:
        """A table's text, with the games' titles, the names asked for and plain headings."""
        titles = {system: self.game(system) for system in self.provenance["systems"]}
        if {"system", "stat"} <= {*shown.columns}:
            shown["stat"] = [*map(self.stat, shown["system"], shown["stat"])]
        for column in shown.columns.intersection(["system", "other", "highest", "lowest"]):
            shown[column] = shown[column].map(lambda name: titles.get(name, name))
        for column in shown.columns.intersection(["weapon", "armour", "target_weapon", "target"]):
            shown[column] = shown[column].map(self.name)

        def heading(column: str) -> str:
            system, rest = re.fullmatch(r"(\w*)(.*)", column, re.DOTALL).groups()  # type: ignore[union-attr]
            if system in titles and not rest.startswith("."):
                return titles[system] + rest
            return self.parameter(column) if re.fullmatch(r"[\w.]+", column) else column

        return shown.rename(columns=heading)

    def _has(self, option: str) -> bool:
        return option in (*self.question, *self.varied, self.question.get("vary"))

    def whom(self, target: str | None) -> str:
        if target is None:
            return "each target"
        person = self.person(target)
        if target == "average" and target not in self.labels:
            return f"an {person}"
        return person if "characters" in person else self.the(target)

    def the(self, entry: str) -> str:
        """With its article, unless it is a fighter's own name, such as Ada."""
        name = self.name(entry)
        is_person = any(
            each["name"] == entry and each["type"] == "fighter" and not each.get("vehicle")
            for each in self.provenance["entries"]
        )
        return name if is_person and name[:1].isupper() else f"the {name}"

    def wearing(self, armour: str | None) -> str:
        if armour in (None, "none"):
            return " with no armour" if armour else ""
        worn = self.name(armour)
        article = (
            ("an " if worn[:1].lower() in "aeiou" else "a ") if re.search(COUNTABLE, worn) else ""
        )
        return f" in {article}{worn}"

    @property
    def _rows(self) -> pd.DataFrame:
        """A result's, without the cost of its figures."""
        return self.answer.cells if isinstance(self.answer, Grid) else self.answer.frame

    @cached_property
    def _entries(self) -> set[str]:
        return {entry["name"] for entry in self.provenance["entries"]}
