"""What a wound does to its victim."""

from shootout.systems.dkon.records import NO_CARE, State, Wound
from shootout.systems.dkon.switches import HEAD, NECK, TORSO

LOST = 1000  # the impairment of an amputated limb


def suffer(foe: State, wound: Wound) -> None:
    """Each Dp impairs, and bleeds for some turns (§5, §7)."""
    if foe.first_location == 0:
        foe.first_location = wound.location + 1
    foe.dp += wound.dp
    foe.harmed |= wound.dp > 0
    foe.dead |= wound.killed
    foe.down |= wound.knocked_out
    foe.disabled |= wound.amputated
    foe.impairment[wound.location] += wound.dp + LOST * wound.amputated
    impairs_all = (wound.location == HEAD) | (foe.neck_impairs & (wound.location == NECK))
    impairs_all |= foe.torso_impairs & (wound.location >= TORSO)
    foe.overall_impairment += wound.dp * impairs_all
    if wound.killed:
        return
    foe.flow += wound.dp
    foe.bleeding = foe.flow > 0
    if wound.vessel or wound.amputated:
        foe.severe_dp[0] += wound.dp
        foe.blood_at_stake += wound.dp * foe.severe_turns[NO_CARE]
    else:
        foe.simple_dp[0] += wound.dp
        foe.blood_at_stake += wound.dp * foe.simple_turns[NO_CARE]


def measure(foe: State) -> tuple[int, ...]:
    return foe.first_location, foe.dp, 0 if foe.dead else foe.blood_at_stake
