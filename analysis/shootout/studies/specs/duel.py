"""Two sides fight it out."""

from math import ceil
from typing import Any, cast

from shootout.catalogue import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scenario
from shootout.engine import duel as engine
from shootout.engine.cells import CLOSING, REACH_M, Cells
from shootout.engine.translating import Translator
from shootout.errors import InputError
from shootout.options import CARE, SURPRISE, TARGETING
from shootout.results.duels import Duels
from shootout.studies.answer import run_study
from shootout.studies.case import caveat_column
from shootout.studies.populations import TARGETS, Draw
from shootout.studies.registry import Axes, PlannedCase, StudySpec, Values
from shootout.studies.sides import Combatant, Side, sizes
from shootout.studies.signatures import takes_options
from shootout.studies.specs.aftermath import care_beats, care_in, care_rules
from shootout.studies.specs.fight import COLUMNS, clock_columns, pace_rules

Member = tuple[Fighter, Weapon, tuple[Armour, ...]]
Pair = tuple[Member, Member]  # the attacker, and their foe
WHO = "target_weapon", "shooter_armour", "sides", "ally", "foe"


@takes_options
def duel(**options: Any) -> Duels:
    """Win, loss and draw for the shooter's side, with length and casualties.

    `weapon` is the shooter's and `armour` the target's; unstated, the other side's is the same.
    For mixed squads, `ally` and `foe` list the members of each side: "2 x soldier, M14, NIJ III".
    A fighter whose row has a Weapon or an Armour column has that gear, unless other gear is stated.
    The starting range, stance and other circumstances hold for both sides alike.

    Example:
        >>> duel(weapon="Uzi", target_weapon="9mm", sides=["1v1", "1v2"]).frame
    """
    return cast(Duels, run_study("duel", options))


def plan(
    translator: Translator,
    scenario: Scenario,
    *,
    targeting: str,
    morale: bool,
    surprise: str,
    care: str,
    delay_s: float,
    max_seconds: float,
    **who: Any,
) -> PlannedCase:
    if scenario.scene.dodge:
        raise InputError("A fighter who dodges does not attack, so a duel has no dodge. Drop it.")
    shooters, targets = line_up(scenario, **who)
    members, count = [*shooters, *targets], len(shooters)
    opposed = [(a, b) for a in shooters for b in targets] + [
        (b, a) for a in shooters for b in targets
    ]
    pairs = {
        (a, b): Scenario(a[1], b[2], b[0], a[0], scenario.scene, shooter_armour=a[2])
        for a, b in dict.fromkeys([*zip(members, members, strict=True), *opposed])
    }
    translator = translator.suited_to(*pairs.values())
    max_beats, care = ceil(max_seconds / translator.clock.beat_s), care_in(translator, care)
    morale = morale and not translator.system.game  # whose fighters never lose heart
    cells = Cells(translator, max_beats)
    places = _places(cells, pairs, {*opposed})
    course = engine.Plan(
        shooters=count,
        targeting=TARGETING.index(targeting),
        morale=morale,
        surprise=SURPRISE.index(surprise),
        max_beats=max_beats,
        care=CARE.index(care),
        care_beats=care_beats(care, delay_s, translator.clock.beat_s),
        own=tuple(places[member, member] for member in members),
        versus=tuple(
            places[attacker, foe] if (a < count) != (b < count) else 0
            for a, attacker in enumerate(members)
            for b, foe in enumerate(members)
        ),
        **engine.pacing(cells.terms, len(members)),
    )
    job = cells.job(engine.DUEL, course, len(members))
    house_rules = (*fighting_rules(cells, morale, surprise != "none"), *care_rules(care))
    caveats = caveat_column(
        name
        for pair in pairs
        if pair in opposed
        for name in translator.caveats(pairs[pair], job.cells[places[pair]], in_duel=True)
    )
    columns = {"shooters": count, "targets": len(targets)} | clock_columns(translator, job.terms[0])
    return PlannedCase(job, house_rules, columns | caveats)


def _places(cells: Cells, pairs: dict[Pair, Scenario], opposed: set[Pair]) -> dict[Pair, int]:
    """Of each pair's cell at the starting range."""
    blades = {key: cells.at(pair) for key, pair in pairs.items() if cells.is_blade(pair.weapon)}
    places = {}
    for key, pair in pairs.items():
        foe = blades.get((key[1], key[1]))
        if key in blades or not blades or pair.scene.range_m <= REACH_M:
            places[key] = cells.add(blades.get(key) or cells.at(pair))
        elif key not in opposed:  # it only tells of the fighter, who may be out of range
            places[key] = cells.add(cells.at(pair, REACH_M))
        elif foe is None:
            places[key] = cells.add(cells.at(pair))
        else:
            places[key] = cells.closing(cells.steps(pair, foe.terms), foe.terms.stride)
    return places


def fighting_rules(cells: Cells, morale: bool, surprise: bool) -> tuple[str, ...]:
    """The house rules that two sides lean on."""
    used = {
        CLOSING: any(terms.approach for terms in cells.terms),
        "suppression in a duel": any(terms.sustained for terms in cells.terms),
        "morale": morale,
        "surprise": surprise,
    }
    paced = (rule for terms in cells.terms for rule in pace_rules(terms))
    return *cells.house_rules, *paced, *(rule for rule in used if used[rule])


def line_up(
    scenario: Scenario,
    target_weapon: Weapon | None,
    shooter_armour: tuple[Armour, ...] | None,
    sides: str,
    ally: Side | None,
    foe: Side | None,
) -> tuple[list[Member], list[Member]]:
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

    def drawn(members: list[Member], first: int) -> Side:
        positions = enumerate(members, first)
        return Side(Combatant(draw(each[0], position), *each[1:]) for position, each in positions)

    return scenario, {**own, "ally": drawn(allies, 0), "foe": drawn(foes, TARGETS)}


def names(values: Values) -> list[list[str]]:
    shooters, targets = sizes(values["sides"])
    every = engine.fighter_names(shooters, shooters + targets)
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
