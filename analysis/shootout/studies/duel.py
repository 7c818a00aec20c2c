"""The study `duel`: two sides fight it out. Who wins, how soon, and at what cost?"""

from typing import Any, cast

from shootout.catalogue import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scenario
from shootout.combat.account import Participant
from shootout.combat.arming import Member
from shootout.combat.duel import DUEL, fighter_names
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.options import DUELS, ENCOUNTER_RULINGS, PLAYING
from shootout.studies.answer import run_study
from shootout.studies.duel_result import SIDES, Duels
from shootout.studies.fighting import COLUMNS, Staging
from shootout.studies.play import Play
from shootout.studies.populations import TARGETS, Draw
from shootout.studies.registry import Axes, PlannedCase, StudySpec, Values
from shootout.studies.sides import Combatant, Side, sizes
from shootout.studies.signatures import command
from shootout.studies.telling import Ending, Rosters, told_apart, with_fates

Armed = tuple[Fighter, Weapon, tuple[Armour, ...]]
DRAW = int(ENCOUNTER_RULINGS["draw_actions"])
WHO = "target_weapon", "shooter_armour", "sides", "ally", "foe"


def plan(translator: Translator, scenario: Scenario, **own: Any) -> PlannedCase:
    scene, near = scenario.scene, scenario.scene._replace(range_m=0)
    play = Play.of(own, translator.system)

    def member(side: int, fighter: Fighter, gun: Weapon, worn: tuple[Armour, ...]) -> Member:
        return Member(
            fighter,
            worn,
            (gun,),
            scene if side else near,
            own["targeting"] or play.targeting(side, "spread"),
            surprised=own["surprise"] == SIDES[1 - side],
            freedom=play.freedom(side, scenario.stated),
            holstered=own["holstered"] in (SIDES[side], "both"),
            cover_near=bool(own["cover_nearby"]),
        )

    sides = enumerate(line_up(scenario, own))
    party, foes = ([member(side, *each) for each in armed] for side, armed in sides)
    staging = Staging(translator, [*party, *foes], own)
    staging.add(party, foes, own["morale"], own["care"], draw=DRAW)
    columns = {"shooters": len(party), "targets": len(foes)}
    return staging.planned(DUEL, play, columns, {}, rolls_stats=own["rolled"])


def line_up(scenario: Scenario, own: Values) -> tuple[list[Armed], list[Armed]]:
    target_weapon, shooter_armour, sides, ally, foe = (own[name] for name in WHO)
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
    allies, foes = line_up(scenario, own)

    def drawn(members: list[Armed], first: int) -> Side:
        positions = enumerate(members, first)
        return Side(Combatant(draw(each[0], position), *each[1:]) for position, each in positions)

    return scenario, {**own, "ally": drawn(allies, 0), "foe": drawn(foes, TARGETS)}


def rosters(scenario: Scenario, own: Values) -> Rosters:
    sides = line_up(scenario, own)
    ours, theirs = ([Participant(f.name, f, (w,), worn) for f, w, worn in side] for side in sides)
    return [told_apart(ours, theirs)]


def ending(trial: Ending) -> str:
    measures, party = trial.measures, trial.job.plan.fights[0].party
    result, places = measures["result"], fighter_names(party, len(trial.names))
    side = trial.names[:party] if result == "win" else trial.names[party:]
    wins = f"{side[0]}'s side wins" if side[1:] else f"{side[0]} wins"
    draws = {"both down": "both sides fall", "time out": "time runs out", "tie": "it is a tie"}
    outcome = f"{draws.get(result, wins)}{' on points' * trial.is_on_points}, after {trial.seconds}"
    fates = []
    for name, place in zip(trial.names, places, strict=True):
        state = measures[f"{place}_state"]
        if measures[f"{place}_dies"] == "yes" and state != "dead":
            fates.append((name, "died later"))
        elif state != "standing":
            fates.append((name, state))
    return with_fates(outcome, fates)


STUDY = StudySpec(
    Duels,
    plan,
    "win",
    {"shooters": int, "targets": int, **COLUMNS},
    {"trials": 100_000, "weapon": "9mm Parabellum", "armour": "none"},
    takes=(*DUELS, *PLAYING, "care", "delay_s", "max_seconds", "rolled"),
    refuses=("dodge",),
    headline=("result",),
    cast=both_sides,
    implied=true_sides,
    rosters=rosters,
    ending=ending,
)


@command(Duels, shared=STUDY.offered, explorer="A duel: both sides shoot")
def duel(**options: Any) -> Duels:
    """Both sides act, one to twenty a side.

    It gives win, loss and draw for the shooter's side, with length and casualties.
    `weapon` is the shooter's and `armour` the target's; unstated, the other side's is the same.
    For mixed squads, `ally` and `foe` list the members of each side: "2 x soldier, M14, NIJ III".
    A fighter whose row has a Weapon or an Armour column has that gear, unless other gear is stated.
    The starting range, stance and other circumstances hold for both sides alike.
    Both sides play well, unless `play` says otherwise.

    Example:
        >>> duel(weapon="Uzi", target_weapon="9mm", sides=["1v1", "1v2"]).frame
    """
    return cast(Duels, run_study("duel", options))
