"""The plan of a night, and what is kept of each fighter as it is played."""

from typing import Annotated, NamedTuple

from shootout.engine import job
from shootout.engine.duel import MOST_FIGHTERS

MOST_FIGHTS = 12
MOST_MATCHES = 16_384  # places in a fight's `versus`
ENDLESS = 10**9  # rounds of ammunition
WEAPON, SIDEARM, GRENADE = SLOTS = range(3)
TARGETING = "nearest", "weakest", "most dangerous", "random"
NEAREST, WEAKEST, MOST_DANGEROUS, RANDOM = range(4)


class Arm(NamedTuple):
    """One of a fighter's weapons. A slot that is empty has no stock."""

    own: int = 0  # the cell of the fighter against themselves, with this in hand
    row: int = 0  # where its cells begin in `versus`
    stock: int = 0  # rounds or grenades, for the whole night
    blade: bool = False


class Role(NamedTuple):
    """A fighter's part in one fight."""

    arms: Annotated[tuple[Arm, ...], len(SLOTS)]
    chooses: bool  # between weapons
    near_row: int  # of their grenade's burst, where it lands well
    far_row: int
    column: int  # in an enemy's rows, against this fighter in cover. In the open, it is the next
    distance: int  # centimetres from the party's front line
    targeting: int
    surprised: bool
    arrives: int  # the beat
    tends: int  # the care that they stop to give
    wounds: int  # from before the night
    wounded_by: int  # the cell


class Fight(NamedTuple):
    """It serves the duel's engine as its plan, so it has the fields that that reads."""

    shooters: int  # the party, who come first
    morale: bool
    max_beats: int
    closing: bool
    turns: int
    busy_beats: int
    own: Annotated[tuple[int, ...], MOST_FIGHTERS]
    roles: Annotated[tuple[Role, ...], MOST_FIGHTERS]
    versus: Annotated[tuple[int, ...], MOST_MATCHES]
    size: int
    too_far: bool  # some foe is out of some weapon's range
    draw: int  # actions to change weapons
    safe: int  # centimetres that a grenade must be from every friend
    # Afterwards
    care: int
    care_beats: int
    rest_beats: int
    rest_s: int


class Night(NamedTuple):
    fights: Annotated[tuple[Fight, ...], MOST_FIGHTS]
    length: int
    recovery_beats: int  # that those who start wounded have had


class Bout(job.Bout):
    fight: int


class Member(job.Member):
    arm: int  # the slot in hand
    armed: bool  # has made the first choice of weapon, which costs nothing
    fired_from: Annotated[list[int], len(SLOTS)]  # the magazine of each weapon that is put away
    empty: Annotated[list[bool], len(SLOTS)]
    engaged: bool  # has attacked since last moving
    patient: int  # counted from 1
    care: int  # that they are being given in this round
    # In this fight
    fell: bool
    hits: int
    dropped: int
    rounds: int
    # In the whole night
    spent: Annotated[list[int], len(SLOTS)]
    wounds: int
