"""Where ASMRB gives figures that a player would not expect."""

from functools import lru_cache

from shootout.catalogue.entries import Armour
from shootout.game import (
    Matchup,
    Quirk,
    Sheet,
)
from shootout.systems.asmrb.records import Shot
from shootout.systems.asmrb.switches import Rules

VITALS = "groin"  # the region, as armour and `location` name it


def _bare_vitals(m: Matchup, shot: Shot, rules: Rules) -> bool:
    if not _vest_only(m.armour) or not _rolls_mortality(m, shot, rules):
        return False
    return not _vitals(rules).isdisjoint(shot.location.totals)


@lru_cache(maxsize=1024)
def _vest_only(armour: tuple[Sheet[Armour], ...]) -> bool:
    worn = {region for layer in armour for region in layer.entry.covers}
    return "torso" in worn and VITALS not in worn


@lru_cache(maxsize=64)
def _vitals(rules: Rules) -> frozenset[int]:
    places = enumerate(rules.locations)
    return frozenset(at for at, each in places if each.critical and each.region == VITALS)


def _torso_only(m: Matchup, shot: Shot, rules: Rules) -> bool:
    if not (m.scene.location or m.scene.aim_at) or not _rolls_mortality(m, shot, rules):
        return False
    places = set(shot.location.totals)
    return all(rules.locations[at].region == "torso" and not shot.critical[at] for at in places)


def _rolls_mortality(m: Matchup, shot: Shot, rules: Rules) -> bool:
    """Is it a wound that kills outright by where it lands?"""
    heavy = m.weapon.entry.heavy or m.target.entry.vehicle
    return rules.mortality and rules.hit_locations and not shot.normal and not heavy


def _our_aim(m: Matchup, shot: Shot, rules: Rules) -> bool:
    if not m.scene.rolls_to_hit or "range_mod" not in m.weapon:
        return False
    aim = (m.weapon.stats.get(name) for name in ("ocv", "range_mod", "sights"))
    return any(stat and stat.source == "house" for stat in aim)


QUIRKS = (
    Quirk(
        "bare vitals",
        "a vest leaves the vitals bare, and it is hits there and to the head that kill outright",
        _bare_vitals,
    ),
    Quirk(
        "torso",
        "the vitals are not part of the torso, so even a .50 BMG there never kills outright",
        _torso_only,
    ),
    Quirk(
        "aim",
        "a weapon whose OCV, Range Mod and sights are not printed has those usual for its kind",
        _our_aim,
        ours=True,
    ),
)
