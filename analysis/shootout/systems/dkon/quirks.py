"""Where [d] gives figures that a player would not expect."""

from functools import lru_cache

from shootout.game import (
    Matchup,
    Quirk,
)
from shootout.game.tables import band
from shootout.systems.dkon.records import Shot
from shootout.systems.dkon.switches import NECK, Rules

LARGE_KG = 150  # two people
USUAL_JOB_NUMBER = 5
BAND = range(6, 10)  # Dp


def _large(m: Matchup, shot: Shot, rules: Rules) -> bool:
    return m.target.entry.mass_kg >= LARGE_KG and shot.e_factor > min(_met(m, shot))


def _in_the_band(m: Matchup, shot: Shot, rules: Rules) -> bool:
    """By the least armour that is met, since those wounds decide the result."""
    if m.weapon.entry.kind in ("melee", "bow", "thrown"):
        return False
    return shot.e_factor - min(_met(m, shot)) in BAND and _one_band(rules)


@lru_cache(maxsize=64)
def _one_band(rules: Rules) -> bool:
    """A variant may have split it."""
    shock = rules.shock_percent if rules.sixths == "percent" else rules.shock_faces
    zones = rules.torso_1_death, rules.torso_2_death, rules.torso_3_death, rules.torso_4_death
    tables = rules.head_death, rules.head_knockout, shock, *zones
    return all(band(table, BAND[0]) == band(table, BAND[-1]) for table in tables)


def _near_its_armour(m: Matchup, shot: Shot, rules: Rules) -> bool:
    """Far from the armour's rating, the other games leave nothing to luck either."""
    if shot.melee or not m.armour[0].entry.covers:
        return False
    return shot.e_factor / 2 <= max(_met(m, shot)) <= 2 * shot.e_factor


def _skilled(m: Matchup, shot: Shot, rules: Rules) -> bool:
    return m.target["job_number"] != USUAL_JOB_NUMBER and not shot.melee and m.scene.rolls_to_hit


def _neck(m: Matchup, shot: Shot, rules: Rules) -> bool:
    return m.in_duel and m.scene.rolls_to_hit and NECK in shot.location.totals


def _met(m: Matchup, shot: Shot) -> tuple[int, ...]:
    """The Armor Class of each place that can be hit."""
    if m.scene.location or m.scene.aim_at:
        return tuple(shot.armour[place] for place in set(shot.location.totals))
    return shot.armour


QUIRKS = (
    Quirk("size", "size does not soften a wound, so an elephant falls as a person does", _large),
    Quirk(
        "wound band",
        "wounds of 6 to 9 damage points roll alike, so a .22 drops people as often as a 9mm",
        _in_the_band,
    ),
    Quirk("sure armour", "armour stops a given round always or never", _near_its_armour),
    Quirk("target's skill", "a target's skill makes it no harder to shoot", _skilled, ours=True),
    Quirk("neck wound", "a neck wound hinders every action", _neck, ours=True),
)
