"""Between attacks: blood loss, unconsciousness, aid and healing."""

from shootout.dice.rolls import Dice, roll, under
from shootout.systems.dkon.attack import LOST
from shootout.systems.dkon.records import MORALE, MOST_BLEEDING_TURNS, OUT_FOR, Cell, Condition
from shootout.systems.dkon.switches import LEFT_ARM, RIGHT_ARM


def initiative(cell: Cell, me: Condition, dice: Dice) -> int:
    """The higher Job Number acts first (ours)."""
    return cell.job_number


def ready(cell: Cell, me: Condition, dice: Dice) -> bool:
    """Anyone awake and with an arm left may attack."""
    return not me.down and min(me.impairment[RIGHT_ARM], me.impairment[LEFT_ARM]) < LOST


def bleed(cell: Cell, me: Condition, dice: Dice) -> None:
    """Each wound loses its Dp in blood every turn, for as many turns as the table says (§7)."""
    simple_turns, severe_turns = cell.simple_turns[me.care], cell.severe_turns[me.care]
    lost, still_open = 0, 0
    for age in range(MOST_BLEEDING_TURNS - 2, -1, -1):
        simple = me.simple_dp[age] * (age < simple_turns)
        severe = me.severe_dp[age] * (age < severe_turns)
        me.simple_dp[age + 1], me.severe_dp[age + 1] = simple, severe
        lost += simple + severe
        still_open += simple * (age + 1 < simple_turns) + severe * (age + 1 < severe_turns)
    me.simple_dp[0], me.severe_dp[0] = 0, 0
    me.blood_lost += lost
    me.bleeding = still_open > 0
    me.dead = me.blood_lost >= cell.blood_points


def tick(cell: Cell, me: Condition, dice: Dice) -> None:
    """A knockout lasts (1d20 + 20) x 10 minutes (§6)."""
    if me.down and me.out_for == 0:
        me.out_for = (roll(dice, OUT_FOR) + 20) * cell.turns_in_ten_minutes


def treat(cell: Cell, me: Condition, dice: Dice, care: int) -> None:
    """Aid needs no roll. It shortens the bleeding, and gives no blood back (§7)."""
    me.care = care


def holds(cell: Cell, me: Condition, dice: Dice) -> bool:
    """Morale (ours): 10 + 10 x Job Number, less every Dp taken."""
    return under(dice, MORALE, min(max(10 + 10 * cell.job_number - me.dp, 1), 99))


def days_to_heal(cell: Cell, me: Condition) -> int:
    """With total rest, 1 Dp and 2 Blood Points a day (§8)."""
    return max(me.dp, (me.blood_lost + 1) // 2)
