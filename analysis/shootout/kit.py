"""All that a new rule system is written with. The guide is docs/new-system.md."""

from shootout.catalogue import Spec
from shootout.dice.rolls import (
    Dice,
    Pool,
    Roll,
    look_up,
    reread,
    roll,
    showing,
    still_under,
    throw,
    under,
)
from shootout.errors import NotCovered
from shootout.systems.hooks import FIRST_AID, MEDIC
from shootout.systems.records import FOREVER, Condition, Wound
from shootout.systems.sheet import Sheet
from shootout.systems.switches import Switches, book, by_name, by_number, by_roll, house, ruling
from shootout.systems.system import Clock, Matchup, Measure, Needs, Pace, Quirk, System, Translation
from shootout.systems.tables import spread

__all__ = [
    "FIRST_AID",
    "FOREVER",
    "MEDIC",
    "Clock",
    "Condition",
    "Dice",
    "Matchup",
    "Measure",
    "Needs",
    "NotCovered",
    "Pace",
    "Pool",
    "Quirk",
    "Roll",
    "Sheet",
    "Spec",
    "Switches",
    "System",
    "Translation",
    "Wound",
    "book",
    "by_name",
    "by_number",
    "by_roll",
    "house",
    "look_up",
    "reread",
    "roll",
    "ruling",
    "showing",
    "spread",
    "still_under",
    "throw",
    "under",
]
