"""What a wound does to its victim."""

from shootout.systems.dkon.records import Cell, Condition, Wound
from shootout.systems.dkon.switches import HEAD, NECK, TORSO
from shootout.systems.hooks import NO_CARE

LOST = 1000  # the impairment of an amputated limb


def suffer(cell: Cell, foe: Condition, wound: Wound) -> None:
    """Each Dp impairs, and bleeds for some turns (§5, §7)."""
    if foe.first_location == 0:
        foe.first_location = wound.location + 1
    foe.dp += wound.dp
    foe.harmed |= wound.dp > 0
    foe.dead |= wound.killed
    foe.down |= wound.knocked_out
    foe.disabled |= wound.amputated
    foe.impairment[wound.location] += wound.dp + LOST * wound.amputated
    impairs_all = (wound.location == HEAD) | (cell.neck_impairs & (wound.location == NECK))
    impairs_all |= cell.torso_impairs & (wound.location >= TORSO)
    foe.overall_impairment += wound.dp * impairs_all
    if wound.killed:
        return
    foe.flow += wound.dp
    foe.bleeding = foe.flow > 0
    if wound.vessel or wound.amputated:
        foe.severe_dp[0] += wound.dp
        foe.blood_at_stake += wound.dp * cell.severe_turns[NO_CARE]
    else:
        foe.simple_dp[0] += wound.dp
        foe.blood_at_stake += wound.dp * cell.simple_turns[NO_CARE]


def measure(cell: Cell, foe: Condition, out: list[int]) -> None:
    out[0] = foe.first_location
    out[1] = foe.dp
    out[2] = 0 if foe.dead else foe.blood_at_stake
