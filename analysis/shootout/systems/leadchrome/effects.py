"""What each wound does to its victim, in the detailed, quick and super-simple rules."""

from shootout.game import FOREVER
from shootout.systems.leadchrome.records import MOST_MORTAL_WOUNDS, State, Wound
from shootout.systems.leadchrome.switches import (
    ABDOMEN,
    BRUISED,
    CHEST,
    CRIPPLING,
    DEATH,
    DETAILED,
    FACE,
    FLESH,
    FOOT,
    HAND,
    HEART,
    KNOCKED_OUT,
    LEFT,
    MORTAL,
    QUICK,
    RIGHT,
    SCRATCH,
    SKULL,
    STUNNED,
    UPPER_ARM,
    UPPER_LEG,
)

# By result: none, the five lethal ones, the four non-lethal.
GRAVITY = (0, 2, 4, 7, 8, 9, 1, 3, 5, 6)
WOUND_STATE = (0, 0, 1, 2, 3, 3, 0, 1, 1, 1)
AVERAGE, DIFFICULT, VERY_DIFFICULT = 20, 25, 30
HEAD, TORSO, RIGHT_ARM, LEFT_ARM, LEGS = range(5)  # the parts that a wound can hinder


def suffer(foe: State, wound: Wound) -> None:
    """The wound's effects."""
    if GRAVITY[wound.result] > GRAVITY[foe.worst_result]:
        foe.worst_result = wound.result
    foe.flesh_wounded |= wound.result == FLESH
    if foe.mode == DETAILED:
        suffer_in_detail(foe, wound)
    elif foe.mode == QUICK:
        suffer_quickly(foe, wound)
    elif GRAVITY[wound.result] >= GRAVITY[KNOCKED_OUT]:
        foe.harmed, foe.dead = True, wound.result == DEATH
        foe.bleeding |= wound.result == MORTAL
        fall(foe)


def suffer_in_detail(foe: State, wound: Wound) -> None:
    location, result = wound.location, wound.result
    if foe.first_location == 0:
        foe.first_location = location + 1
    foe.harmed |= WOUND_STATE[result] > 0
    if WOUND_STATE[result] > 1 and foe.wound_state[location] < 2:
        lose_limb(foe, location)
    foe.wound_state[location] = max(foe.wound_state[location], WOUND_STATE[result])

    if WOUND_STATE[result] == 1:
        hinder(foe, part_of(location), 1)
        foe.bruises[part_of(location)] += result != FLESH
        foe.cut |= (result == FLESH) << location
        foe.scalp_wounds += result == FLESH and location == SKULL
    if result >= STUNNED:
        numb(foe, location, result)
    elif WOUND_STATE[result] > 1:
        cripple(foe, wound)

    if wound.failed_nerve and result == SCRATCH:
        foe.stunned, foe.lost_actions = True, max(foe.lost_actions, 1)
    elif wound.failed_nerve and result <= CRIPPLING:
        daze(foe)
    elif wound.failed_nerve:
        fall(foe)


def part_of(location: int) -> int:
    if location <= ABDOMEN:
        return HEAD if location < CHEST else TORSO
    if location <= RIGHT + HAND:
        return RIGHT_ARM
    return LEFT_ARM if LEFT <= location <= LEFT + HAND else LEGS


def hinder(foe: State, part: int, wounds: int) -> None:
    """-1 to Tasks that use the place, for each Flesh Wound or Bruise."""
    if part == TORSO:
        foe.task_penalty -= foe.torso_flesh_wound * wounds
    elif part == RIGHT_ARM:
        foe.right_arm_penalty += wounds
    elif part == LEFT_ARM:
        foe.left_arm_penalty += wounds
    elif part == LEGS:
        foe.leg_penalty += wounds


def lose_limb(foe: State, location: int) -> None:
    """The arm that holds the weapon drops it. A crippled leg hinders more than a hurt one."""
    if RIGHT <= location <= RIGHT + HAND:
        foe.disarmed |= foe.crippled_arm_drops and arm_works(foe, RIGHT)
    elif location > ABDOMEN and not LEFT <= location <= LEFT + HAND:
        foe.leg_penalty -= foe.crippled_leg


def arm_works(me: State, side: int) -> bool:
    return not useless(me, side + UPPER_ARM, side + HAND)


def useless(me: State, first: int, last: int) -> bool:
    if not (me.disabled or me.numbed):
        return False
    worst = 0
    for location in range(first, last + 1):
        worst = max(worst, me.wound_state[location], me.numb_state[location])
    return worst >= 2


def numb(foe: State, location: int, result: int) -> None:
    """Stunned and Knocked Out disable the place for a while, and with the head, the fighter."""
    state = 2 if result == STUNNED else 3
    if state >= foe.numb_state[location]:
        foe.numb_state[location], foe.numb_for[location], foe.numbed = state, 0, True
    if result == STUNNED and location <= FACE:
        daze(foe)
    elif result == KNOCKED_OUT:
        foe.disabled = True
        if location <= ABDOMEN:
            foe.down, foe.knocked_out = True, True


def cripple(foe: State, wound: Wound) -> None:
    """A Crippling Wound or worse. Death/Amputation kills above the abdomen."""
    location = wound.location
    foe.disabled = True
    if FACE <= location <= HEART:
        foe.task_penalty += -foe.crippled_face if location == FACE else 3
    if location == SKULL:
        fall(foe)
    elif location <= ABDOMEN and not wound.lethal:
        foe.down, foe.knocked_out = True, True
    if wound.result == DEATH and location <= HEART:
        foe.dead = True
    elif wound.result == DEATH:
        wound_mortally(foe, amputation_needs(location))
    elif wound.result == MORTAL:
        wound_mortally(foe, DIFFICULT)


def amputation_needs(location: int) -> int:
    segment = location - (LEFT if location >= LEFT else RIGHT)
    if location == ABDOMEN or segment in (UPPER_ARM, UPPER_LEG):
        return VERY_DIFFICULT
    return AVERAGE if segment in (HAND, FOOT) else DIFFICULT


def suffer_quickly(foe: State, wound: Wound) -> None:
    result = wound.result
    foe.harmed |= WOUND_STATE[result] > 0
    foe.flesh_wounds += result in (FLESH, BRUISED)
    foe.bruises[0] += result == BRUISED
    foe.crippling_wounds += result in (CRIPPLING, MORTAL)
    foe.disabled |= WOUND_STATE[result] > 1
    foe.dead = result == DEATH
    if result == MORTAL:
        wound_mortally(foe, DIFFICULT)
    if result == KNOCKED_OUT or (wound.failed_nerve and foe.quick_morale_removes):
        fall(foe)
    elif result == STUNNED or wound.failed_nerve:
        daze(foe)


def wound_mortally(foe: State, medicine_needs: int) -> None:
    foe.bleeding = True
    if foe.mortal_wounds < MOST_MORTAL_WOUNDS:
        foe.bled_for[foe.mortal_wounds] = 0
        foe.medicine_needs[foe.mortal_wounds] = medicine_needs
        foe.mortal_wounds += 1


def daze(foe: State) -> None:
    foe.stunned, foe.dazed = True, True


def fall(foe: State) -> None:
    foe.down, foe.out_for = True, FOREVER


def measure(foe: State) -> tuple[int, ...]:
    return foe.first_location, foe.worst_result
