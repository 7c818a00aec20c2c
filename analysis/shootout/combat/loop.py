"""The fight loop: the order of action, turns and rounds. Every study plays this one."""

from shootout.combat import good, plain
from shootout.combat.actions import ATTACKS_NOW, IS_BUSY, LOSES_TURN, perform, spend
from shootout.combat.arena import ACTION, ORDERING, ROUND_END, SUSTAINING, Arena
from shootout.combat.players import play_of
from shootout.combat.recovering import end_round, is_ready
from shootout.combat.upkeep import begin_turn, count_down, end_turn, hand_over, restore, take_places
from shootout.combat.view import take_attacks
from shootout.compiler.primitives import answer
from shootout.runtime.job import PLAIN
from shootout.runtime.trial import ATTACKS, TICKS


def fight_it_out(arena: Arena) -> None:
    take_places(arena)
    arena.is_fighting = True
    play_rounds(arena)
    arena.is_fighting = False


def play_rounds(arena: Arena) -> None:
    """Until a side has nobody standing, or time or a passive target's attacks have run out."""
    if not arena.is_passive:
        draw_lots(arena)
        if arena.is_over():
            return
    is_new_round = is_first = True  # to read the round would put it in every state
    while True:
        if is_new_round and not arena.is_passive and (is_first or not arena.rules.keeps_order):
            set_order(arena, is_first)
            arena.announce("the order is set")
        is_first = False
        if not play_tick(arena):
            return
        is_new_round = arena.tick == arena.plan.round_ticks - 1
        if is_new_round:
            end_rounds(arena)
            if arena.is_over() or (
                arena.rules.rounds and not arena.is_passive and arena.round > arena.rules.rounds
            ):
                pass_ticks(arena, 1)
                return
        pass_ticks(arena, arena.fight.gaps[arena.tick])
        if not arena.is_passive and arena.has_counted(TICKS, arena.fight.max_ticks):
            return


def pass_ticks(arena: Arena, ticks: int) -> None:
    """No further than the end of the next round."""
    arena.counters[TICKS] += ticks
    arena.tick += ticks - arena.plan.round_ticks * (arena.tick + ticks >= arena.plan.round_ticks)


def draw_lots(arena: Arena) -> None:
    """They break ties in initiative."""
    arena.deal_for(0, ORDERING + 1)
    for who in (0, 1) if arena.is_pair else range(arena.size):
        place = arena.draw_lot(who + 1)
        if who:
            arena.lots[who] = arena.lots[place]
        arena.lots[place], arena.ranks[who] = who, 0


def set_order(arena: Arena, is_first: bool) -> None:
    arena.announce("order of action")
    if arena.is_pair:
        first, second = initiative(arena, 0), initiative(arena, 1)
        arena.order[0] = (second > first) | (second == first) & arena.lots[0]
        return
    ranks, has_changed = arena.ranks, is_first
    for place in range(arena.size):
        if not arena.fighters[arena.lots[place]].state.dead:
            rank = initiative(arena, arena.lots[place])
            ranks[place], has_changed = rank, has_changed | (rank != ranks[place])
    for place in range(arena.size * has_changed):
        ahead = sum(ranks[other] >= ranks[place] for other in range(place))
        ahead += sum(ranks[other] > ranks[place] for other in range(place + 1, arena.size))
        arena.order[ahead] = arena.lots[place]


def initiative(arena: Arena, who: int) -> float:
    me = arena.fighters[who].state
    arena.deal_for(who, ORDERING)
    rank: float = answer(arena.rules.initiative, me) if arena.rules.initiative else 0
    arena.announce("{who} has initiative", who, 0, rank)
    return rank


def play_tick(arena: Arena) -> bool:
    """False once the fight is over. Sustained fire comes after everybody's action."""
    if arena.is_passive:
        return take_turn(arena, 0, False) and take_turn(arena, 1, False)
    for turn in range(arena.size * (1 + arena.features.has_extras)):
        is_late = arena.features.has_extras and turn >= arena.size
        place = turn - is_late * arena.size
        if not take_turn(
            arena, arena.order[0] ^ place if arena.is_pair else arena.order[place], is_late
        ):
            return False
    return True


def take_turn(arena: Arena, who: int, is_late: bool) -> bool:
    """False if it ends the fight."""
    me = arena.fighters[who]
    if not (me.sustained if is_late else me.acts >> arena.tick & 1):
        return True
    stood, arena.actor = arena.stands(who), who
    arena.deal_for(who, SUSTAINING if is_late else ACTION)
    if not is_late:
        begin_turn(arena, who)
    doing = keeps_firing(arena, who) if is_late else begin_action(arena, who)
    if arena.is_passive and who == 0 and doing != IS_BUSY:  # a turn that is lost counts too
        if arena.has_counted(ATTACKS, arena.plan.max_attacks):
            return False
        spend(arena, who)
    if doing == ATTACKS_NOW:
        take_attacks(arena, who)
        if not arena.is_passive:
            spend(arena, who)
    if not is_late:
        end_turn(arena, who)
    if arena.rules.start_of_turn or arena.rules.end_of_turn or arena.rules.after_turn:
        may_be_over = True
    elif arena.is_pair or arena.rules.attack:
        may_be_over = stood
    else:
        may_be_over = stood and not (
            arena.stands(who) and arena.stands(arena.foe_of(who) if me.foe else who)
        )
    if may_be_over and arena.is_over():
        arena.overrun = 0 if me.has_fled else 1 if is_late else me.role.waits[arena.tick]
        return False
    return True


def begin_action(arena: Arena, who: int) -> int:
    me = arena.fighters[who]
    if me.state.dead or me.has_fled:
        return LOSES_TURN
    arena.announce("{who}'s action comes", who)
    me.sustained = 0
    is_free = is_untouched(arena, who) or is_ready(arena, who)
    if (arena.is_passive and who == 1) or not is_free:
        return LOSES_TURN
    if not arena.is_passive and not keeps_nerve(arena, who):
        return LOSES_TURN
    if me.waiting:
        arena.announce("{who} is busy: aiming, reloading or surprised", who)
        me.waiting -= 1
        return IS_BUSY
    if not arena.has_arrived(who) or (arena.rules.start_of_turn and arena.is_over()):
        return IS_BUSY
    player = plain if play_of(arena, who) == PLAIN else good
    return perform(arena, who, player.chosen(arena, who))


def is_untouched(arena: Arena, who: int) -> bool:
    """Where `wound` is apart from `hits`, nothing can happen to a passive target's attacker."""
    return arena.is_passive and who == 0 and not arena.rules.attack


def keeps_firing(arena: Arena, who: int) -> int:
    """Sustained fire goes on until its firer or its target drops."""
    me = arena.fighters[who]
    firing = arena.stands(who) and not me.state.stunned and arena.stands(arena.foe_of(who))
    me.sustained = me.sustained - 1 if firing else 0
    return ATTACKS_NOW if firing else IS_BUSY


def keeps_nerve(arena: Arena, who: int) -> bool:
    """Those shot at check or lose the action. With morale and half their side gone, they flee."""
    me, holds, is_broken = arena.fighters[who], arena.rules.holds, False
    if arena.features.has_extras and arena.fight.morale:
        is_broken = 2 * arena.standing(arena.side_of(who)) <= len(arena.side_of(who))
    is_tested, me.was_shot_at = me.was_shot_at | is_broken, False
    if not holds or not is_tested or answer(holds, me.state):
        return True
    if is_broken:
        arena.announce("{who} flees", who)
        me.has_fled = True
    return False


def end_rounds(arena: Arena) -> None:
    arena.announce("the round ends")
    for who in (0, 1) if arena.is_passive else range(arena.size):
        me = arena.fighters[who]
        if not is_untouched(arena, who):
            arena.deal_for(who, ROUND_END)
            hand_over(arena, who)
            restore(arena, me.state, "round")
            count_down(arena, who, "end of round")
            end_round(arena, who, me.care if arena.features.has_extras else "")
            me.care = ""  # type: ignore[assignment]
    hand_over(arena, 0)
    # A solver looks past the time limit. If rules read the round, its states would never end.
    is_late = (arena.round - 2) * arena.plan.round_ticks > arena.fight.max_ticks
    arena.round += not (arena.form.solves and is_late)
    arena.settle()
