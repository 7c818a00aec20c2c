"""From a plan to a job: the class of trial that plays it, with one game's rules compiled in."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any

from shootout.combat.arena import Arena, Combatant
from shootout.combat.plan import (
    ANY_FOE,
    CHANCE,
    ENDLESS,
    LOT,
    MAX_FIGHTERS,
    At,
    Attack,
    Features,
    Fight,
    Plan,
    Stats,
)
from shootout.combat.recovering import end_round, is_ready, pass_time, rest
from shootout.combat.upkeep import begin_turn, end_turn
from shootout.combat.view import Battle
from shootout.compiler.primitives import answer
from shootout.compiler.records import fields
from shootout.dice.rolls import Dice, Pool, pooled
from shootout.errors import InputError
from shootout.game.hooks import Hooks
from shootout.game.states import Traits
from shootout.game.system import System
from shootout.runtime.job import PLAIN, Job, Study
from shootout.runtime.programs import compiled

USUAL_WIDTH, MAX_WIDTH = 2**11, 2**17  # columns, of a row that grows with the number of fighters


class Rehearsal(Battle):
    """Never played. It calls each rule that a study might not, so that its mistakes are told."""

    def play(self, plan: Plan) -> None:
        self.begin(plan)
        me, rules = self.fighters[0].state, self.rules
        is_ready(self, 0)
        end_round(self, 0, self.fight.care)
        pass_time(self, 0, 0, "", 0)
        rest(self, 0, self.fight.rest_s)
        begin_turn(self, 0)
        end_turn(self, 0)
        for rule in (
            rules.initiative,
            rules.holds,
            rules.gait,
            rules.hands,
            rules.days_to_heal,
            rules.may_rise,
            rules.points,
        ):
            if rule:
                answer(rule, me)


def cast_job(system: System, study: Study, fights: Sequence[Fight], **course: Any) -> Job:
    """`course` is the rest of the plan."""
    first, is_passive = fights[0], study.trial.is_passive  # type: ignore[attr-defined]
    attack, size = first.roles[0].arms[0].against[0][0], max(len(each.roles) for each in fights)
    attacks = [attack] if is_passive else [each for fight in fights for each in _attacks(fight)]
    has_manners = any(each.ways for each in attacks) and bool(system.tactics)
    chooses = any(course.get("players", ())) and (
        has_manners or bool(system.hooks.choices) or any(map(_has_options, fights))
    )
    if not chooses:
        course["players"] = PLAIN, PLAIN
    has_extras = not is_passive and (
        (chooses and system.guns) or any(map(_has_extras, fights)) or any(map(_is_unusual, attacks))
    )
    is_pair, gives_hits = size == 2 and not study.stages, any(each.given for each in attacks)
    features = Features(
        2 if is_pair else None,
        has_extras,
        gives_hits,
        chooses,
        chooses and has_manners,
        bool(course.get("bans")),
        any(
            role.weapons[1:]
            for fight in fights
            for role in fight.roles[: 1 if is_passive else None]
        ),
        is_passive and bool(first.roles[0].arms[1:]),
    )
    if chooses or not is_passive:
        course["lots"] = _lots(MAX_FIGHTERS if study.stages else max(size, 16 * chooses))
    course["rolls_stats"] = bool(course.get("rolls_stats") and system.hooks.rolled)
    plan = Plan(tuple(fights), _dice(system), **course)
    hooks: Any = system.hooks
    types: Any = type(attack.at), type(attack.weapon), type(first.roles[0].traits)
    if system.origin:
        compiled(_trial(Rehearsal, hooks, Features(2), types, 0), Plan)
    job = Job(system, study, study.trial, plan)
    if (width := job.columns) > MAX_WIDTH:
        raise InputError(
            f"Each fighter's {len(hooks.tallied):,} fields of State come to {width:,} measures in "
            f"all, and the limit is {MAX_WIDTH:,}. Play fewer fighters or fights."
        )
    if not features.size:  # so that jobs of many sizes share a program
        width = max(USUAL_WIDTH, 1 << width.bit_length())
    return job._replace(trial=_trial(study.trial, hooks, features, types, width))  # type: ignore[arg-type]


def _attacks(fight: Fight) -> Iterator[Attack]:
    for role in {id(each): each for each in fight.roles}.values():
        yield from (attack for arm in role.arms for steps in arm.against for attack in steps)


def _has_extras(fight: Fight) -> bool:
    return fight.morale or any(
        role.arms[1:] or role.arms[0].stock < ENDLESS or role.is_holstered or role.has_cover_near
        or role.arrives > 1 or role.tends or role.wounds
        for role in fight.roles
    )  # fmt: skip


def _has_options(fight: Fight) -> bool:
    sides = fight.party, len(fight.roles) - fight.party
    picks = (
        role.targeting == ANY_FOE and sides[who < fight.party] > 1
        for who, role in enumerate(fight.roles)
    )
    return any(picks) or any(
        role.arms[1:] or role.weapons[1:] or role.tends or role.has_cover_near
        for role in fight.roles
    )


def _is_unusual(attack: Attack) -> bool:
    return bool(
        attack.sustained
        or attack.catches
        or attack.to_close
        or attack.one_handed
        or attack.is_out_of_range
    )


@lru_cache(maxsize=256)
def _dice(system: System) -> tuple[Dice, ...]:
    return tuple(pooled(system.rules.pool(each), each.most_times) for each in system.hooks.rolls)


@lru_cache
def _lots(among: int) -> tuple[Dice, ...]:
    return tuple(pooled(Pool(1, max(sides, 1))) for sides in range(among + 1))


@lru_cache(maxsize=1024)
def _trial(
    base: type[Arena], rules: Hooks, features: Features, types: tuple[type, ...], width: int
) -> type[Arena]:
    fighter = type("Combatant", (Combatant,), {"__annotations__": {"state": rules.state}})
    room, purposes = features.size or MAX_FIGHTERS, (*rules.rolls, CHANCE, LOT)
    lengths = {"row": width, "thrown": len(purposes), "lots": room, "order": room}
    lengths |= {name: width for name in ("so_far", "carried") if name in base.__annotations__}
    hints: dict[str, Any] = {name: Annotated[list[int], n] for name, n in lengths.items()}
    hints["ranks"] = Annotated[list[float], room]
    own = {
        "__annotations__": hints | {"fighters": Annotated[list[fighter], room]},  # type: ignore[valid-type]
        "rules": rules,
        "features": features,
        "purposes": {each: place for place, each in enumerate(purposes)},
        "types": dict(zip((At, Stats, Traits), types, strict=True)),
    }
    trial = type(base.__name__, (base,), own)
    assert [*fields(trial)][:3] == ["counters", "score", "row"], "the runtime looks for them there"
    return trial
