"""Where Lead & Chrome gives figures that a player would not expect."""

from shootout.systems.leadchrome.records import Cell
from shootout.systems.leadchrome.switches import ABDOMEN, CHEST, DETAILED, HEART, Rules
from shootout.systems.system import Matchup, Quirk

USUAL = 3, 6  # skill and Agility, which are a defence in melee
TORSO = frozenset({CHEST, HEART, ABDOMEN})


def _skilled(m: Matchup, cell: Cell, rules: Rules) -> bool:
    if cell.melee or not m.scene.rolls_to_hit:
        return False
    skill, agility = USUAL
    return bool(m.target["skill"] != skill or m.target["agility"] > agility)


def _torso(m: Matchup, cell: Cell, rules: Rules) -> bool:
    fights_on = m.in_duel and m.scene.rolls_to_hit
    return fights_on and cell.mode == DETAILED and not TORSO.isdisjoint(cell.locations)


QUIRKS = (
    Quirk("target's skill", "a target's skill makes it no harder to shoot", _skilled, ours=True),
    Quirk("torso wound", "a Flesh Wound to the torso takes 1 from every attack", _torso, ours=True),
)
