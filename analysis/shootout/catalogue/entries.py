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
    CHARGES,
    CONSTRUCTIONS,
    HEAVY,
    KINDS,
    ONLY_FOR,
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
        """A system's stats may go under its own name, as in a file: `asmrb={"str": 15}`."""
        known, stats = type(self).model_fields, fields.get("stats", {})
        systems = [k for k, v in fields.items() if isinstance(v, dict) and k not in known]
        if systems and isinstance(stats, Mapping):
            if twice := [name for name in systems if name in stats]:
                raise InputError(f"{twice[0]} is given both in and outside stats. Keep one.")
            fields["stats"] = {**stats, **{name: fields.pop(name) for name in systems}}
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise InputError.of_all(self._faults(error)) from None

    def __hash__(self) -> int:
        return hash((self.entry_type, self.name))

    @property
    def heavy(self) -> bool:
        """A heavy weapon or a vehicle, which few systems have rules for."""
        return False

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
                raise InputError(f"{name!r} cannot be a name. Give one line of text.", "name")
            if folded(name) in ("all", "mine") or folded(name).startswith("kind:"):
                raise InputError(f"{name!r} already selects a group of entries. Rename it.")
        return given

    @classmethod
    def _faults(cls, error: ValidationError) -> Iterator[InputError]:
        for fault in error.errors():
            field = ".".join(map(str, fault["loc"][:2]))
            if isinstance(cause := fault.get("ctx", {}).get("error"), InputError):
                yield cause
            elif fault["type"] == "missing":
                yield InputError(f'{field} is missing. Add {field} = "...".', field)
            elif fault["type"] == "extra_forbidden":
                yield unknown("field", field, cls.model_fields)
            else:
                given = reprlib.repr(fault["input"])
                yield InputError(f"{given} will not do. {fault['msg']}.").at(field)


class Weapon(Entry):
    """A cartridge in a typical gun, a particular gun, or a bow, thrown, melee or heavy weapon.

    Only the name is required. Give calibre, mass and velocity together, and each system works out
    its own stats from them; or state a system's stats yourself.

    Args:
        name: What to call it in questions and tables.
        kind: "handgun" (the default), "smg", "shotgun", "rifle", "machine gun", "bow", "thrown"
            or "melee"; or a heavy kind: "explosive", "shell", "shaped charge",
            "formed projectile", "laser" or "nuclear".
        construction: The bullet: "ball" (the default), "expanding", "armour-piercing", "slug" or
            "shot".
        calibre_mm: The projectile's diameter, in millimetres.
        mass_g: The mass of one projectile, in grams.
        velocity_mps: Its speed at the muzzle, in metres a second.
        projectiles: How many one shot throws, such as 9 pellets of buckshot.
        effective_range_m: How far it is useful, in metres.
        max_range_m: How far it can reach at all, in metres.
        rate_of_fire: Rounds a minute on full automatic. Leave it out if it has no such setting.
        capacity: Shots between reloads.
        weight_kg: The weapon's weight, in kilograms.
        price: Its cost, in whatever money your other entries use.
        explosive_kg: The explosive in a bomb, shell or charge, in kilograms.
        tnt_factor: That explosive's strength, where TNT is 1.
        casing_kg: The casing that bursts into fragments, in kilograms.
        fragment_g: The mass of one fragment, in grams.
        yield_t: A nuclear weapon's yield, in tons of TNT.
        pulse_j: The energy of a laser's pulse, in joules.
        aliases: Other names that it answers to.
        note: Where the figures come from.
        extra: Columns of your own, such as `{"era": "modern"}`.
        stats: Game stats by system, such as `{"dkon": {"e_factor": 9}}`. A system's name also
            works as an argument: `dkon={"e_factor": 9}`.

    Example:
        >>> import shootout as so
        >>> wasp = so.Weapon(name="Wasp", calibre_mm=5.7, mass_g=2, velocity_mps=650)
        >>> wasp.kind
        'handgun'
        >>> so.Weapon(name="Zip gun", dkon={"e_factor": 5}).given("dkon")["e_factor"].value
        5
    """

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
    explosive_kg: Annotated[float | None, number(1e-4, 1e7)] = None
    tnt_factor: Annotated[float | None, number(0.1, 10)] = None  # the explosive's strength
    casing_kg: Annotated[float | None, number(1e-4, 1e6)] = None  # that breaks into fragments
    fragment_g: Annotated[float | None, number(0.001, 1e5)] = None
    yield_t: Annotated[float | None, number(0.001, 1e10)] = None  # tons of TNT
    pulse_j: Annotated[float | None, number(0.001, 1e15)] = None

    @property
    def heavy(self) -> bool:
        return self.kind in HEAVY

    @model_validator(mode="after")
    def _armed_as_its_kind(self) -> Self:
        for field, kinds in ONLY_FOR.items():
            if getattr(self, field) is not None and self.kind not in kinds:
                raise InputError(
                    f"{field} means nothing for kind {self.kind!r}. "
                    f"Drop it, or give kind = {' or '.join(map(repr, kinds))}.",
                    field,
                )
        if self.casing_kg and not self.explosive_kg:
            raise InputError(
                "casing_kg has nothing to burst it. Give explosive_kg too.", "casing_kg"
            )
        if self.fragment_g and self.fragment_g > 1000 * (self.casing_kg or 0):
            raise InputError(
                "fragment_g is one piece of the casing. Give a greater casing_kg.", "fragment_g"
            )
        return self

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        missing = [field for field in BALLISTICS if getattr(self, field) is None]
        bow_speed_alone = self.kind == "bow" and missing == ["calibre_mm", "mass_g"]
        if 0 < len(missing) < len(BALLISTICS) and not (bow_speed_alone or self.kind in CHARGES):
            raise InputError(
                f"The ballistics lack {' and '.join(missing)}. "
                f"Give all of {', '.join(BALLISTICS)}, or none.",
                missing[0],
            )
        effective, most = self.effective_range_m, self.max_range_m
        if effective and most and effective > most:
            raise InputError(
                f"effective_range_m ({effective:g}) is beyond max_range_m ({most:g}). "
                "Lower the first or raise the second.",
                "effective_range_m",
            )
        return self


class Armour(Entry):
    """Something worn. Without stats, the systems derive them from `rated_against` or its build.

    Args:
        name: What to call it in questions and tables.
        covers: The parts that it protects, of "head", "face", "torso" (the default), "groin",
            "arms" and "legs"; or "all".
        rated_against: The name of a cartridge that it just about stops.
        weight_kg: Its weight, in kilograms.
        price: Its cost, in whatever money your other entries use.
        thickness_mm: The thickness of one layer of its material, in millimetres.
        plies: How many such layers it has.
        mesh: For mail, the share that is metal, from 0.01 to 1.
        slope_deg: How far a plate leans from the vertical, in degrees.
        area_m2: The area that it covers, in square metres.
        aliases: Other names that it answers to.
        note: Where the figures come from.
        extra: Columns of your own, such as `{"era": "modern"}`.
        stats: Game stats by system, such as `{"asmrb": {"def": 7}}`. A system's name also works
            as an argument: `asmrb={"def": 7}`.

    Example:
        >>> import shootout as so
        >>> coat = so.Armour(name="Lined coat", covers="arms, torso", rated_against="9mm")
        >>> coat.covers
        ('torso', 'arms')
    """

    entry_type: ClassVar[EntryType] = "armour"

    covers: Annotated[tuple[Region, ...], BeforeValidator(regions)] = ("torso",)
    rated_against: str | None = None  # the name of a cartridge that it about stops
    weight_kg: Weight = None
    price: Price = None
    thickness_mm: Annotated[float | None, number(0.001, 1e5)] = None  # of one ply
    plies: Annotated[int | None, number(1, 10_000, int)] = None
    mesh: Annotated[float | None, number(0.01, 1)] = None  # the share of mail that is metal
    slope_deg: Annotated[float | None, number(0, 89)] = None  # from the vertical
    area_m2: Annotated[float | None, number(0.001, 1e6)] = None

    @model_validator(mode="after")
    def _built(self) -> Self:
        if (self.plies or self.mesh) and not self.thickness_mm:
            raise InputError(
                "plies and mesh are of a material's thickness. Give thickness_mm too.",
                "thickness_mm",
            )
        return self


class Fighter(Entry):
    """A shooter or a target. The systems fill unstated stats with an average person's.

    Args:
        name: What to call them in questions and tables.
        mass_kg: Body mass, in kilograms. The default is 75.
        vehicle: True for a vehicle, which few systems have rules for.
        aliases: Other names that they answer to.
        note: Where the figures come from.
        extra: Columns of your own, such as `{"faction": "police"}`.
        stats: Game stats by system, such as `{"asmrb": {"str": 15}}`. A system's name also works
            as an argument: `asmrb={"str": 15}`.

    Example:
        >>> import shootout as so
        >>> bouncer = so.Fighter(name="Bouncer", mass_kg=110, asmrb={"str": 15})
        >>> bouncer.given("asmrb")["str"].value
        15
    """

    entry_type: ClassVar[EntryType] = "fighter"

    mass_kg: Annotated[float, number(0.01, 1e9)] = 75.0
    vehicle: bool = False

    @property
    def heavy(self) -> bool:
        return self.vehicle


MODELS: Mapping[EntryType, type[Entry]] = {"weapon": Weapon, "armour": Armour, "fighter": Fighter}
