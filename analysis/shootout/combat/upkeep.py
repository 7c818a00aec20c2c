"""What the passing of turns, rounds and fights does to resources and statuses, and who is credited
with what happens meanwhile."""

from shootout.combat.arena import BEFORE, Arena
from shootout.dice.rolls import roll
from shootout.game.lasting import LONG_REST, SHORT_REST, Timing, is_upheld
from shootout.game.states import FighterState


def take_places(arena: Arena) -> None:
    """Of those who are about to fight for the first time. Nothing before now is anybody's doing."""
    for who in range(arena.party if arena.fights else 0, arena.size) if arena.rules.rolled else ():
        me = arena.fighters[who].state
        arena.deal_for(who, BEFORE + 1)
        for name in arena.rules.rolled:
            dice = getattr(me, f"{name}_dice")
            if arena.plan.rolls_stats and dice != "0":
                arena.announce("{who} rolls for {what}", who, 0, name)
                setattr(me, f"_{name}_luck", max(roll(dice), 1) - getattr(me._traits, name))
    hand_over(arena, 0)
    first = arena.fighters[0]
    first.dropped = first.damage = first.healing = 0


def restore(arena: Arena, me: FighterState, moment: str) -> None:
    for spent, back in arena.rules.uses:
        if back == moment:
            setattr(me, spent, 0)


def count_down(arena: Arena, who: int, own: str, sourced: str = "") -> None:
    """The statuses that a fighter has until the one moment, and has caused until the other."""
    for status in arena.rules.statuses:
        if status.until == own:
            shorten(arena.fighters[who].state, status)
        for bearer in range(arena.size) if status.until == sourced or status.ends_with else ():
            me = arena.fighters[bearer].state
            if getattr(me, status.left) and not is_upheld(me, status):
                setattr(me, status.left, 0)
            if status.until == sourced and getattr(me, status.source) == who:
                shorten(me, status)


def shorten(me: FighterState, status: Timing) -> None:
    left = getattr(me, status.left)
    setattr(me, status.left, left - (left > 0))


def begin_turn(arena: Arena, who: int) -> None:
    me, rules = arena.fighters[who], arena.rules
    arena.turn_of = who + 1
    if rules.start_of_turn or rules.uses or rules.statuses:
        arena.announce("{who}'s turn begins", who)
    restore(arena, me.state, "turn")
    count_down(arena, who, "my next turn", "source's next turn")
    if rules.start_of_turn and is_about(arena, who):
        rules.start_of_turn(me.state)


def end_turn(arena: Arena, who: int) -> None:
    me, rules = arena.fighters[who], arena.rules
    if rules.end_of_turn and is_about(arena, who):
        arena.announce("{who}'s turn ends", who)
        rules.end_of_turn(me.state)
    count_down(arena, who, "end of my next turn", "end of source's next turn")
    arena.turn_of = 0
    if rules.after_turn and is_about(arena, who):
        for other in range(arena.size):
            if other != who and is_about(arena, other) and not arena.is_over():
                hand_over(arena, other)
                arena.announce("{who} may act, after {other}", other, who)
                rules.after_turn(arena.fighters[other].state, me.state)
    hand_over(arena, who)


def is_about(arena: Arena, who: int) -> bool:
    me = arena.fighters[who]
    return not (me.state.dead or me.has_fled) and arena.has_arrived(who)


def after_fight(arena: Arena, who: int, seconds: int) -> None:
    """With a rest of so many seconds. Any source but one of the party is gone."""
    me = arena.fighters[who].state
    for moment in ("turn", "round", "fight"):
        restore(arena, me, moment)
    for moment, needed in (("short rest", SHORT_REST), ("long rest", LONG_REST)):
        if seconds >= needed:
            restore(arena, me, moment)
    for status in arena.rules.statuses:
        needed = {"short rest": SHORT_REST, "long rest": LONG_REST}.get(status.until, 0)
        is_orphaned = getattr(me, status.source) >= arena.party
        if seconds >= needed or (is_orphaned and status.ends_with):
            setattr(me, status.left, 0)
        if is_orphaned:
            setattr(me, status.source, who)


def hand_over(arena: Arena, who: int) -> None:
    """Whoever has been acting is credited with all that has changed, and then another acts."""
    actor, health = arena.fighters[arena.actor], arena.rules.health
    for each in range(arena.size) if arena.rules.attack else ():
        other, is_foe = arena.fighters[each], arena.side(each) != arena.side(arena.actor)
        is_out = not arena.stands(each)
        actor.dropped += is_foe & is_out & (not other.was_out)
        other.was_out, other.fell = is_out, other.fell | other.state.down
        if health:
            lost = min(getattr(other.state, health.lost), getattr(other.state, health.most))
            actor.damage += is_foe * max(lost - other.had_lost, 0)
            actor.healing += (not is_foe) * max(other.had_lost - lost, 0)
            other.had_lost = lost
    arena.actor = who
