"""The passing of time, and a shooter's magazine: what fights, duels and aftermaths share."""

from typing import Any

from shootout.dice.rolls import Dice
from shootout.engine.job import Bout, Member, Terms
from shootout.systems.hooks import NO_CARE, bleed, tick, treat
from shootout.systems.records import Condition

MOST_BEATS = 12  # in a round


def first_of(beats: int) -> int:
    return (int(beats) & -int(beats)).bit_length() - 1


def acts_on(beats: int, phase: int) -> bool:
    return beats >> phase & 1 == 1


def beats_to(beats: int, terms: Terms, phase: int) -> int:
    """How long after this phase the next of these beats comes."""
    return first_of((beats | beats << terms.round_beats) >> (phase + 1)) + 1


def pass_beats(bout: Bout, terms: Terms, beats: int) -> None:
    """At most a round of them."""
    bout.beat += beats
    bout.phase += beats - terms.round_beats * (bout.phase + beats >= terms.round_beats)


def round_ends(bout: Bout, terms: Terms) -> bool:
    return bout.phase == terms.round_beats - 1


def end_round(cell: Any, me: Condition, dice: Dice, care: int) -> None:
    if me.bleeding and not me.dead and care != NO_CARE:
        treat(cell, me, dice, care)
    if me.bleeding and not me.dead:
        bleed(cell, me, dice)
    if not me.dead:
        if me.out_for > 0:
            me.out_for -= 1
            me.down = me.out_for > 0
        tick(cell, me, dice)


def must_reload(shooter: Member, terms: Terms) -> bool:
    """Count an attack's rounds. The weapon is reloaded as soon as it cannot fire as many again."""
    rounds = terms.rounds * terms.volleys
    shooter.fired += rounds
    if terms.capacity == 0 or shooter.fired + rounds <= terms.capacity:
        return False
    shooter.fired = 0
    return terms.reload > 0
