"""What becomes of the target after one attack, or a whole fight."""

from shootout.combat.arena import AFTER
from shootout.combat.attack import attack_once
from shootout.combat.loop import fight_it_out
from shootout.combat.measuring import note_state, own_measures
from shootout.combat.plan import Plan
from shootout.combat.recovering import bleed_out, end_round, is_ready, slept
from shootout.combat.view import Battle
from shootout.compiler.primitives import whole_answer
from shootout.game.preparing import Measure
from shootout.runtime.job import Job, Study

MAX_TIMES = 32
STATES = "up", "out", "dead"
UP, OUT, DEAD = range(3)
ENDS = "dies", "heals in a time that the book gives", "heals in a time that it does not give"
DIES, HEALS, HEALS_UNTIMED = range(3)
END, DAYS, FIRST_TIME = range(3)


class AttackAftermath(Battle):
    waited: int  # ticks since the last attack

    is_passive = True

    def play(self, plan: Plan) -> None:
        self.wound_target(plan)
        self.announce("afterwards")
        self.deal_for(1, AFTER)
        foe, fight, self.waited = self.fighters[1].state, self.fight, 0
        for time in range(len(plan.times)):
            self.linger(plan.times[time])
            self.row[FIRST_TIME + time] = max(DEAD * foe.dead, OUT * foe.down)
        bleed_out(self, 1, fight.care, fight.care_ticks - self.waited)
        rule = self.rules.days_to_heal
        days = whole_answer(rule, foe) if rule and not foe.dead else -1
        self.row[END] = DIES if foe.dead else HEALS_UNTIMED if days < 0 else HEALS
        self.row[DAYS] = max(days, 0)
        note_state(self, 1, FIRST_TIME + len(plan.times))

    def conclude(self) -> None:
        self.score = self.row[END] == DIES

    def wound_target(self, plan: Plan) -> None:
        attack_once(self, plan)

    def linger(self, until: int) -> None:
        """Until the next time to look, while anything can change."""
        me, length = self.fighters[1], self.plan.round_ticks
        while self.waited < until and not me.state.dead and (me.state.bleeding or me.state.down):
            self.waited += 1 + length * slept(self, 1, until - self.waited - 1)
            if me.role.acts >> self.tick & 1:
                self.announce("{who}'s action comes", 1)
                is_ready(self, 1)
            self.tick += 1
            if self.tick == length:
                self.announce("the round ends")
                end_round(self, 1, self.fight.care if self.waited >= self.fight.care_ticks else "")
                self.tick = 0


class FightAftermath(AttackAftermath):
    def wound_target(self, plan: Plan) -> None:
        self.begin(plan)
        fight_it_out(self)


def measures(job: Job) -> tuple[Measure, ...]:
    by_time = (Measure.of(f"time_{time + 1}", *STATES) for time in range(len(job.plan.times)))
    return (
        Measure.of("end", *ENDS),
        Measure("days", 5000),
        *by_time,
        *own_measures(job.system, ""),
    )


AFTER_ATTACK = Study("aftermath", AttackAftermath, measures)
AFTER_FIGHT = Study("aftermath", FightAftermath, measures)
