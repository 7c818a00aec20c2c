"""A party against one gang after another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from math import ceil
from pathlib import Path
from typing import Any, cast

from shootout.catalogue import Fighter
from shootout.catalogue.scenario import Scenario, Scene, consistent
from shootout.combat.arming import Arming, Member, Throwing
from shootout.combat.casting import cast_job
from shootout.combat.night import NIGHT, RECOVERY_S
from shootout.combat.plan import MAX_FIGHTERS, SIDEARM
from shootout.combat.translating import Translator
from shootout.errors import InputError, NotCovered
from shootout.options import ENCOUNTER_RULINGS, SCENE
from shootout.results.encounters import Encounters
from shootout.studies.answer import answer
from shootout.studies.case import caveat_column
from shootout.studies.night import OWN, Fight, Group, Night, members, names, resized
from shootout.studies.play import Play
from shootout.studies.populations import Draw
from shootout.studies.question import ask
from shootout.studies.registry import PlannedCase, StudySpec, Values
from shootout.studies.signatures import takes_options
from shootout.studies.specs.aftermath import care_in, care_rules, care_ticks
from shootout.studies.specs.duel import fighting_rules, uses
from shootout.studies.specs.fight import COLUMNS, clock_columns

Sides = tuple[list[Member], list[Member]]


@takes_options
def encounter(night: str | Path | dict[str, Any] | list[Any], **options: Any) -> Encounters:
    """The party's chance of winning, of a death and of a wipe, up to the end of each fight.

    `night` is a TOML file, or a dictionary of its keys. An option such as `range_m` or `care`
    outranks the file, in every fight. `weapon` and `armour` replace those of all the party.
    `.characters` has each character's fate.

    Example:
        >>> night = {"party": ["2 x soldier, M14"], "fight": [{"foes": ["3 x thug, 9mm"]}]}
        >>> encounter(night, gang=[2, 4, 6], system="dkon", trials=10_000).frame
    """
    question = ask({**options, "night": night}, "encounter", warn=False)
    if question.axes["fight"] == [None]:
        most = max(len(each.fights) for each in question.axes["night"])
        question = replace(question, axes={**question.axes, "fight": [*range(1, most + 1)]})
    return cast(Encounters, answer(question))


def plan(
    translator: Translator, scenario: Scenario, draw: Draw | None = None, **own: Any
) -> PlannedCase:
    if scenario.scene.dodge:
        raise InputError("A fighter who dodges does not attack, so an encounter has no dodge.")
    fights = fights_of(own)
    play = Play.of(own, translator.system)
    sides = [_sides(each, number, scenario, draw, play) for number, each in enumerate(fights, 1)]
    translator = translator.suited_to(*uses([each for side in chain(*sides) for each in side]))
    sides = [(_tending(translator, party), _tending(translator, foes)) for party, foes in sides]
    everyone, has_morale = (
        [each for side in chain(*sides) for each in side],
        translator.system.hooks.holds,
    )
    clock, ruled = translator.clock, _rulings(own)
    throwing = Throwing(ruled["throw_m"], ruled["grenade_near_m"], ruled["grenade_far_m"])
    arming, played = Arming(translator, ceil(own["max_seconds"] / clock.tick_s), throwing), []
    for number, (party, foes) in enumerate(sides):
        following = own["night"].fights[number : number + 2][-1]
        care = care_in(translator, own["care"] or following.care)
        morale = fights[number].morale if own["morale"] is None else own["morale"]
        fight = arming.fight(
            party,
            foes,
            morale=bool(morale and has_morale),
            draw=ruled["draw_actions"],
            safe=round(100 * throwing.far_m),
            care=care,
            care_ticks=care_ticks(
                care or max(each.tends for each in party), own["delay_s"], clock.tick_s
            ),
            rest_ticks=int(60 * following.rest_minutes / clock.tick_s),
            rest_s=int(60 * following.rest_minutes),
        )
        played.append(fight)
    recovery = int(RECOVERY_S / clock.tick_s)
    job = cast_job(
        translator.system,
        NIGHT,
        played,
        round_ticks=clock.ticks,
        recovery_ticks=recovery,
        **play.course(played),
    )
    leans_on = {
        "choice of weapon": any(each.weapons[SIDEARM] for each in everyone),
        "leaving when out of ammunition": any(any(each.stocks[:2]) for each in everyone),
        "no morale": not has_morale and any(each.morale for each in fights),
        "old wounds": any(each.wounds for each in everyone),
    }
    house_rules = (
        *fighting_rules(arming, any(f.morale for f in played), any(e.surprised for e in everyone)),
        *care_rules(max(*(each.care for each in played), *(each.tends for each in everyone))),
        *(rule for rule in leans_on if leans_on[rule]),
    )
    columns = {"party": "; ".join(names(fights[0].party)), "foes": len(sides[-1][1])}
    columns |= clock_columns(translator, job) | caveat_column(arming.caveats)
    return PlannedCase(job, house_rules, columns)


def _tending(translator: Translator, side: list[Member]) -> list[Member]:
    """Nobody stops to give care that would do nothing."""
    return [each._replace(tends=care_in(translator, each.tends)) for each in side]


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


def _rulings(own: Values) -> Values:
    return {
        name: usual if own[name] is None else own[name] for name, usual in ENCOUNTER_RULINGS.items()
    }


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
            member = _member(group, scene if first else scene._replace(range_m=group.range_m))
            yield member._replace(
                targeting=group.targeting or play.targeting(first > 0, "nearest"),
                freedom=play.freedom(first > 0, stated),
            )

    gear: dict[str, Any] = {} if scenario.weapon == OWN["weapon"] else {"weapon": scenario.weapon}
    gear |= {} if scenario.armour == (OWN["armour"],) else {"armour": scenario.armour}
    party = side(fight.party, 0, scenario.shooter, **gear)
    return [*party], [*side(fight.foes, number * MAX_FIGHTERS, scenario.target)]


def _member(group: Group, scene: Scene) -> Member:
    return Member(
        fighter=group.fighter,
        armour=group.armour,
        weapons=(group.weapon, group.sidearm, group.grenade),
        stocks=(group.ammunition, group.sidearm_ammunition, group.grenades),
        scene=consistent(scene),
        barrier=group.cover_material,
        targeting="nearest",
        holstered=group.holstered,
        cover_near=group.cover_nearby,
        surprised=group.surprised,
        arrives=group.arrives,
        tends=group.first_aid,
        wounds=group.wounds,
        wounded_by=group.wounded_by if group.wounds else None,
    )


def with_draw(draw: Draw, scenario: Scenario, own: Values) -> tuple[Scenario, Values]:
    return scenario, {**own, "draw": draw}


def fighter_names(own: Values) -> list[list[str]]:
    def foes(fight: Fight) -> Iterator[str]:
        ours = {*names(fight.party)}
        return (f"enemy {name}" if name in ours else name for name in names(fight.foes))

    return [[*names(fight.party), *foes(fight)] for fight in fights_of(own)]


STUDY = StudySpec(
    Encounters,
    plan,
    "win",
    {"party": str, "foes": int, **COLUMNS},
    {"trials": 100_000, "weapon": "own", "armour": "own", "care": None, "morale": None},
    headline=("result", "deaths", "wipe"),
    cast=with_draw,
    wearer="shooter",
    scene_keys=(),
    names=fighter_names,
)
