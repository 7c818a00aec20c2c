"""What [d]'s rules roll, read and write."""

from typing import Annotated, NamedTuple

from shootout.game import (
    Dice,
    FighterState,
    Roll,
    WoundState,
)
from shootout.systems.dkon.switches import LOCATIONS, MOST_BLEEDING_TURNS

ATTACK = Roll("attack", "d100", fixed=True)
LOCATION = Roll("location", "d100")
DEATH = Roll("death", "d100")
SEVERING = Roll("decapitation or amputation", "d4")
VESSEL = Roll("blood vessel", "d6")
KNOCKOUT = Roll("head KO", "d100")
SHOCK = Roll("wound shock", "d6")
OUT_FOR = Roll("unconsciousness", "d20")
MORALE = Roll("morale", "d100", fixed=True)
# The commonest first, since each two share one random number.
ROLLS = ATTACK, LOCATION, DEATH, SHOCK, SEVERING, VESSEL, KNOCKOUT, OUT_FOR, MORALE

NO_CARE, FIRST_AID, MEDIC = range(3)
ByDp = tuple[int, ...]
ByCare = tuple[int, ...]


class Traits(NamedTuple):
    """A fighter's stats, and the rulings on what becomes of them."""

    blood_points: int
    job_number: int
    simple_turns: ByCare
    severe_turns: ByCare
    torso_impairs: bool
    neck_impairs: bool
    wounded_movement: bool
    turns_in_ten_minutes: int


class Shot(NamedTuple):
    # The attack roll
    chance: int
    helpless_chance: int
    melee: bool
    rounds: int
    pellets: int
    # The projectile
    e_factor: int
    # The target
    armour: tuple[int, ...]
    # Tables
    location: Dice
    head_death: ByDp
    decapitation: ByDp
    head_knockout: ByDp
    torso_death: tuple[int, ...]
    amputation: ByDp
    shock: ByDp
    shock_dice: Dice
    vessel: int
    vessel_dice: Dice
    # Switches
    neck_as_head: bool
    decapitation_kills: bool
    head_shock: bool
    impairment_as_share: bool
    burst_hits: int
    burst_margin: int
    off_hand: int


class State(FighterState):
    first_location: int  # counted from 1
    dp: int
    blood_at_stake: int  # if nobody helps
    blood_lost: int
    impairment: Annotated[list[int], len(LOCATIONS)]
    overall_impairment: int
    simple_dp: Annotated[list[int], MOST_BLEEDING_TURNS]  # still open, by their age in turns
    severe_dp: Annotated[list[int], MOST_BLEEDING_TURNS]
    flow: int  # their sum
    care: int


class Wound(WoundState):
    location: int
    dp: int
    killed: bool
    amputated: bool
    vessel: bool
    knocked_out: bool
