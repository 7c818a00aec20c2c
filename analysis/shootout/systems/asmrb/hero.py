"""Stock Hero, as we read it: ASMRB with its additions to damage and aiming taken out."""

from shootout.game.variants import derive
from shootout.systems.asmrb import SYSTEM

SWITCHES = {
    # Armour is plain DEF, and PD always counts behind it.
    "piercing": False,
    "speed_class_def": 0,
    "rigid_armour": False,
    "damage_ignorance": False,
    "mortality": False,
    "recoil": False,
    "level_limit": False,
    "sights": False,
    "set_ocv": 1,
    "longest_burst": 10,
}
HERO = derive(SYSTEM, "hero", "Stock Hero", {"switches": SWITCHES})
