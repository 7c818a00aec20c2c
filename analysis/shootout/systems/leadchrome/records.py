"""What Lead & Chrome's rules roll, read and write."""

from typing import Annotated, NamedTuple

from shootout.game import (
    Dice,
    FighterState,
    Roll,
    WoundState,
)
from shootout.systems.leadchrome.switches import LOCATIONS

TASK = Roll("Task", "2d10")
EXCEPTIONAL = Roll("exceptional success", "d10", fixed=True)
LOCATION = Roll("location", "d20")
HAND_OR_FOREARM = Roll("forearm or hand", "d6")
BESIDE = Roll("additional location", "d6", fixed=True)
ARMOUR_SAVE = Roll("armour save", "d6", fixed=True)
WOUND = Roll("wound", "d10")
NERVE = Roll("Nerve check", "d10")
TOUGHNESS = Roll("Toughness check", "d10")
INITIATIVE = Roll("initiative", "d10")
STUNNED_FOR = Roll("rounds stunned", "d3")
KNOCKED_OUT_FOR = Roll("rounds knocked out", "2d6")
BLINDED = Roll("blood in the eyes", "d100", fixed=True)
ROLLS = (  # the commonest first, since each two share one random number
    *(TASK, LOCATION, WOUND, NERVE, TOUGHNESS, HAND_OR_FOREARM, EXCEPTIONAL, BESIDE, ARMOUR_SAVE),
    *(INITIATIVE, STUNNED_FOR, KNOCKED_OUT_FOR, BLINDED),
)

MOST_MORTAL_WOUNDS = 8  # all of so many staunch less than once in a million, at Toughness 6
ByLocation = tuple[int, ...]
WoundTable = tuple[int, ...]


class Traits(NamedTuple):
    """A fighter's stats, and the rulings on what becomes of them."""

    acts_on: tuple[int, ...]
    nerve: int
    toughness: int
    reflexes: int
    actions: int  # in a round
    mode: int
    fumble: int
    exceptional: int
    flesh_wound_nerve: int
    death_check: int
    scratch_morale: bool
    quick_morale_removes: bool
    quick_reduces_checks: bool
    crippled_face: int
    crippled_arm_drops: bool
    crippled_leg: int
    wounded_movement: bool
    torso_flesh_wound: int
    first_aid_bonus: int
    medic_bonus: int


class Shot(NamedTuple):
    # The Task
    stat: int
    bonus: int  # skill and circumstances
    difficulty: int
    helpless_difficulty: int
    melee: bool
    rounds: int
    locations_hit: int
    # The projectile
    pen: int
    dc: int  # as a step: 1/2 is 0
    lethal: bool
    modifier: int  # for Size and ammunition
    # The target
    av: ByLocation
    blocks: int
    block_av: int
    hide_av: int
    # Tables
    location: Dice
    beside: tuple[int, ...]
    location_modifier: ByLocation
    lethal_wounds: WoundTable
    non_lethal_wounds: WoundTable
    # Switches
    called: bool
    fumble: int
    exceptional: int
    burst_hits: int
    burst_margin: int
    equal_pen_modifier: int
    blood_in_eyes: int
    off_hand: int


class State(FighterState):
    first_location: int  # counted from 1
    worst_result: int
    flesh_wounded: bool
    wound_state: Annotated[list[int], len(LOCATIONS)]  # 1 flesh or bruise, 2 crippled, 3 worse
    numb_state: Annotated[list[int], len(LOCATIONS)]  # 2 Stunned, 3 Knocked Out: these wear off
    numb_for: Annotated[list[int], len(LOCATIONS)]  # rounds; 0 until rolled
    numbed: bool
    task_penalty: int
    right_arm_penalty: int
    left_arm_penalty: int
    leg_penalty: int
    bruises: Annotated[list[int], 5]  # by part of the body; in the quick rules, all in the first
    cut: int  # a bit for each location with a Flesh Wound
    flesh_wounds: int  # the quick rules count these
    crippling_wounds: int
    scalp_wounds: int  # not yet rolled for
    blinded: bool
    disarmed: bool
    dazed: bool  # the rounds are not yet rolled
    knocked_out: bool  # likewise
    lost_actions: int
    mortal_wounds: int
    bled_for: Annotated[list[int], MOST_MORTAL_WOUNDS]
    medicine_needs: Annotated[list[int], MOST_MORTAL_WOUNDS]


class Wound(WoundState):
    primary: int
    location: int
    lethal: bool
    result: int
    failed_nerve: bool
