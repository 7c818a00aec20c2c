"""What the heavy rules roll, read and write, on top of a bullet's."""

from typing import Any, NamedTuple, TypeVar, cast, get_type_hints

from shootout.game import Roll
from shootout.systems.asmrb import records
from shootout.systems.asmrb.records import MOST_DICE, ByLocation

T = TypeVar("T")

CONTACT = Roll("contact explosion", "d6", fixed=True, most_times=MOST_DICE)
INSIDE = Roll("internal explosion", "d6", fixed=True, most_times=MOST_DICE)
BLAST = Roll("blast", "d6", fixed=True)
FRAGMENT = Roll("fragment damage", "d6", fixed=True, most_times=MOST_DICE)
THERMAL = Roll("thermal damage", "d6", fixed=True)
RADIATION = Roll("radiation", "d6", fixed=True)
BULK = Roll("radiation for bulk", "d6", fixed=True)
PENETRATION = Roll("penetration table", "3d6", fixed=True)
IGNITION = Roll("ignition", "3d6", fixed=True)
ROLLS = (
    *records.ROLLS,
    *(CONTACT, INSIDE, BLAST, FRAGMENT, THERMAL, RADIATION, BULK, PENETRATION, IGNITION),
)

MOST_POINTS = 63  # through a hull, for the blast behind it


def _one_tuple(declared: type[T]) -> type[T]:
    """A subclass cannot add fields to a named tuple, so make one with them all."""
    fields = get_type_hints(declared, include_extras=True).items()
    made = cast(Any, NamedTuple)(declared.__name__, list(fields))
    made.__module__ = declared.__module__
    return cast(type[T], made)


@_one_tuple
class Traits(records.Traits):
    is_vehicle: bool
    loses_stats: bool  # to radiation


@_one_tuple
class Shot(records.Shot):
    """An effect that the attack lacks has DC 0. Each DEF here is already reduced."""

    aimed: bool  # or else it bursts, with no attack roll
    in_reach: bool
    highest_only: bool
    whole_body: int  # as a location: the one after the last
    detached: ByLocation
    ed: int
    # A direct hit
    direct: bool
    contact_dc: int
    contact_stun_mod: int
    contact_def: ByLocation
    inside_dc: int
    inside_stun_mod: int
    behind_armour: tuple[int, ...]
    # A burst
    blast_dc: int
    blast_def: int
    blast_held_def: int  # against STUN, when no BODY gets through
    fragment_dc: int
    fragment_stun_mod: int
    fragment_roll: int
    fragment_dodge: int
    fragment_def: ByLocation
    fragments_scatter: bool
    thermal_dc: int
    thermal_def: int  # that the BODY rolled must beat; -1 if the DC has decided it
    flash: int
    blinded: bool
    radiation_dc: int
    bulk_dice: int
    radiation_turns: int
    # A vehicle
    vehicle: bool
    hull_ignorance: int
    band: int
    parts: tuple[int, ...]
    penetrates_by_class: bool
    most_table_rolls: int


class State(records.State):
    fragment_groups: int
    flash: int
    dose: int  # BODY that radiation is yet to take
    dose_in: int  # turns
    only_dosed: bool  # `bleeding` is set just so that the dose's clock runs
    stat_loss: int  # off the characteristic maximums
    body_drop: int  # off the BODY characteristic
    vehicle_damage: int
    crew_dc: int


class Wound(records.Wound):
    """While a round is resolved, the inherited fields are of its latest blow."""

    earlier_body: int
    earlier_stun: int
    earlier_mortal: bool
    first_location: int  # counted from 1
    worst_dc: int  # of the effects that have cost BODY
    worst_body: int
    worst_stun: int
    worst_location: int
    fragment_groups: int
    dose: int
    stat_loss: int
    vehicle_damage: int
    crew_dc: int
    crippled: bool
    stopped: bool
