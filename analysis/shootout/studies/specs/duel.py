"""Two sides fight it out."""

from functools import reduce
from math import ceil
from operator import or_
from typing import Any, cast

from shootout.catalogue import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scenario
from shootout.engine import duel as engine
from shootout.engine.closing import CLOSING, at_each_range
from shootout.engine.job import Job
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
from shootout.studies.specs.aftermath import care_beats, care_rules
from shootout.studies.specs.fight import COLUMNS, clock_columns, pace_rules

Member = tuple[Fighter, Weapon, tuple[Armour, ...]]
WHO = "target_weapon", "shooter_armour", "sides", "ally", "foe"


@takes_options
def duel(**options: Any) -> Duels:
    """Win, loss and draw for the shooter's side, with length and casualties.

    `weapon` is the shooter's and `armour` the target's; unstated, the other side's is the same.
    For mixed squads, `ally` and `foe` list the members of each side: "2 x soldier, M14, NIJ III".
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
    members = [*shooters, *targets]
    cells: dict[tuple[Member, Member], int] = {}

    def cell_of(attacker: Member, foe: Member) -> int:
        return cells.setdefault((attacker, foe), len(cells))

    own = tuple(cell_of(member, member) for member in members)
    versus = tuple(
        cell_of(attacker, foe) if (a < len(shooters)) != (b < len(shooters)) else 0
        for a, attacker in enumerate(members)
        for b, foe in enumerate(members)
    )
    pairs = [Scenario(a[1], b[2], b[0], a[0], scenario.scene) for a, b in cells]
    translator = translator.suited_to(*pairs)
    clock = translator.clock
    max_beats = ceil(max_seconds / clock.beat_s)
    opposed = {cells[a, b] for a in shooters for b in targets}
    opposed |= {cells[b, a] for a in shooters for b in targets}
    foes = [cells[foe, foe] for _, foe in cells]
    translated = at_each_range(translator, pairs, foes, opposed, max_beats)
    terms = tuple(each.terms for each in translated)
    closing, sustained = any(t.approach for t in terms), any(t.sustained for t in terms)
    busy_beats = reduce(or_, (each.beats for each in terms), 1 << clock.beats - 1)
    course = engine.Plan(
        shooters=len(shooters),
        targeting=TARGETING.index(targeting),
        morale=morale,
        surprise=SURPRISE.index(surprise),
        max_beats=max_beats,
        care=CARE.index(care),
        care_beats=care_beats(care, delay_s, clock.beat_s),
        closing=closing,
        turns=len(members) * (2 if sustained else 1),
        busy_beats=2**clock.beats - 1 if sustained else busy_beats,
        own=own,
        versus=versus,
    )
    job_cells = tuple(each.cell for each in translated)
    job = Job(translator.system, engine.DUEL, job_cells, terms, course, len(members))
    house_rules = (
        *(rule for each in translated for rule in each.house_rules + pace_rules(each.terms)),
        *[CLOSING] * closing,
        *["suppression in a duel"] * sustained,
        *["morale"] * morale,
        *["surprise"] * (surprise != "none"),
        *care_rules(care),
    )
    line_ups = {"shooters": len(shooters), "targets": len(targets)}
    caveats = caveat_column(
        name
        for (a, b), pair, cell in zip(cells, pairs, job_cells, strict=False)
        if a != b or (a in shooters and a in targets)  # else nobody makes this attack
        for name in translator.caveats(pair, cell, in_duel=True)
    )
    return PlannedCase(job, house_rules, line_ups | clock_columns(translator, terms[0]) | caveats)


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


STUDY = StudySpec(
    Duels,
    plan,
    "win",
    {"shooters": int, "targets": int, **COLUMNS},
    {"trials": 100_000, "weapon": "9mm Parabellum", "armour": "none"},
    headline=("result",),
    cast=both_sides,
    implied=true_sides,
)
