"""From a night, and the options that outrank its file, to a job."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from shootout.catalogue import Fighter
from shootout.catalogue.scenario import Scenario, Scene, consistent
from shootout.combat.account import Participant
from shootout.combat.arming import Member, Throwing
from shootout.combat.night import NIGHT, RECOVERY_S
from shootout.combat.plan import MAX_FIGHTERS, SIDEARM
from shootout.combat.translating import Translator
from shootout.errors import InputError, NotCovered
from shootout.options import ENCOUNTER_RULINGS, SCENE
from shootout.runtime.job import PLAIN
from shootout.studies.fighting import Staging
from shootout.studies.night import OWN, Fight, Group, Night, members, names, resized
from shootout.studies.play import Play
from shootout.studies.populations import Draw
from shootout.studies.registry import PlannedCase, Values
from shootout.studies.telling import Rosters, told_apart

NO_MORALE = "no morale"
Sides = tuple[list[Member], list[Member]]


def plan(
    translator: Translator, scenario: Scenario, draw: Draw | None = None, **own: Any
) -> PlannedCase:
    fights, play = fights_of(own), Play.of(own, translator.system)
    sides = [_sides(each, number, scenario, draw, play) for number, each in enumerate(fights, 1)]
    everyone = [each for side in chain(*sides) for each in side]
    night: Night = own["night"]
    ruled = ENCOUNTER_RULINGS | {key: own[key] for key in ENCOUNTER_RULINGS if own[key] is not None}
    throwing = Throwing(ruled["throw_m"], ruled["grenade_near_m"], ruled["grenade_far_m"])
    staging = Staging(translator, everyone, own, throwing)
    tick_s, has_morale = staging.translator.clock.tick_s, staging.translator.system.hooks.holds
    for number, (party, foes) in enumerate(sides):
        following = night.fights[number : number + 2][-1]
        staging.add(
            party,
            foes,
            morale=fights[number].morale if own["morale"] is None else own["morale"],
            care=own["care"] or following.care,
            draw=ruled["draw_actions"],
            safe=round(100 * throwing.far_m),
            rest_ticks=int(60 * following.rest_minutes / tick_s),
            rest_s=int(60 * following.rest_minutes),
        )
    leans_on = {
        "choice of weapon": any(each.weapons[SIDEARM] for each in everyone),
        "leaving when out of ammunition": any(any(each.stocks[:2]) for each in everyone),
        NO_MORALE: not has_morale and any(each.morale for each in fights),
        "old wounds": any(each.wounds for each in everyone),
    }
    columns = {"party": "; ".join(names(fights[0].party)), "foes": len(sides[-1][1])}
    rolled = night.rolled if own["rolled"] is None else own["rolled"]
    course = {"recovery_ticks": int(RECOVERY_S / tick_s), "rolls_stats": rolled}
    return staging.planned(NIGHT, play, columns, leans_on, **course)


def fights_of(own: Values) -> list[Fight]:
    """Those that are played, with their gangs at the size asked for."""
    night: Night | None = own["night"]
    if night is None:
        raise InputError("An encounter needs its file. Give it as the option night.")
    last, gang, gang_in = own["fight"] or len(night.fights), own["gang"], own["gang_in"]
    if max(last, gang_in or 1) > len(night.fights):
        raise NotCovered(f"this night ends with fight {len(night.fights)}")
    fights = [
        each._replace(foes=tuple(resized(each.foes, gang)))
        if gang and gang_in in (None, number)
        else each
        for number, each in enumerate(night.fights[:last], 1)
    ]
    if any(len(members(each.party + each.foes)) > MAX_FIGHTERS for each in fights):
        raise NotCovered(f"over {MAX_FIGHTERS} fighters")
    return fights


def _sides(fight: Fight, number: int, scenario: Scenario, draw: Draw | None, play: Play) -> Sides:
    """The shooter and the target stand in for each average fighter on their side."""
    asked = {name: getattr(scenario.scene, name) for name in scenario.stated}

    def side(
        groups: Sequence[Group], first: int, stand_in: Fighter, **fixed: Any
    ) -> Iterator[Member]:
        for position, group in enumerate(members(groups), first):
            fighter = stand_in if group.fighter.name == "average" else group.fighter
            group = group._replace(fighter=draw(fighter, position) if draw else fighter, **fixed)
            stated = {key: getattr(group, key) for key in Group._fields if key in SCENE}
            stated = {key: value for key, value in stated.items() if value is not None} | asked
            scene = Scene(**{"light": fight.light, **stated})
            yield Member(
                fighter=group.fighter,
                armour=group.armour,
                weapons=(group.weapon, group.sidearm, group.grenade),
                stocks=(group.ammunition, group.sidearm_ammunition, group.grenades),
                scene=consistent(scene if first else scene._replace(range_m=group.range_m)),
                barrier=group.cover_material,
                targeting=group.targeting or play.targeting(first > 0, "nearest"),
                freedom=play.freedom(first > 0, stated),
                holstered=group.holstered,
                cover_near=group.cover_nearby,
                surprised=group.surprised,
                arrives=group.arrives,
                tends=group.first_aid,
                wounds=group.wounds,
                wounded_by=group.wounded_by if group.wounds else None,
            )

    gear: dict[str, Any] = {} if scenario.weapon == OWN["weapon"] else {"weapon": scenario.weapon}
    gear |= {} if scenario.armour == (OWN["armour"],) else {"armour": scenario.armour}
    party = side(fight.party, 0, scenario.shooter, **gear)
    return [*party], [*side(fight.foes, number * MAX_FIGHTERS, scenario.target)]


def with_draw(draw: Draw, scenario: Scenario, own: Values) -> tuple[Scenario, Values]:
    return scenario, {**own, "draw": draw}


def rosters(scenario: Scenario, own: Values) -> Rosters:
    def side(groups: Sequence[Group], armed: list[Member]) -> list[Participant]:
        pairs = zip(members(groups), armed, strict=True)
        return [Participant(group.name, e.fighter, e.weapons, e.armour) for group, e in pairs]

    sides = (
        (each, _sides(each, 1, scenario, None, Play((PLAIN, PLAIN)))) for each in fights_of(own)
    )
    roles = "average", "average"  # as its tables call them
    return [told_apart(side(f.party, a), side(f.foes, b), roles) for f, (a, b) in sides]
