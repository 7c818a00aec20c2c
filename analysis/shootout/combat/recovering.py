"""Bleeding, care and rest: what time does to one fighter."""

from shootout.combat.arena import Arena
from shootout.compiler.primitives import answer, blame

MAX_BLEEDING_ROUNDS = 100_000
SETTLED = 20  # rounds, awake and not bleeding, after which no round changes anything more


def is_ready(arena: Arena, who: int) -> bool:
    """A fighter's action has come. Are they free to use it?"""
    me, rules = arena.fighters[who].state, arena.rules
    if me.down:
        if rules.when_down:
            rules.when_down(me)
        return False
    if not rules.ready:
        was_stunned, me.stunned = me.stunned, False
        return not was_stunned
    return bool(answer(rules.ready, me)) & (not me.down) & (not me.dead)


def end_round(arena: Arena, who: int, care: str) -> None:
    me, rules = arena.fighters[who].state, arena.rules
    if me.bleeding and not me.dead:
        if care and rules.treat:
            rules.treat(me, care)
        if not rules.bleed:
            me.bleeding = False
        elif me.bleeding and not me.dead:
            rules.bleed(me)
    if not me.dead:
        if me.out_for > 0:
            me.out_for -= 1
            me.down = me.out_for > 0
        # In a game file it may score or strike, which those who are still on their way cannot.
        is_absent = rules.attack and arena.is_fighting and not arena.has_arrived(who)
        if rules.end_of_round and not is_absent:
            rules.end_of_round(me)


def pass_round(arena: Arena, who: int, care: str) -> None:
    """Once the fighting is over: the end of one round, and the actions of the next."""
    me = arena.fighters[who]
    end_round(arena, who, care)
    acts = me.role.acts
    while acts and not me.state.dead:
        is_ready(arena, who)
        acts &= acts - 1


def count_round(arena: Arena, rounds: int) -> int:
    """Of bleeding. A solver needs no count, since it sees a state come round again."""
    if rounds > MAX_BLEEDING_ROUNDS and arena.rules.bleed:
        blame(arena.rules.bleed, "this never ends. In time it must set dead, or clear bleeding.")
    return rounds + (not arena.form.rolls)


def bleed_out(arena: Arena, who: int, care: str = "", delay: int = 0) -> None:
    """Care begins so many ticks from now."""
    me, rounds = arena.fighters[who].state, 0
    delay = max(delay + arena.tick - arena.plan.round_ticks, 0)
    while me.bleeding and not me.dead:
        pass_round(arena, who, "" if delay else care)
        delay, rounds = max(delay - arena.plan.round_ticks, 0), count_round(arena, rounds)


def pass_time(arena: Arena, who: int, ticks: int, care: str, delay: int) -> None:
    me, length = arena.fighters[who].state, arena.plan.round_ticks
    arena.announce("{who} rests", who)
    waited, calm = length - arena.tick, 0 if me.harmed or me.stunned else SETTLED
    while waited <= ticks and calm < SETTLED and not me.dead:
        pass_round(arena, who, care if waited >= delay else "")
        waited += length * (1 + slept(arena, who, ticks - waited))
        calm = 0 if me.bleeding or me.down else calm + 1


def rest(arena: Arena, who: int, seconds: int) -> None:
    me = arena.fighters[who].state
    if arena.rules.rest and not me.dead:
        arena.announce("{who} rests", who)
        arena.rules.rest(me, seconds)


def slept(arena: Arena, who: int, ticks: int) -> int:
    """Skips the rounds, of so many ticks, in which one who is out cold only stays so."""
    me, rounds = arena.fighters[who].state, 0
    if me.out_for > 1 and not me.bleeding and ticks > 0:
        rounds = min(me.out_for - 1, ticks // arena.plan.round_ticks)
        me.out_for -= rounds
    return rounds
