"""A fight: attack after attack on a target who never hits back."""

from shootout.combat.loop import fight_it_out
from shootout.combat.measuring import note_shooter, note_state, own_measures, shooters_measures
from shootout.combat.plan import Plan
from shootout.combat.view import Battle
from shootout.game.preparing import Measure
from shootout.game.states import FOREVER
from shootout.runtime.job import Job, Study
from shootout.runtime.trial import ATTACKS, ROUNDS, TICKS

NEVER, FELL = 0, -1  # in every measure, where the target outlasts the attacks or the attacker
COUNTED = 3  # columns, before those of the fighters' own state
PATIENCE = 20  # rounds, after which an end is worth half as much to the attacker


class FightTrial(Battle):
    has_ended: bool
    otherwise: int

    is_passive = True

    def play(self, plan: Plan) -> None:
        self.begin(plan)
        fight_it_out(self)
        self.has_ended = not self.stands(1)
        self.otherwise = NEVER if self.has_ended or self.stands(0) else FELL
        note_state(self, 1, COUNTED)
        note_shooter(self, COUNTED + len(self.rules.tallied))

    def settle(self) -> None:
        """Knockouts that outlast the fight are all one state, which keeps it solvable."""
        if self.fighters[1].state.out_for > most_actions(self.plan):
            self.fighters[1].state.out_for = FOREVER

    def conclude(self) -> None:
        counts = self.counters[ATTACKS], self.counters[ROUNDS], self.counters[TICKS] + self.overrun
        for column, count in enumerate(counts):
            self.row[column] = count if self.has_ended else self.otherwise
        self.score = self.has_ended / (1 + counts[2] / (PATIENCE * self.plan.round_ticks))


def most_actions(plan: Plan) -> int:
    arm = plan.fights[0].roles[0].arms[0]
    aim = max((way.aim for way in arm.against[0][0].ways), default=arm.against[0][0].aim)
    return aim + plan.max_attacks * (1 + arm.reload)


def measures(job: Job) -> tuple[Measure, ...]:
    arm, most = job.plan.fights[0].roles[0].arms[0], job.plan.max_attacks
    return (
        Measure("attacks", most + 1),
        Measure("rounds", most * arm.rounds + 1),
        Measure("beats", most_actions(job.plan) * job.plan.round_ticks + 1),
        *own_measures(job.system, ""),
        *shooters_measures(job.system),
    )


FIGHT = Study("fight", FightTrial, measures)
