"""What ASMRB's rules roll, read and write."""

from typing import Annotated, NamedTuple

from shootout.dice.rolls import Roll
from shootout.systems import records
from shootout.systems.asmrb.switches import MOST_LOCATIONS
from shootout.systems.tables import MOST_LOCATION_TOTALS

ATTACK = Roll("attack", "3d6")
LOCATION = Roll("location", "3d6")
KILLING = Roll("killing damage", "4d6", fixed=True)
HALF_DIE = Roll("half die", "d6", fixed=True)
MORTALITY = Roll("Mortality", "3d6", fixed=True)
NORMAL = Roll("normal damage", "4d6", rare=True, fixed=True)
STUN_MULTIPLIER = Roll("STUN multiplier", "d6", rare=True, bonus=-1)
CON_ROLL = Roll("CON roll", "3d6", rare=True, fixed=True)
EGO_ROLL = Roll("EGO roll", "3d6", rare=True, fixed=True)
RECOIL = Roll("recoil", "d6", rare=True, fixed=True)
PARAMEDIC = Roll("Paramedic", "3d6", rare=True, fixed=True)
ROLLS = (
    *(ATTACK, LOCATION, KILLING, HALF_DIE, MORTALITY),
    *(NORMAL, STUN_MULTIPLIER, CON_ROLL, EGO_ROLL, RECOIL, PARAMEDIC),
)

ByLocation = Annotated[tuple[int, ...], MOST_LOCATIONS]
Multipliers = Annotated[tuple[float, ...], MOST_LOCATIONS]


class Cell(NamedTuple):
    # The attack roll
    attack_base: int
    always_hits: int  # the attack roll's least total
    never_hits: int
    ocv: int
    dcv: int
    stunned_dcv: int
    down_dcv: int
    rounds: int
    burst_hits: int
    burst_margin: int
    first_hit_free: bool
    groups: int
    one_location: bool
    lingering_recoil: int  # OCV in the phase after an attack
    recoil_half_dice: int
    # The projectile
    dc: int
    piercing: int
    speed_class: int
    stun_mod: int
    normal: bool
    # The target
    defence: ByLocation
    armour_class: ByLocation
    body: int
    stun: int
    con: int
    dex: int
    pd: int
    rec: int
    con_roll: int
    ego_roll: int
    damage_ignorance: int
    pain_resistance: bool
    # Tables
    locations: Annotated[tuple[int, ...], MOST_LOCATION_TOTALS]
    stun_x: ByLocation
    normal_stun_x: Multipliers
    body_x: Multipliers
    critical: ByLocation
    impaired_as: ByLocation  # itself, or the usual location that an added one is like
    # Switches
    hit_locations: bool
    speed_class_def: int
    rigid_armour: bool
    rigid_by_body: bool
    half_body_up: bool
    stun_multiplier_bonus: int
    least_stun_multiplier: int
    mortality_base: int
    mortality_multiplied: bool
    best_mortality_roll: int
    dying_at: int
    impairment: bool
    wounded_movement: bool
    recovers_at_once: bool
    deep_recovery_turns: int
    first_aid_roll: int
    medic_roll: int
    stabilise_turns: int
    days_a_body: int


class Condition(records.Condition):
    body_lost: int
    stun_lost: int
    first_location: int  # counted from 1
    worst_wound: int  # 1 impairing, 2 disabling
    arm_impaired: bool
    leg_impaired: bool
    head_impaired: bool
    lamed: bool  # by a disabling wound to a leg
    arm_disabled: bool
    winded: bool  # no free recoveries
    falling: bool  # no recovery on the next phase of this turn
    recoil: int
    turns_out: int  # since the last recovery
    controlled_for: int  # turns until the bleeding must be stabilised


class Wound(records.Wound):
    location: int
    body: int
    stun: int
    mortal: bool
    failed_con: bool
