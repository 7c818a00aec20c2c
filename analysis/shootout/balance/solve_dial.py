"""The number that `solve` turns: a stat, a field of an entry, a circumstance or a switch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, get_args

import numpy as np

from shootout.catalogue import Entry, Spec, checked
from shootout.catalogue.entries import MODELS
from shootout.catalogue.fields import BALLISTICS
from shootout.catalogue.names import as_key
from shootout.catalogue.revising import own_fields, revised
from shootout.catalogue.scenario import SCENE_SPECS
from shootout.catalogue.stats import EntryType
from shootout.errors import InputError, unknown
from shootout.spelling import spelt
from shootout.studies.options import several
from shootout.studies.question import Question
from shootout.systems import registry
from shootout.systems.system import System

ROLES: dict[str, EntryType] = {
    "weapon": "weapon",
    "armour": "armour",
    "target": "fighter",
    "shooter": "fighter",
}
MOST_WHOLE, POINTS = 201, 61  # in the first scan, of whole numbers and of others
USUAL_TOP = 40
USUAL_SPANS = {"range_m": (1, 1000), "target_load_kg": (0, 100)}


class Dial(NamedTuple):
    name: str
    role: str | None  # None for a circumstance or a switch
    system: str | None  # None unless it is one system's stat or switch
    key: str
    spec: Spec

    @classmethod
    def read(cls, vary: object, systems: Sequence[System]) -> "Dial":
        name = as_key(str(vary)).replace("armor.", "armour.")
        *owners, key = name.split(".")
        specs = registry.specs(*systems)
        if len(owners) == 1 and owners[0] in specs:
            asked = next((s for s in systems if s.name == owners[0]), None)
            return cls._switch(asked or registry.find(owners[0]), key)
        if len(owners) > 2 or (owners and owners[0] not in ROLES):
            raise InputError(
                f"Cannot vary {vary!r}. Start with {', '.join(ROLES)}, as in "
                "armour.leadchrome.av or weapon.mass_g. Or name a circumstance such as range_m, "
                "or a switch as SYSTEM.SWITCH."
            )
        role, system = (*owners, None, None)[:2]
        if role and system:
            if system not in specs:
                raise unknown("system", system, specs)
            known = specs[system].get(ROLES[role], {})
        else:
            known = _fields(MODELS[ROLES[role]]) if role else SCENE_SPECS
        numbers = [each for each, spec in known.items() if spec.type in (int, float)]
        if key not in numbers:
            error = unknown(f"number to vary in {'.'.join(owners) or 'the scene'}:", key, numbers)
            raise InputError(f"{error} A system's stat is written like armour.leadchrome.av.")
        return cls(name, role, system, key, known[key])

    @classmethod
    def _switch(cls, system: System, key: str) -> "Dial":
        numbers = {s.name: s.spec for s in system.rules.switches() if s.spec.type in (int, float)}
        if key not in numbers:
            if any(key in stats for stats in system.specs.values()):
                raise InputError(
                    f"{key} is a stat. Start with {', '.join(ROLES)}, as in armour.leadchrome.av."
                )
            raise unknown(f"numeric switch of {system.name}", key, numbers)
        return cls(f"{system.name}.{key}", None, system.name, key, numbers[key])

    @property
    def is_switch(self) -> bool:
        return self.role is None and self.system is not None

    def turned(self, question: Question, value: float) -> Question:
        """Of layered armour, the first layer is the one that changes."""
        if self.is_switch:
            systems = [
                each.with_switches({self.key: value}) if each.name == self.system else each
                for each in question.systems
            ]
            return replace(question, systems=systems)
        if self.role is None:
            return replace(question, scene_axes={**question.scene_axes, self.key: [value]})
        path, specs = self.name.partition(".")[2], question.catalogue.specs
        new: list[Any] = [
            entry if self.lacks(entry) else revised(entry, path, value, specs)
            for entry in self._entries(question)
        ]
        if self.role == "armour":
            new = [(top, *old[1:]) for top, old in zip(new, question.armours, strict=True)]
        changes: dict[str, Any] = {f"{self.role}s": new}
        return replace(question, **changes)

    @property
    def is_ballistic(self) -> bool:
        return self.role == "weapon" and self.key in BALLISTICS

    def lacks(self, entry: Entry) -> bool:
        """A weapon that has only stats cannot be given one third of its ballistics."""
        return self.is_ballistic and getattr(entry, self.key) is None

    def span(self, question: Question, between: Any) -> tuple[float, float]:
        if between is not None:
            ends = [float(checked(self.spec, e, "between")) for e in several(between, "between")]
            if len(ends) != 2 or ends[0] >= ends[1]:
                raise InputError(f"between is {between!r}. Give two numbers, the lesser first.")
            return ends[0], ends[1]
        now = self._present_values(question)
        if self.role and not self.system:
            if self.is_ballistic and not now:
                raise InputError(f"No weapon here has a {self.key}. Name one with ballistics.")
            if not now or not min(now):
                raise InputError(
                    f"{self.name} has no value to scan around. Give {spelt('between')}."
                )
            low, high = min(now) / 4, max(now) * 4
        elif self.is_switch and self.spec.type is float and min(now, default=0) > 0:
            low, high = now[0] / 4, now[0] * 4
        else:
            usual = -USUAL_TOP, max(USUAL_TOP, 2 * max(now, default=0))
            low, high = USUAL_SPANS.get(self.key, usual)
        low, high = max(low, self.spec.least), min(high, self.spec.most)
        return self._rounded(low), self._rounded(high)

    def values(self, low: float, high: float) -> list[float]:
        whole = self.spec.type is int
        points = min(int(high - low) + 1, MOST_WHOLE) if whole else POINTS
        spaced = np.geomspace if not whole and 0 < 10 * low <= high else np.linspace
        inner = {self._rounded(each) for each in spaced(low, high, points)}
        values = [each for each in sorted({low, high} | inner) if low <= each <= high]
        return [int(each) for each in values] if whole else values

    def midway(self, low: float, high: float) -> float | None:
        """None once the two are as near as is worth stating."""
        middle = self._rounded((low + high) / 2)
        return middle if low < middle < high and high - low > 1e-4 else None

    def _rounded(self, value: float) -> float:
        return round(value) if self.spec.type is int else float(f"{value:.3g}")

    def _entries(self, question: Question) -> list[Entry]:
        entries = getattr(question, f"{self.role}s") if self.role else []
        return [each[0] if self.role == "armour" else each for each in entries]

    def _present_values(self, question: Question) -> list[float]:
        entries = self._entries(question)
        values = [getattr(entry, self.key, None) for entry in entries]
        for translator in question.translators():
            if translator.system.name == self.system:
                sheets = map(translator.sheet, entries)
                values = [sheet[self.key] for sheet in sheets if self.key in sheet]
                if self.is_switch:
                    values = [getattr(translator.system.rules, self.key)]
        return [value for value in values if isinstance(value, int | float)]


def _fields(model: type[Entry]) -> dict[str, Spec]:
    """Their true limits are checked when an entry is revised."""
    specs = {}
    for name in own_fields(model):
        annotation = model.model_fields[name].annotation
        types = annotation, *get_args(annotation)
        if int in types or float in types:
            specs[name] = Spec(name, int, 1, 1e12) if int in types else Spec(name, float, 0, 1e12)
    return specs
