"""Two sides fight it out."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, cast

from shootout.catalogue import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scenario
from shootout.combat.arming import Arming, Member
from shootout.combat.casting import cast_job
from shootout.combat.duel import DUEL, fighter_names
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.options import ENCOUNTER_RULINGS
from shootout.results.duels import SIDES, Duels
from shootout.studies.answer import run_study
from shootout.studies.case import caveat_column
from shootout.studies.play import Play
from shootout.studies.populations import TARGETS, Draw
from shootout.studies.registry import Axes, PlannedCase, StudySpec, Values
from shootout.studies.sides import Combatant, Side, sizes
from shootout.studies.signatures import takes_options
from shootout.studies.specs.aftermath import care_in, care_rules, care_ticks
from shootout.studies.specs.fight import COLUMNS, clock_columns

Armed = tuple[Fighter, Weapon, tuple[Armour, ...]]
DRAW = int(ENCOUNTER_RULINGS["draw_actions"])
WHO = "target_weapon", "shooter_armour", "sides", "ally", "foe"


@takes_options
def duel(**options: Any) -> Duels:
    """Win, loss and draw for the shooter's side, with length and casualties.

    `weapon` is the shooter's and `armour` the target's; unstated, the other side's is the same.
    For mixed squads, `ally` and `foe` list the members of each side: "2 x soldier, M14, NIJ III".
    A fighter whose row has a Weapon or an Armour column has that gear, unless other gear is stated.
    The starting range, stance and other circumstances hold for both sides alike.
    Both sides play well, unless `play` says otherwise.

    Example:
        >>> duel(weapon="Uzi", target_weapon="9mm", sides=["1v1", "1v2"]).frame
    """
    return cast(Duels, run_study("duel", options))


def plan(
    translator: Translator,
    scenario: Scenario,
    *,
    targeting: str | None,
    holstered: str | None,
    cover_nearby: bool | None,
    morale: bool,
    surprise: str,
    care: str,
    delay_s: float,
    max_seconds: float,
    **rest: Any,
) -> PlannedCase:
    if scenario.scene.dodge:
        raise InputError("A fighter who dodges does not attack, so a duel has no dodge. Drop it.")
    shooters, targets = line_up(scenario, **{name: rest[name] for name in WHO})
    scene, near = scenario.scene, scenario.scene._replace(range_m=0)
    play = Play.of(rest, translator.system)

    def members(armed: list[Armed], side: int) -> list[Member]:
        return [
            Member(
                fighter,
                worn,
                (gun,),
                scene if side else near,
                targeting or play.targeting(side, "spread"),
                surprised=surprise == SIDES[1 - side],
                freedom=play.freedom(side, scenario.stated),
                holstered=holstered in (SIDES[side], "both"),
                cover_near=bool(cover_nearby),
            )
            for fighter, gun, worn in armed
        ]

    party, foes = members(shooters, 0), members(targets, 1)
    translator = translator.suited_to(*uses([*party, *foes]))
    clock, care = translator.clock, care_in(translator, care)
    arming = Arming(translator, ceil(max_seconds / clock.tick_s))
    morale = morale and translator.system.hooks.holds is not None
    waiting = care_ticks(care, delay_s, clock.tick_s)
    fight = arming.fight(party, foes, morale=morale, care=care, care_ticks=waiting, draw=DRAW)
    job = cast_job(
        translator.system, DUEL, [fight], round_ticks=clock.ticks, **play.course([fight])
    )
    house_rules = (*fighting_rules(arming, morale, surprise != "none"), *care_rules(care))
    columns = {"shooters": len(party), "targets": len(foes)} | clock_columns(translator, job)
    return PlannedCase(job, house_rules, columns | caveat_column(arming.caveats))


def uses(everyone: Sequence[Member]) -> Iterator[Scenario]:
    """Each fighter with each of their weapons, to see which rules they need."""
    for each in dict.fromkeys(everyone):
        for weapon in filter(None, (*each.weapons, each.wounded_by)):
            yield Scenario(weapon, each.armour, each.fighter, each.fighter, each.scene)


def fighting_rules(arming: Arming, morale: bool, surprise: bool) -> tuple[str, ...]:
    """The house rules that two sides lean on."""
    return *arming.house_rules, *["morale"] * morale, *["surprise"] * surprise


def line_up(
    scenario: Scenario,
    target_weapon: Weapon | None,
    shooter_armour: tuple[Armour, ...] | None,
    sides: str,
    ally: Side | None,
    foe: Side | None,
) -> tuple[list[Armed], list[Armed]]:
    shooters, targets = sizes(sides)
    if (ally and shooters != len(ally)) or (foe and targets != len(foe)):
        raise InputError(f"sides is {sides}, but ally or foe lists another number. Drop sides.")
    weapon, armour = scenario.weapon, scenario.armour
    allies = ally or [Combatant(scenario.shooter)] * shooters
    foes = foe or [Combatant(scenario.target)] * targets
    return (
        [(a.fighter, a.weapon or weapon, a.armour or shooter_armour or armour) for a in allies],
        [(f.fighter, f.weapon or target_weapon or weapon, f.armour or armour) for f in foes],
    )


def true_sides(axes: Axes) -> Axes:
    """A side that is listed has as many as it lists."""
    (ally,), (foe,) = axes["ally"], axes["foe"]

    def size(stated: int, listed: Side | None) -> int:
        return len(listed) if listed and stated == 1 else stated

    each = (f"{size(a, ally)}v{size(b, foe)}" for a, b in map(sizes, axes["sides"]))
    return {"sides": list(dict.fromkeys(each))}


def both_sides(draw: Draw, scenario: Scenario, own: Values) -> tuple[Scenario, Values]:
    """Each member of a side is drawn apart."""
    allies, foes = line_up(scenario, **{name: own[name] for name in WHO})

    def drawn(members: list[Armed], first: int) -> Side:
        positions = enumerate(members, first)
        return Side(Combatant(draw(each[0], position), *each[1:]) for position, each in positions)

    return scenario, {**own, "ally": drawn(allies, 0), "foe": drawn(foes, TARGETS)}


def names(values: Values) -> list[list[str]]:
    shooters, targets = sizes(values["sides"])
    every = fighter_names(shooters, shooters + targets)
    return [every if len(every) > 2 else ["shooter", "target"]]


STUDY = StudySpec(
    Duels,
    plan,
    "win",
    {"shooters": int, "targets": int, **COLUMNS},
    {"trials": 100_000, "weapon": "9mm Parabellum", "armour": "none"},
    headline=("result",),
    cast=both_sides,
    implied=true_sides,
    names=names,
)
