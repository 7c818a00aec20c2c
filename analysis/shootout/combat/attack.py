"""One attack on a fresh target."""

from shootout.combat.arena import ACTION, AFTER, Arena
from shootout.combat.measuring import note_shooter, shooters_measures
from shootout.combat.plan import Plan
from shootout.combat.recovering import bleed_out
from shootout.combat.upkeep import take_places
from shootout.combat.view import Battle, take_attacks
from shootout.compiler.primitives import blame, whole
from shootout.game.hooks import Hooks
from shootout.game.preparing import Measure
from shootout.game.states import FighterState
from shootout.runtime.job import Job, Study

OUTCOMES = "miss", "unhurt", "hurt", "stunned", "down", "dead"
MISS, UNHURT, HURT, STUNNED, DOWN, DEAD = range(6)
MEASURES = (
    Measure.of("outcome", *OUTCOMES),
    Measure.of("disable", "no", "yes"),
    Measure.of("fatal", "no", "yes"),
    Measure("hits", 1000),
)
A_WEAPON = 2**16  # blocks of dice, for each of a salvo
MAX_SALVO = 100  # weapons, after the first
OUTCOME, DISABLE, FATAL, HITS = range(len(MEASURES))


class AttackTrial(Battle):
    is_passive = True

    def play(self, plan: Plan) -> None:
        attack_once(self, plan)
        foe, row = self.fighters[1].state, self.row
        row[OUTCOME], row[HITS] = outcome(foe, self.hits), self.hits
        row[DISABLE] = foe.disabled | foe.down | foe.dead
        for column, value in enumerate(measured(self.rules, foe), len(MEASURES)):
            row[column] = whole(value)
        note_shooter(self, len(MEASURES) + len(self.rules.measured))
        self.announce("if nobody helps")
        self.deal_for(1, AFTER)
        bleed_out(self, 1)
        row[FATAL] = foe.dead

    def conclude(self) -> None:
        self.score = self.row[OUTCOME] >= DOWN


def attack_once(arena: Arena, plan: Plan) -> None:
    arena.begin(plan)
    arena.hits = 0
    take_places(arena)
    arena.is_fighting, arena.turn_of, me = True, 1, arena.fighters[0]
    for place in range(len(me.role.arms)) if arena.features.has_salvo else (0,):
        arena.deal_for(0, ACTION + place * A_WEAPON)
        if arena.features.has_salvo:
            me.arm = me.role.arms[place]
            me.attack = me.arm.against[0][0]
            me.weapon = me.attack.weapon
        take_attacks(arena, 0)
    arena.is_fighting = False


def measured(rules: Hooks, foe: FighterState) -> list[int]:
    """The game's own measures."""
    if not rules.measure:
        return [getattr(foe, name) for name in rules.measured]
    values = list(rules.measure(foe))
    if len(values) != len(rules.measured) or any(abs(each) >= 10**9 for each in values):
        blame(rules.measure, "give one number, of up to nine digits, for each of MEASURES.")
    return values


def outcome(foe: FighterState, struck: int) -> int:
    worst = max(DEAD * foe.dead, DOWN * foe.down, STUNNED * foe.stunned, HURT * foe.harmed)
    return max(worst, UNHURT * (struck > 0))


ATTACK = Study(
    "attack",
    AttackTrial,
    lambda job: (*MEASURES, *job.system.measures, *shooters_measures(job.system)),
)


def is_single(job: Job) -> bool:
    """Is it one projectile at a fresh target?"""
    return job.study is ATTACK and not job.system.hooks.turn and projectiles(job) == 1


def projectiles(job: Job) -> int:
    """The most that the first fighter's action can land."""
    attacks = [arm.against[0][0] for arm in job.plan.fights[0].roles[0].arms]
    repeats = job.system.hooks.repeats
    return int(
        sum(
            each.pattern * each.rounds * (each.weapon.attacks if repeats else 1) for each in attacks
        )
    )
