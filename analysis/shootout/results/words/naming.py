"""What a result calls its games, entries and match-ups, and the sentence for what was asked."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol

import pandas as pd

from shootout.catalogue.names import listed
from shootout.options import LISTS, OPTIONS
from shootout.results.grid import LISTED_BY, Grid
from shootout.results.provenance import Provenance, has_guns, has_range, situation_of
from shootout.results.tables import key_text, printable
from shootout.results.words.terms import (
    AS_FILED,
    NO_RULE,
    PHRASES,
    TOO_BIG,
    fights_in,
    gap,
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


class Answer(Protocol):
    """A result or a finding."""

    @property
    def provenance(self) -> Provenance: ...
    @property
    def frame(self) -> pd.DataFrame: ...
    def house_rules(self) -> list[str]: ...


class Naming:
    """`labels` are the author's own names for games, entries or whole labels."""

    def __init__(self, answer: Answer, labels: Mapping[str, str] | None = None) -> None:
        self.answer, self.made, self.labels = answer, answer.provenance, dict(labels or {})
        self.question = self.made["question"]
        self.study: str = self.question.get("study", self.made["study"])
        if self.study in LISTS:
            self.study = "duel"
        if self.study in ("rank", "disagree", "sensitivity"):  # of a release that had no choice
            self.study = "duel" if self.question.get("vary") == "stats" else "compare"

    def own(self, label: str) -> str:
        return printable(self.labels.get(label, label))

    def game(self, system: object) -> str:
        title = self.made["systems"][str(system)]["title"]
        return printable(self.labels.get(str(system), self.labels.get(title, title)))

    def games(self, systems: Sequence[str]) -> str:
        return series(map(self.game, systems))

    @cached_property
    def systems(self) -> list[str]:
        """Those that have rows, in the order in which they were asked for."""
        held = set(self.answer.frame.get("system", ())) or self.made["systems"]
        return [name for name in self.made["systems"] if name in held]

    @property
    def left_out(self) -> str:
        """A sentence on the entries that were asked about, and have no part in a verdict."""
        told: Any = self.made.get("told", {})
        names = listed(map(self.name, told.get("left_out", ())), 3)
        return f" Left out{' of one game or more' * bool(self.systems[1:])}: {names}." * bool(names)

    @cached_property
    def gaps(self) -> "pd.Series[Any]":
        """For each row that has no figure, why."""
        whys = self._rows.get("not_covered", pd.Series()).dropna().astype(object)
        return whys.map({why: gap(why) for why in whys.unique()})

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
        called = self.made.get("called", {})
        whole, known = str(entry), self._entries | self.labels.keys()
        parts = [whole] if whole in known else re.split(r"( \+ |; |, )", whole)  # layers, or a side
        return "".join(self.own(p if p in self.labels else called.get(p, p)) for p in parts)

    def renamed(self, sentence: str) -> str:
        """With the author's names for the games, and the names that entries were asked for by."""
        for system, about in self.made["systems"].items():
            sentence = sentence.replace(about["title"], self.game(system))
        for entry in self.made.get("called", ()):
            sentence = sentence.replace(entry, self.name(entry))
        return sentence

    def phrase(self, key: str, value: Any) -> str:
        """One key of a case, as it would follow a comma."""
        value = key_text(value) if isinstance(value, dict) else None if pd.isna(value) else value
        if key in ("weapon", "armour") and self.study == "encounter":
            gear = "no armour" if value == "none" else self.name(value)
            return f"the party's own {key}" if value == "own" else f"{gear} for all"
        if key in ("armour", "shooter_armour"):
            worn = "no armour" if value == "none" and value not in self.labels else self.name(value)
            return worn if key == "armour" else f"shooter in {worn}"
        if key in ("weapon", "target"):
            return self.person(value) if key == "target" else self.name(value)
        if key == "shooter":
            does = "shot" if has_guns(self.made) else "attacked"
            return f"{'fought' if self.study == 'duel' else does} by {self._whom(value)}"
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
        if key in situation_of(self.made) and text in ("yes", "no"):
            return f"{'not ' * (text == 'no')}{self.parameter(key)}"
        if says is None:
            return f"{self.parameter(key)} {text}"
        return says.get(value, says.get(..., "{}")).format(text)

    def person(self, name: str) -> str:
        if name == "average" and name not in self.labels:
            return "average person"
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
        about = self.made["systems"].get(system)
        variant = (about and about.get("variant")) or {}
        return str(variant.get("parent", system))

    def parameter(self, path: str) -> str:
        """For armour.leadchrome.av, "armour's Armour Value"."""
        *owners, key = path.split(".")
        if owners == ["sides"]:
            return f"number of {key}"
        system = owners.pop() if owners and owners[-1] in self.made["systems"] else ""
        name = HEADINGS.get(key, plain(key))
        if owners:
            name = f"{plain(owners[0])}'s {stat_name(system, key) if system else name}"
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
        options = *OPTIONS, "aftermath_of", *situation_of(self.made)
        keys = (k for k in frame if k in options and k not in ("system", "trials"))
        figures = ("after",) if self.made["study"] == "diff" else ()
        return [str(k) for k in keys if k not in figures and frame[k].nunique(dropna=False) > 1]

    @cached_property
    def shared(self) -> dict[str, Any]:
        """The options that have one value in every case."""
        if isinstance(answer := self.answer, Grid):
            keys = [key for key in answer.keys if key not in ("system", *answer.varied)]
            held = {key: answer.cells[key].dropna() for key in keys}
            return {key: values.iloc[0] for key, values in held.items() if len(values)}
        question, varied = self.question, (self.question.get("change"), self.question.get("vary"))
        scene = [
            n
            for n, option in OPTIONS.items()
            if option.many and option.form not in ("system", "settings", "times", "choices")
        ]
        scene += situation_of(self.made)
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
        if self.study == "compare":
            return "hit" if self.shared.get("given_hit") else "attack"
        if self.study == "encounter":
            return "night"
        return str(self.shared.get("after", "attack")) if self.study == "aftermath" else self.study

    def match_up(self) -> str:
        """Who and what, with only those circumstances that matter."""
        shared = dict(self.shared)
        each = "either" if self.question.get("change") == "weapon" else "each"
        weapon = f"the {self.name(shared['weapon'])}" if "weapon" in shared else f"{each} weapon"
        target = self._whom(shared.get("target")) + self._wearing(shared.get("armour"))
        if self.study == "duel":
            opening = self._duel(shared, weapon, target)
        elif self.study == "encounter":
            opening = self._encounter(shared)
        elif self.trial == "fight":
            opening = f"attacks with {weapon} on {target}"
        else:
            opening = f"one {self.trial} from {weapon} on {target}"
        return ", ".join([opening, *self._circumstances(shared), *self._changes()])

    def _duel(self, shared: dict[str, Any], weapon: str, target: str) -> str:
        """It takes from `shared` what it has said."""
        ally, foe = (shared.get(side) for side in LISTED_BY.values())
        listed = [self._members(side) for side in (ally, foe) if side]
        opening = f"a duel of {listed[0]}" if ally else f"a duel with {weapon}"
        if foe:
            opening += f", against {listed[-1]}"
        elif "target_weapon" in shared:
            opening += f", against {target} who has the {self.name(shared.pop('target_weapon'))}"
        else:
            armed = f" who has {weapon}" if ally else " who is armed alike"
            opening += f", against {target}{'' if self.question.get('target_weapon') else armed}"
        members = [member for side in (ally, foe) if side for member in side.split("; ")]
        if any(", " not in member or ", , " in member for member in members):
            opening += f", with {weapon} for those who list none"
        return opening

    @property
    def nights(self) -> dict[str, Any]:
        """An encounter's, by title."""
        nights = self.question["night"]
        return {each["title"]: each for each in (nights if isinstance(nights, list) else [nights])}

    def _encounter(self, shared: dict[str, Any]) -> str:
        title = shared.pop("night", None)
        gear = [
            self.phrase(k, shared[k]) for k in ("weapon", "armour") if shared.get(k, "own") != "own"
        ]
        if title is None:
            return ", ".join(["each night of fights", *gear])
        night = self.nights[key_text(title)]
        if shared.get("fight") == fights_in(night):
            del shared["fight"]
        return ", ".join([self.own(night["about"]), *gear])

    def _members(self, side: str) -> str:
        parts = (member.partition(", ") for member in side.split("; "))
        return series(
            f"{who} ({self.name(gear.lstrip(', '))})" if gear else who for who, _, gear in parts
        )

    def _circumstances(self, shared: Mapping[str, Any]) -> list[str]:
        rolls = self.trial not in ("hit", "night") and not shared.get("given_hit")
        unsaid = ["weapon", "target", "armour", "after", *LISTED_BY.values()]
        unsaid += [role for role, side in LISTED_BY.items() if side in shared]
        unsaid += ["sides"] if {"ally", "foe"} <= shared.keys() else []
        unsaid += ["given_hit"] if self.study == "compare" else []
        if not has_range(self.made):
            rolls, unsaid = False, [*unsaid, "range_m"]
        said = {"range_m": OPTIONS["range_m"].default} if rolls and not self._has("range_m") else {}
        for key, value in shared.items():
            usual = key in OPTIONS and value == OPTIONS[key].default
            usual |= key in ("max_seconds", "max_attacks") and value == OPTIONS[key].spec.most
            always = (key == "range_m" and rolls) or (key, self.study) == ("care", "aftermath")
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
        if self.study in ("duel", "encounter") or not has_guns(self.made):
            return "", False
        asked = {*self._rows.get("weapon", self.question.get("weapon", ()))}
        kinds = {e["name"]: e["kind"] for e in self.made["entries"] if e["type"] == "weapon"}
        blades = [name for name, kind in kinds.items() if kind == "melee" and name in asked]
        return listed(map(self.name, blades), 3), 0 < len(blades) == len(asked)

    def _changes(self) -> list[str]:
        told = [f"with {self.setting(*each)}" for each in self.made["settings"]]
        by_formula = self.question.get("stats") == "formula"
        return [*told, "with stats from each book's formula"] if by_formula else told

    def setting(self, entry: str, path: str, value: object) -> str:
        system, _, key = path.rpartition(".")
        stat = stat_name(system, key) if system else plain(key)
        return f"the {self.name(entry)}'s {stat} set to {value}"

    def changed_rules(self) -> list[str]:
        return [
            f"{plain(switch)} = {key_text(value)} in {self.game(system)}"
            for system in self.systems
            if not self.made["systems"][system].get("variant")
            for switch, value in self.made["systems"][system]["changed"].items()
        ]

    def readable(self, shown: pd.DataFrame) -> pd.DataFrame:
        """A table's text, with the games' titles, the names asked for and plain headings."""
        titles = {system: self.game(system) for system in self.made["systems"]}
        idle = AS_FILED if self.study == "encounter" else {}
        shown = shown.drop(columns=[k for k in idle if {*shown.get(k, ())} == {idle[k]}])
        if {"system", "stat"} <= {*shown.columns}:
            shown["stat"] = [*map(self.stat, shown["system"], shown["stat"])]
        for column in shown.columns.intersection(["system", "other", "highest", "lowest"]):
            shown[column] = shown[column].map(lambda name: titles.get(name, name))
        for column in shown.columns.intersection(["weapon", "armour", "target_weapon", "target"]):
            shown[column] = shown[column].map(self.name)
        if self.study == "encounter" and "fight" in shown:  # a row counts the night so far
            fights = (None if each == key_text(None) else each for each in shown["fight"])
            shown["fight"] = [self.phrase("fight", each) for each in fights]

        def heading(column: str) -> str:
            system, rest = re.fullmatch(r"(\w*)(.*)", column, re.DOTALL).groups()  # type: ignore[union-attr]
            if system in titles and not rest.startswith("."):
                return titles[system] + rest
            if measure := re.fullmatch(r"(?:chance of (.+)|(.+), %)", column):
                return f"{term(measure[1] or measure[2]).heading}, %"
            return self.parameter(column) if re.fullmatch(r"[\w.]+", column) else column

        return shown.rename(columns=heading)

    def _has(self, option: str) -> bool:
        return option in (*self.question, *self.varied, self.question.get("vary"))

    def _whom(self, target: str | None) -> str:
        if target is None:
            return "each target"
        person = self.person(target)
        return (
            f"an {person}"
            if person == "average person"
            else person
            if "characters" in person
            else f"the {person}"
        )

    def _wearing(self, armour: str | None) -> str:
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
        return {entry["name"] for entry in self.made["entries"]}
