"""Where Lead & Chrome gives figures that a player would not expect."""

from shootout.game import Matchup, Quirk
from shootout.systems.leadchrome.records import Shot
from shootout.systems.leadchrome.switches import ABDOMEN, CHEST, HEART, Rules

USUAL = 3, 6  # skill and Agility, which are a defence in melee
TORSO = frozenset({CHEST, HEART, ABDOMEN})


def _skilled(m: Matchup, shot: Shot, rules: Rules) -> bool:
    if shot.melee or not m.scene.rolls_to_hit:
        return False
    skill, agility = USUAL
    return bool(m.target["skill"] != skill or m.target["agility"] > agility)


def _torso(m: Matchup, shot: Shot, rules: Rules) -> bool:
    fights_on = m.in_duel and m.scene.rolls_to_hit
    return fights_on and rules.mode == "detailed" and not TORSO.isdisjoint(shot.location.totals)


QUIRKS = (
    Quirk("target's skill", "a target's skill makes it no harder to shoot", _skilled, ours=True),
    Quirk("torso wound", "a Flesh Wound to the torso takes 1 from every attack", _torso, ours=True),
)
