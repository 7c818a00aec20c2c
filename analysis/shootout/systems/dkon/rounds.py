"""Between attacks: blood loss, unconsciousness, aid and healing."""

from shootout.game import roll, under
from shootout.systems.dkon.effects import LOST
from shootout.systems.dkon.records import FIRST_AID, MEDIC, MORALE, OUT_FOR, State
from shootout.systems.dkon.switches import (
    LEFT_ARM,
    LEFT_LEG,
    MOST_BLEEDING_TURNS,
    RIGHT_ARM,
    RIGHT_LEG,
)


def initiative(me: State) -> int:
    """The higher Job Number acts first (ours)."""
    return int(me.job_number)


def ready(me: State) -> bool:
    """Anyone awake and with an arm left may attack."""
    return min(me.impairment[RIGHT_ARM], me.impairment[LEFT_ARM]) < LOST


def gait(me: State) -> int:
    """Each Dp that impairs the legs, or everything, takes a per cent (§5). A lost leg ends it."""
    impairment = me.impairment[RIGHT_LEG] + me.impairment[LEFT_LEG]
    if impairment >= LOST:
        return 0
    return max(100 - impairment - me.overall_impairment, 0) if me.wounded_movement else 100


def rest(me: State, seconds: int) -> None:
    """Nothing heals in under a day (§8). New wounds will need new aid."""
    me.care *= me.bleeding


def bleed(me: State) -> None:
    """Each wound loses its Dp in blood every turn, for as many turns as the table says (§7)."""
    me.blood_lost += me.flow
    me.dead = me.blood_lost >= me.blood_points
    for age in range(MOST_BLEEDING_TURNS - 1, 0, -1):
        me.simple_dp[age], me.severe_dp[age] = me.simple_dp[age - 1], me.severe_dp[age - 1]
    me.simple_dp[0], me.severe_dp[0] = 0, 0
    close_wounds(me, me.simple_turns[me.care], me.severe_turns[me.care])


def close_wounds(me: State, simple_age: int, severe_age: int) -> None:
    me.flow -= me.simple_dp[simple_age] + me.severe_dp[severe_age]
    me.simple_dp[simple_age], me.severe_dp[severe_age] = 0, 0
    me.bleeding = me.flow > 0


def end_of_round(me: State) -> None:
    """A knockout lasts (1d20 + 20) x 10 minutes (§6)."""
    if me.down and me.out_for == 0:
        me.out_for = (roll(OUT_FOR) + 20) * me.turns_in_ten_minutes


def treat(me: State, care: str) -> None:
    """Aid needs no roll. It shortens the bleeding, and gives no blood back (§7)."""
    me.care = MEDIC if care == "medic" else FIRST_AID
    for age in range(1, MOST_BLEEDING_TURNS):
        close_wounds(me, max(age, me.simple_turns[me.care]), max(age, me.severe_turns[me.care]))


def holds(me: State) -> bool:
    """Morale (ours): 10 + 10 x Job Number, less every Dp taken."""
    return under(MORALE, min(max(10 + 10 * me.job_number - me.dp, 1), 99))


def days_to_heal(me: State) -> int:
    """With total rest, 1 Dp and 2 Blood Points a day (§8)."""
    return max(me.dp, (me.blood_lost + 1) // 2)
