"""The odds of Tasks, Stat Checks and face-offs."""

from types import SimpleNamespace
from typing import cast

from shootout.dice.loose import every_way
from shootout.dice.rolls import Pool, Roll, roll, under
from shootout.systems.arguments import row, truth, whole, word
from shootout.systems.leadchrome.attack import task
from shootout.systems.leadchrome.records import TASK, Shot

__all__ = [
    "intimidate_chance",
    "natural_chance",
    "stat_check_chance",
    "strike_first_chance",
    "task_chance",
]

CHECK = Roll("Stat Check", "d10")
DIFFICULTIES = {
    "very easy": 10,
    "easy": 15,
    "average": 20,
    "difficult": 25,
    "very difficult": 30,
    "nearly impossible": 35,
    "impossible": 40,
}
EASIER = {"2d10": 0, "1d10": 5}  # the dropped rule set every difficulty this much lower
MOST_MODIFIER = 50
FACE_OFF_TRIES = 3


def task_chance(
    stat: int,
    skill: int,
    difficulty: int | str = "average",
    modifier: int = 0,
    *,
    dice: str = "2d10",
    naturals: bool = True,
) -> float:
    """The chance that a Task succeeds. `difficulty` is a name, or a number on the 2D10 scale.

    `dice="1d10"` is the rule that the author dropped. That its 1 fails and its 10 rolls on is
    ours; `naturals=False` takes the lowest and highest rolls at face value, with either dice.
    """
    if isinstance(difficulty, str):
        difficulty = row("difficulty", difficulty, DIFFICULTIES)
    dice = word("dice", dice, EASIER)
    bonus = whole("stat", stat, 0, 30) + whole("skill", skill, 0, 10) + _modifier(modifier)
    needs, pool = whole("difficulty", difficulty, 0, 100) - EASIER[dice] - bonus, Pool.of(dice)
    # The attack's own rule, which reads no more of a shot than this.
    naturals_of = cast(
        Shot, SimpleNamespace(fumble=pool.number, exceptional=pool.number * pool.sides)
    )
    if truth("naturals", naturals):
        ways = every_way(lambda: task(naturals_of, needs, 0) >= 0, {TASK: pool})
    else:
        ways = every_way(lambda: roll(TASK) >= needs, {TASK: pool})
    return ways.get(True, 0.0)


def natural_chance(dice: str = "2d10") -> float:
    """The chance of a fumble, which is also that of an exceptional success."""
    pool = Pool.of(word("dice", dice, EASIER))
    return every_way(lambda: under(TASK, pool.number), {TASK: pool})[True]


def stat_check_chance(stat: int, modifier: int = 0) -> float:
    """A D10 at or under the modified stat. No roll passes or fails of itself (ours)."""
    number = whole("stat", stat, 0, 30) + _modifier(modifier)
    return every_way(lambda: under(CHECK, number)).get(True, 0.0)


def intimidate_chance(
    nerve: int, reputation: int, foe_nerve: int, foe_reputation: int, tries: int = FACE_OFF_TRIES
) -> float:
    """The chance that the foe backs down: D10 + Nerve + Reputation each. Ties go to them (ours)."""
    edge = _standing("", nerve, reputation) - _standing("foe_", foe_nerve, foe_reputation)
    return _face_off(edge, tries, opposed=True)


def strike_first_chance(
    nerve: int, foe_nerve: int, foe_reputation: int, tries: int = FACE_OFF_TRIES
) -> float:
    """The chance of daring to start the fight: D10 + Nerve over the foe's Nerve + Reputation."""
    edge = _standing("", nerve, 0) - _standing("foe_", foe_nerve, foe_reputation)
    return _face_off(edge, tries, opposed=False)


def _face_off(edge: int, tries: int, opposed: bool) -> float:
    """A natural 1 fails, and ends the tries."""

    def one_try() -> str:
        if (mine := roll(CHECK)) == 1:
            return "fumbles"
        return "wins" if mine + edge > (roll(CHECK) if opposed else 0) else "loses"

    ways = every_way(one_try)
    before = range(whole("tries", tries, 1, FACE_OFF_TRIES))
    return ways.get("wins", 0.0) * sum(ways.get("loses", 0.0) ** lost for lost in before)


def _standing(whose: str, nerve: int, reputation: int) -> int:
    return whole(f"{whose}nerve", nerve, 0, 10) + whole(f"{whose}reputation", reputation, 0, 20)


def _modifier(modifier: int) -> int:
    return whole("modifier", modifier, -MOST_MODIFIER, MOST_MODIFIER)
