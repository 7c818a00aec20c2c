"""What [d]'s rules roll, read and write."""

from typing import Annotated, NamedTuple

from shootout.dice.rolls import Roll
from shootout.systems import records
from shootout.systems.dkon.switches import DP_ROWS, LOCATIONS, MOST_BLEEDING_TURNS
from shootout.systems.tables import MOST_LOCATION_TOTALS

ATTACK = Roll("attack", "d100", fixed=True)
LOCATION = Roll("location", "d100")
DEATH = Roll("death", "d100")
SEVERING = Roll("decapitation or amputation", "d4")
VESSEL = Roll("blood vessel", "d6")
KNOCKOUT = Roll("head KO", "d100")
SHOCK = Roll("wound shock", "d6")
OUT_FOR = Roll("unconsciousness", "d20", rare=True)
MORALE = Roll("morale", "d100", rare=True, fixed=True)
ROLLS = ATTACK, LOCATION, DEATH, SEVERING, VESSEL, KNOCKOUT, SHOCK, OUT_FOR, MORALE

ByDp = Annotated[tuple[int, ...], DP_ROWS]
ByCare = Annotated[tuple[int, ...], 3]


class Cell(NamedTuple):
    # The attack roll
    chance: int
    helpless_chance: int
    melee: bool
    rounds: int
    pellets: int
    # The projectile
    e_factor: int
    # The target
    armour: Annotated[tuple[int, ...], len(LOCATIONS)]
    blood_points: int
    job_number: int
    # Tables
    locations: Annotated[tuple[int, ...], MOST_LOCATION_TOTALS]
    head_death: ByDp
    decapitation: ByDp
    head_knockout: ByDp
    torso_death: Annotated[tuple[int, ...], 4 * DP_ROWS]
    amputation: ByDp
    shock: ByDp
    vessel: int
    simple_turns: ByCare
    severe_turns: ByCare
    # Switches
    neck_as_head: bool
    decapitation_kills: bool
    head_shock: bool
    impairment_as_share: bool
    torso_impairs: bool
    neck_impairs: bool
    burst_hits: int
    burst_margin: int
    off_hand: int
    wounded_movement: bool
    turns_in_ten_minutes: int


class Condition(records.Condition):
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


class Wound(records.Wound):
    location: int
    dp: int
    killed: bool
    amputated: bool
    vessel: bool
    knocked_out: bool
