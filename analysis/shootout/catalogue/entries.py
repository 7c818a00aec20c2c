"""Weapons, armours and fighters, described without reference to any one rule system."""

import reprlib
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    field_validator,
    model_validator,
)

from shootout.catalogue.fields import (
    BALLISTICS,
    CONSTRUCTIONS,
    KINDS,
    Construction,
    Kind,
    Region,
    number,
    regions,
    word,
)
from shootout.catalogue.names import folded
from shootout.catalogue.stats import EntryType, Stat, Value
from shootout.errors import InputError, unknown


def _as_stat(given: object) -> object:
    return given if isinstance(given, tuple | list | dict) else (given, "user")


Weight = Annotated[float | None, number(0, 1e6)]
Price = Annotated[float | None, number(0, 1e12)]
Range = Annotated[float | None, number(0.1, 1e6)]


class Entry(BaseModel):
    """What all entries share. Bad fields raise an InputError with one line for each fault."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
    )
    entry_type: ClassVar[EntryType]

    name: str
    aliases: tuple[str, ...] = ()
    note: str = ""  # where the figures come from
    extra: dict[str, Value] = {}  # the user's own columns
    stats: dict[str, dict[str, Annotated[Stat, BeforeValidator(_as_stat)]]] = {}  # by system

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise InputError("\n".join(self._faults(error))) from None

    def __hash__(self) -> int:
        return hash((self.entry_type, self.name))

    def given(self, system: str) -> Mapping[str, Stat]:
        """The stats stated for `system`, which works out the rest if it can."""
        return self.stats.get(system, {})

    @field_validator("aliases", mode="before")
    @classmethod
    def _one_or_many(cls, aliases: object) -> object:
        return (aliases,) if isinstance(aliases, str) else aliases

    @field_validator("name", "aliases")
    @classmethod
    def _selectable(cls, given: str | tuple[str, ...]) -> str | tuple[str, ...]:
        for name in (given,) if isinstance(given, str) else given:
            if not folded(name) or min(name) < " ":
                raise InputError(f"{name!r} cannot be a name. Give one line of text.")
            if folded(name) in ("all", "mine") or folded(name).startswith("kind:"):
                raise InputError(f"{name!r} already selects a group of entries. Rename it.")
        return given

    @classmethod
    def _faults(cls, error: ValidationError) -> Iterator[str]:
        for fault in error.errors():
            field = ".".join(map(str, fault["loc"][:2]))
            if fault["type"] == "value_error":
                yield str(fault["ctx"]["error"])
            elif fault["type"] == "missing":
                yield f'{field} is missing. Add {field} = "...".'
            elif fault["type"] == "extra_forbidden":
                yield str(unknown("field", field, cls.model_fields))
            else:
                yield f"{field}: {reprlib.repr(fault['input'])} will not do. {fault['msg']}."


class Weapon(Entry):
    """A cartridge in a typical gun, a particular gun, or a bow, thrown or melee weapon."""

    entry_type: ClassVar[EntryType] = "weapon"

    kind: Annotated[Kind, word(KINDS)] = "handgun"
    construction: Annotated[Construction, word(CONSTRUCTIONS)] = "ball"
    calibre_mm: Annotated[float | None, number(0.01, 1000)] = None
    mass_g: Annotated[float | None, number(0.001, 1e6)] = None  # of one projectile
    velocity_mps: Annotated[float | None, number(1, 1e5)] = None
    projectiles: Annotated[int, number(1, 10_000, int)] = 1
    effective_range_m: Range = None
    max_range_m: Range = None
    rate_of_fire: Annotated[float | None, number(1, 1e5)] = None  # cyclic, rounds a minute
    capacity: Annotated[int | None, number(1, 1e6, int)] = None
    weight_kg: Weight = None
    price: Price = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        missing = [field for field in BALLISTICS if getattr(self, field) is None]
        bow_speed_alone = self.kind == "bow" and missing == ["calibre_mm", "mass_g"]
        if 0 < len(missing) < len(BALLISTICS) and not bow_speed_alone:
            raise InputError(
                f"The ballistics lack {' and '.join(missing)}. "
                f"Give all of {', '.join(BALLISTICS)}, or none."
            )
        effective, most = self.effective_range_m, self.max_range_m
        if effective and most and effective > most:
            raise InputError(
                f"effective_range_m ({effective:g}) is beyond max_range_m ({most:g}). "
                "Lower the first or raise the second."
            )
        return self


class Armour(Entry):
    """Something worn. Without stats, the systems derive them from `rated_against`."""

    entry_type: ClassVar[EntryType] = "armour"

    covers: Annotated[tuple[Region, ...], BeforeValidator(regions)] = ("torso",)
    rated_against: str | None = None  # the name of a cartridge that it about stops
    weight_kg: Weight = None
    price: Price = None


class Fighter(Entry):
    """A shooter or a target. The systems fill unstated stats with an average person's."""

    entry_type: ClassVar[EntryType] = "fighter"

    mass_kg: Annotated[float, number(0.01, 1e9)] = 75.0


MODELS: Mapping[EntryType, type[Entry]] = {"weapon": Weapon, "armour": Armour, "fighter": Fighter}
