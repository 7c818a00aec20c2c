"""A night: fight after fight, for as long as the party wins. It is played once for all its rows,
each of which is the night as if it had ended after that fight."""

from collections.abc import Iterator
from typing import Annotated

from shootout.combat.arena import AFTER, BEFORE, Arena
from shootout.combat.duel import BOTH_DOWN, MARGIN, SCORES, WIN, length, result, results
from shootout.combat.loop import fight_it_out
from shootout.combat.measuring import own_measures
from shootout.combat.plan import MAX_FIGHTERS, MAX_FIGHTS, SLOTS, Plan
from shootout.combat.recovering import bleed_out, pass_time, rest
from shootout.combat.upkeep import after_fight
from shootout.combat.view import Battle
from shootout.compiler.primitives import answer, clear, overwrite
from shootout.game.building import USUAL_TOP
from shootout.game.hooks import Hooks
from shootout.game.preparing import Measure
from shootout.runtime.job import Job, Study
from shootout.runtime.trial import TICKS

RESULT, LENGTH, WIPE, CASUALTIES, DEATHS, FOES_DROPPED, ROUNDS, REACHED, FIRST_CHARACTER = range(9)
FATES = "falls", "dies", "hits", "dropped", "rounds"  # of each character
FALLS, DIES, HITS, DROPPED, FIRED = range(len(FATES))
OF_HEALTH = "damage_dealt", "healing_given", "hit_points_left"  # where the game has hit points
ALONE = "_in_fight"  # ends a measure of the row's last fight, which is 0 unless that was reached
USUAL_ROUNDS = 20_000
RECOVERY_S = 600  # that those who start wounded have had, with a medic
LIVES = 0.25  # what the lives of the whole party are worth to it, beside a win
MAX_TRIES = 1000


class NightTrial(Battle):
    so_far: Annotated[list[int], 0]

    carried: Annotated[list[int], 0]  # by column, the uses that were spent as this fight began

    can_retreat = True

    def conclude(self) -> None:
        row, foes = self.row, sum(len(each.roles) - each.party for each in self.plan.fights)
        fallen = row[FOES_DROPPED] / foes - row[CASUALTIES] / self.party
        lives = 1 - row[DEATHS] / self.party
        self.score = (
            SCORES[row[RESULT]] / 2 * (self.fights + 1) / len(self.plan.fights)
            + MARGIN * fallen
            + (0 if self.rules.points else LIVES * lives)
        )

    def play(self, plan: Plan) -> None:
        width, goes_on = FIRST_CHARACTER + plan.fights[0].party * columns_each(self.rules), True
        for column in range(width):
            self.so_far[column] = self.carried[column] = 0
        for fight in range(len(plan.fights)):
            is_last = fight == len(plan.fights) - 1
            self.so_far[REACHED] = goes_on
            if not goes_on:
                forget_last_fight(self)
            else:
                self.begin(plan, fight)
                self.counters[TICKS] = 0
                self.announce("a fight begins")
                take_old_wounds(self)
                fight_it_out(self)
                goes_on = count_cost(self, not is_last)
            for column in range(width):
                self.row[(0 if is_last else fight + 1) * width + column] = self.so_far[column]


def count_cost(night: NightTrial, more_to_come: bool) -> bool:
    """Gives whether the night goes on, in which case the party has rested. A wipe leaves nobody
    standing, or else nobody alive once the bleeding has ended, and is never also a win."""
    row, fight, ending, care = night.so_far, night.fight, result(night), care_afterwards(night)
    row[LENGTH] += length(night)
    row[CASUALTIES] = row[DEATHS] = 0
    is_wiped, goes_on = True, more_to_come and ending == WIN
    for who in range(night.party):
        me, own, before = (
            night.fighters[who],
            FIRST_CHARACTER + who * columns_each(night.rules),
            night.rules.state(),
        )
        is_wiped &= me.state.down | me.state.dead
        overwrite(before, me.state)
        note_own(night, who, own + len(FATES))
        night.announce("afterwards, if no other fight came" if goes_on else "afterwards")
        night.deal_for(who, AFTER)
        bleed_out(night, who, care, fight.care_ticks)
        row[own + FALLS] |= me.fell | before.down | before.dead
        row[own + DIES] = me.state.dead
        row[own + HITS] += me.hits
        row[own + DROPPED] += me.dropped
        row[own + FIRED] += me.rounds
        row[CASUALTIES] += row[own + FALLS] | me.state.dead
        row[DEATHS] += me.state.dead
        row[ROUNDS] += me.rounds
        row[own + FALLS] |= me.state.dead
        if goes_on:
            overwrite(me.state, before)
    for foe in night.facing(0):
        row[FOES_DROPPED] += night.fighters[foe].state.down | night.fighters[foe].state.dead
    row[WIPE] = is_wiped | (row[DEATHS] == night.party)
    row[RESULT] = BOTH_DOWN if ending == WIN and row[WIPE] else ending
    if goes_on:
        rest_party(night, care)
    return goes_on


def rest_party(night: NightTrial, care: str) -> None:
    """Time passes for all before any has rested, since one may keep up another's status."""
    fight = night.fight
    for who in range(night.party):
        night.deal_for(who, AFTER)
        pass_time(night, who, fight.rest_ticks, care, fight.care_ticks)
    for who in range(night.party):
        night.deal_for(who, AFTER + 1)
        rest(night, who, fight.rest_s)
        after_fight(night, who, fight.rest_s)
        move_on(night, who)
        first = FIRST_CHARACTER + who * columns_each(night.rules) + len(FATES)
        for column, name in enumerate(night.rules.tallied):
            if is_spending(night.rules, name):  # so that what is still spent counts only once
                night.carried[first + column] = getattr(night.fighters[who].state, name)


def forget_last_fight(night: NightTrial) -> None:
    for who in range(1, night.party + 1):
        end = FIRST_CHARACTER + who * columns_each(night.rules)
        for column in range(end - own_columns(night.rules), end):
            night.so_far[column] = 0


def columns_each(rules: Hooks) -> int:
    """A character's fates, their own measures so far, and the same of the last fight alone."""
    return len(FATES) + 2 * own_columns(rules)


def own_columns(rules: Hooks) -> int:
    return len(rules.tallied) + len(OF_HEALTH) * bool(rules.health)


def is_spending(rules: Hooks, field: str) -> bool:
    return field in [spent for spent, _ in rules.uses]


def note_own(night: NightTrial, who: int, first: int) -> None:
    """A character's state as the fight ends, but for what they spend and deal, which adds up."""
    me, row, health = night.fighters[who], night.so_far, night.rules.health

    def note(column: int, value: int, adds_up: bool) -> None:
        row[column + own_columns(night.rules)] = value
        row[column] = row[column] * adds_up + value

    for column, name in enumerate(night.rules.tallied):
        value = int(getattr(me.state, name)) - night.carried[first + column]
        note(first + column, value, is_spending(night.rules, name))
    if health:
        damage = first + len(night.rules.tallied)
        note(damage, me.damage, True)
        note(damage + 1, me.healing, True)
        left = getattr(me.state, health.most) - getattr(me.state, health.lost)
        note(damage + 2, max(left, 0) * (not me.state.dead), False)


def care_afterwards(night: Arena) -> str:
    """One of the party must be left to give it. Whoever gives aid under fire gives it now too."""
    care = ""
    for who in range(night.party):
        for offered in (night.fight.care, night.fighters[who].role.tends):
            if (night.stands(who) or night.has_retreated) and offered and care != "medic":
                care = offered
    return care


def move_on(night: Arena, who: int) -> None:
    """A character keeps their wounds, and reloads from what they have left."""
    me, state = night.fighters[who], night.rules.state()
    spent, wounds = [me.spent[slot] for slot in range(SLOTS)], me.wounds
    overwrite(state, me.state)
    clear(me)
    overwrite(me.state, state)
    me.wounds = wounds
    for slot, rounds in enumerate(spent):
        me.spent[slot] = rounds


def take_old_wounds(night: Arena) -> None:
    """Each is rolled again until it is one that does harm, and that the fighter, once treated,
    walks away from."""
    if not night.features.has_extras:
        return
    for who in range(night.party if night.fights else 0, night.size):
        me, fresh, tries = night.fighters[who], night.rules.state(), 0
        if attack := me.role.wounded_by:
            night.announce("{who} has been wounded before the night begins", who)
            night.deal_for(who, BEFORE)
            overwrite(fresh, me.state)
            while me.wounds < me.role.wounds and tries < MAX_TRIES:
                me.state.harmed, tries = False, tries + 1
                if night.rules.wound:
                    night.rules.wound(me.state, attack.at, night.rules.wound_state())
                else:
                    attacker = night.rules.state()
                    overwrite(attacker, fresh)
                    answer(night.rules.attack, attacker, me.state, attack.weapon, attack.at)  # type: ignore[arg-type]
                harms, me.state.harmed = me.state.harmed, me.state.harmed or me.wounds > 0
                if harms:
                    pass_time(night, who, night.plan.recovery_ticks, "medic", 0)
                    rest(night, who, RECOVERY_S)
                    me.wounds += 1
                if me.state.dead or me.state.down or me.state.bleeding:
                    overwrite(me.state, fresh)
                    me.wounds = 0


def measures(job: Job) -> tuple[Measure, ...]:
    fights, foes = job.plan.fights, MAX_FIGHTERS * MAX_FIGHTS
    longest = fights[0].max_ticks + 2 * job.plan.round_ticks
    of_health = OF_HEALTH * bool(job.system.hooks.health)

    def of_character(whose: str) -> Iterator[Measure]:
        yield from (Measure.of(f"{whose}_{fate}", "no", "yes") for fate in FATES[:HITS])
        yield from (Measure(f"{whose}_{fate}", foes) for fate in FATES[HITS:FIRED])
        yield Measure(f"{whose}_rounds", USUAL_ROUNDS // 4)
        own = [*own_measures(job.system, whose, (*FATES, *OF_HEALTH))]
        own += [Measure(f"{whose}_{name}", USUAL_TOP) for name in of_health]
        yield from own
        yield from (each._replace(name=each.name + ALONE) for each in own)

    party = range(1, fights[0].party + 1)
    return (
        results(job),
        Measure("beats", len(fights) * longest + 1),
        Measure.of("wipe", "no", "yes"),
        *(Measure(name, MAX_FIGHTERS) for name in ("casualties", "deaths")),
        Measure("foes_dropped", foes),
        Measure("rounds", USUAL_ROUNDS),
        Measure.of("reached", "no", "yes"),
        *(measure for place in party for measure in of_character(f"character_{place}")),
    )


def stages(job: Job) -> list[Job]:
    fights = job.plan.fights
    return [job._replace(plan=job.plan._replace(fights=fights[:n])) for n in range(1, len(fights))]


NIGHT = Study("encounter", NightTrial, measures, stages=stages)
