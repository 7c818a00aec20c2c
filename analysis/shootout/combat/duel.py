"""A duel: two sides, both acting, until one has nobody left standing."""

from shootout.combat.arena import AFTER, Arena
from shootout.combat.loop import fight_it_out
from shootout.combat.measuring import note_state, own_measures
from shootout.combat.plan import MAX_A_SIDE, Plan
from shootout.combat.recovering import bleed_out
from shootout.combat.view import Battle
from shootout.compiler.primitives import answer
from shootout.game.preparing import Measure
from shootout.runtime.job import Job, Study
from shootout.runtime.trial import ATTACKS, TICKS

RESULTS = "win", "loss", "both down", "time out", "tie"
WIN, LOSS, BOTH_DOWN, TIME_OUT, TIE = range(len(RESULTS))
SCORES = 2, 0, 1, 1, 1  # by result, in half wins
MARGIN = 0.1  # of a win, for dropping a whole side. It guides learning where wins are rare
STATES = "standing", "fled", "down", "dead"
STANDING, FLED, DOWN, DEAD = range(4)
FATES = "state", "dies"  # of each fighter
TOLLS = "shooter_casualties", "target_casualties", "shooter_deaths", "target_deaths"
RESULT, LENGTH, ATTACKS_MADE, CASUALTIES, _, DEATHS, _, FIRST_FIGHTER = range(8)


class DuelTrial(Battle):
    def play(self, plan: Plan) -> None:
        self.begin(plan)
        fight_it_out(self)
        row = self.row
        row[RESULT] = result(self)
        for column in (CASUALTIES, CASUALTIES + 1, DEATHS, DEATHS + 1):
            row[column] = 0
        self.announce("afterwards")
        for who in range(self.size):
            me, side = self.fighters[who], who >= self.party
            state = max(DEAD * me.state.dead, DOWN * me.state.down, FLED * me.has_fled)
            row[FIRST_FIGHTER + 2 * who] = state
            row[CASUALTIES + side] += state >= DOWN
            note_state(self, who, FIRST_FIGHTER + 2 * self.size + who * len(self.rules.tallied))
            self.deal_for(who, AFTER)
            bleed_out(self, who, self.fight.care, self.fight.care_ticks)
            row[FIRST_FIGHTER + 2 * who + 1] = me.state.dead
            row[DEATHS + side] += me.state.dead

    def conclude(self) -> None:
        self.row[LENGTH], self.row[ATTACKS_MADE] = length(self), self.counters[ATTACKS]
        self.score = SCORES[self.row[RESULT]] / 2
        if self.form.offers and not self.is_pair:
            fallen = (
                self.row[CASUALTIES + 1] / (self.size - self.party)
                - self.row[CASUALTIES] / self.party
            )
            self.score += MARGIN * fallen


def result(arena: Arena) -> int:
    party, foes = arena.standing(arena.side_of(0)) > 0, arena.standing(arena.facing(0)) > 0
    if arena.rules.points and party and foes and arena.round > arena.rules.rounds:
        lead = points(arena, arena.side_of(0)) - points(arena, arena.facing(0))
        return WIN if lead > 0 else LOSS if lead < 0 else TIE
    return (BOTH_DOWN, WIN, LOSS, TIME_OUT)[party + 2 * foes]


def points(arena: Arena, side: range) -> float:
    total: float = sum(answer(arena.rules.points, arena.fighters[who].state) for who in side)  # type: ignore[arg-type]
    arena.announce("{who}'s side has {what:g} points", side[0], 0, total)
    return total


def results(job: Job) -> Measure:
    """Only a game that is won on points can be tied."""
    return Measure.of("result", *RESULTS[: TIE + bool(job.system.hooks.points)])


def length(arena: Arena) -> int:
    return min(arena.counters[TICKS], arena.fight.max_ticks) + arena.overrun


def fighter_names(shooters: int, fighters: int) -> list[str]:
    return [
        *(f"shooter_{place + 1}" for place in range(shooters)),
        *(f"target_{place + 1}" for place in range(fighters - shooters)),
    ]


def measures(job: Job) -> tuple[Measure, ...]:
    (fight,) = job.plan.fights
    ticks = fight.max_ticks + 2 * job.plan.round_ticks
    names = fighter_names(fight.party, len(fight.roles))
    each = (
        (Measure.of(f"{name}_state", *STATES), Measure.of(f"{name}_dies", "no", "yes"))
        for name in names
    )
    return (
        results(job),
        Measure("beats", ticks + 1),
        Measure("attacks", ticks * len(fight.roles) + 1),
        *(Measure(name, MAX_A_SIDE + 1) for name in TOLLS),
        *(measure for pair in each for measure in pair),
        *(each for name in names for each in own_measures(job.system, name, FATES)),
    )


DUEL = Study("duel", DuelTrial, measures)
