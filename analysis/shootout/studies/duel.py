"""Two sides fight it out."""

from collections.abc import Container, Mapping, Sequence
from functools import reduce
from math import ceil
from operator import or_
from typing import Any, Unpack, cast

from shootout.catalogue import Armour, Fighter, Spec, Weapon
from shootout.catalogue.scenario import Scenario
from shootout.engine import duel as engine
from shootout.engine.actions import TARGETING
from shootout.engine.closing import CLOSING, at_each_range
from shootout.engine.job import Job
from shootout.engine.rounds import CARE
from shootout.engine.translating import Translator
from shootout.errors import InputError
from shootout.results.duels import Duels
from shootout.results.grid import LISTED_BY
from shootout.studies.aftermath import CARE_SPEC, DELAY_S, care_beats, care_rules
from shootout.studies.cells import study
from shootout.studies.choosing import chosen, layered
from shootout.studies.fight import CLOCK_COLUMNS, clock_columns, pace_rules
from shootout.studies.kinds import CAVEATS, Kind, Option, Planned, caveat_column, plain
from shootout.studies.options import Options, Several
from shootout.studies.populations import TARGETS, USUAL_DRAWS, Draw
from shootout.studies.sides import Combatant, Side, read_side, read_sides, sizes

Member = tuple[Fighter, Weapon, tuple[Armour, ...]]
WHO = "target_weapon", "shooter_armour", "sides", "ally", "foe"
# The option that, unless it is given, follows each of these for the other side.
MIRRORS = {"weapon": "target_weapon", "armour": "shooter_armour"}


def duel(
    *,
    target_weapon: Several[str | Weapon] | None = None,
    shooter_armour: Several[str | Armour] | None = None,
    sides: Several[str] = "1v1",
    ally: Sequence[Any] | None = None,
    foe: Sequence[Any] | None = None,
    targeting: Several[str] = "spread",
    morale: Several[bool] = False,
    surprise: Several[str] = "none",
    care: Several[str] = "none",
    delay_s: Several[float] = 10,
    max_seconds: float = 600,
    characters: int = USUAL_DRAWS,
    **options: Unpack[Options],
) -> Duels:
    """Win, loss and draw for the shooter's side, with length and casualties.

    `weapon` is the shooter's and `armour` the target's; unstated, the other side's is the same.
    For mixed squads, `ally` and `foe` list the members of each side: "2 x soldier, M14, NIJ III".
    A fighter may be a population, such as "rolled": it is drawn afresh `characters` times.
    The starting range, stance and other circumstances hold for both sides alike.
    """
    own = {name: value for name, value in locals().items() if name not in ("options", "characters")}
    return cast(Duels, study(DUEL, {**options, **own}, characters))


def plan_duel(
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
) -> Planned:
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
    plan = engine.Plan(
        shooters=len(shooters),
        targeting=TARGETING.index(targeting),
        morale=morale,
        surprise=engine.SURPRISE.index(surprise),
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
    job = Job(translator.system, engine.DUEL, job_cells, terms, plan, len(members))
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
    return Planned(job, house_rules, line_ups | clock_columns(translator, terms[0]) | caveats)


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


def refuse_listed(role: str | None, given: Container[str]) -> None:
    """For a shooter or target who is to be varied."""
    if (side := LISTED_BY.get(str(role), "")) in given:
        raise InputError(
            f"With {side} listed, the {role} takes no part, so changing one would show nothing. "
            f"Drop {side}, and give the {role} and sides."
        )


def true_sides(axes: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    """A side that is listed has as many as it lists."""
    (ally,), (foe,) = axes["ally"], axes["foe"]

    def size(stated: int, listed: Side | None) -> int:
        return len(listed) if listed and stated == 1 else stated

    each = (f"{size(a, ally)}v{size(b, foe)}" for a, b in map(sizes, axes["sides"]))
    return {"sides": list(dict.fromkeys(each))}


def both_sides(
    draw: Draw, scenario: Scenario, own: Mapping[str, Any]
) -> tuple[Scenario, Mapping[str, Any]]:
    """Each member of a side is drawn apart."""
    allies, foes = line_up(scenario, **{name: own[name] for name in WHO})

    def drawn(members: list[Member], first: int) -> Side:
        seats = enumerate(members, first)
        return Side(Combatant(draw(each[0], seat), *each[1:]) for seat, each in seats)

    return scenario, {**own, "ally": drawn(allies, 0), "foe": drawn(foes, TARGETS)}


DUEL = Kind(
    "duel",
    plan_duel,
    {
        "target_weapon": Option(None, lambda given, _, held: chosen(held, "weapon", given)),
        "shooter_armour": Option(None, lambda given, _, held: layered(held, given)),
        "sides": Option("1v1", read_sides),
        "ally": Option(None, read_side),
        "foe": Option(None, read_side),
        "targeting": plain("spread", Spec("Whom to attack", str, words=TARGETING)),
        "morale": plain(False, Spec("Check morale", bool)),
        "surprise": plain("none", Spec("The side that surprises", str, words=engine.SURPRISE)),
        "care": plain("none", CARE_SPEC),
        "delay_s": DELAY_S,
        "max_seconds": plain(600.0, Spec("Seconds after which it is a draw", float, 1, 3600)),
    },
    {"trials": 100_000, "weapon": "9mm Parabellum", "armour": "none"},
    {"shooters": int, "targets": int, **CLOCK_COLUMNS, **CAVEATS},
    headline=("result",),
    summarised=("result", "beats", *engine.TOLLS),
    cast=both_sides,
    implied=true_sides,
)
