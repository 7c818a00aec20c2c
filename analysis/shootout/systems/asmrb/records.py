"""What ASMRB's rules roll, read and write."""

from typing import NamedTuple

from shootout.game import Dice, FighterState, Roll, WoundState

MOST_DICE = 100  # of killing damage

ATTACK = Roll("attack", "3d6")
LOCATION = Roll("location", "3d6")
KILLING = Roll("killing damage", "d6", fixed=True, most_times=MOST_DICE)
HALF_DIE = Roll("half die", "d6", fixed=True)
MORTALITY = Roll("Mortality", "3d6", fixed=True)
NORMAL = Roll("normal damage", "d6", fixed=True)
STUN_MULTIPLIER = Roll("STUN multiplier", "d6", bonus=-1)
CON_ROLL = Roll("CON roll", "3d6", fixed=True)
EGO_ROLL = Roll("EGO roll", "3d6", fixed=True)
RECOIL = Roll("recoil", "d6", fixed=True)
PARAMEDIC = Roll("Paramedic", "3d6", fixed=True)
ROLLS = (  # the commonest first, since each two share one random number
    *(ATTACK, LOCATION, KILLING, MORTALITY, HALF_DIE, CON_ROLL),
    *(NORMAL, STUN_MULTIPLIER, EGO_ROLL, RECOIL, PARAMEDIC),
)

USUAL, BRACED, HALVED, DODGING = range(4)  # a fighter's guard
ByLocation = tuple[int, ...]
Multipliers = tuple[float, ...]


class Traits(NamedTuple):
    """A fighter's stats, and the rulings on what becomes of them."""

    acts_on: tuple[int, ...]  # the segments of their phases, counted from 0
    body: int
    stun: int
    con: int
    dex: int
    pd: int
    rec: int
    con_roll: int
    ego_roll: int
    impaired_as: ByLocation  # itself, or the usual location that an added one is like
    hit_locations: bool
    dying_at: int
    impairment: bool
    wounded_movement: bool
    recovers_at_once: bool
    deep_recovery_turns: int
    first_aid_roll: int
    medic_roll: int
    stabilise_turns: int
    days_a_body: int


class Shot(NamedTuple):
    # The attack roll
    attack_base: int
    always_hits: int  # the attack roll's least total
    never_hits: int
    ocv: int
    dcv: int
    guarded_dcv: tuple[int, ...]  # by the target's guard, in place of the usual
    guard: int  # that this attack leaves its maker in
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
    pd: int
    damage_ignorance: int
    pain_resistance: bool
    # Tables
    location: Dice
    stun_x: ByLocation
    normal_stun_x: Multipliers
    body_x: Multipliers
    critical: ByLocation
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


class State(FighterState):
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
    guard: int  # until their next phase
    falling: bool  # no recovery on the next phase of this turn
    recoil: int
    turns_out: int  # since the last recovery
    controlled_for: int  # turns until the bleeding must be stabilised


class Wound(WoundState):
    location: int
    body: int
    stun: int
    mortal: bool
    failed_con: bool
