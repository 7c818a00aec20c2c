"""What makes a state of a trial: the board between two moves, less all that cannot matter.

Counts of attacks and beats are left out, or no state would ever come twice. They are kept beside
it, and reach the rules in only two ways, which make four variants of a hand's first state: its
attack may empty the magazine, and it may be the last that the fight allows.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shootout.dice.rolls import FineRoll
from shootout.dice.word_layout import MOST_ROLLS
from shootout.engine.counting import Rows
from shootout.engine.job import AFTER, LOT, STRIKING, Bout, Job, Member, Terms, rolls_of
from shootout.engine.linking import hook_swaps, link
from shootout.engine.packing import dtype_of
from shootout.engine.tracer import MOST_TRACED_CELLS
from shootout.errors import InputError
from shootout.systems import hooks
from shootout.systems.system import System

# A state's kind is the bout's stage, or else one of these: a hand's end, and the trial's.
LINK, ENDING = AFTER + 1, AFTER + 2
KINDS = ENDING + 1
EMPTIES, LAST = 1, 2
VARIANTS = 4
WOUND = "wound."
# The counts share one word: each attacker's attacks, and the beats above them.
ATTACK_BITS, BEAT_SHIFT = 12, 24
MOST_ATTACKS = 2**ATTACK_BITS - 1


def fits(job: Job) -> bool:
    small = job.is_pair and len(job.cells) <= MOST_TRACED_CELLS
    return small and job.study.limits(job).attacks + 2 < MOST_ATTACKS


def board_type(job: Job) -> np.dtype[np.void]:
    condition: type = job.system.condition
    wound: type = job.system.wound
    return _board_type(condition, wound, len(job.measures))


@lru_cache(maxsize=64)
def _board_type(condition: type, wound: type, columns: int) -> np.dtype[np.void]:
    parts = [
        ("bout", dtype_of(Bout)),
        ("roster", dtype_of(Member), 2),
        ("fighters", dtype_of(condition), 2),
        ("wound", dtype_of(wound)),
        ("kind", "i8"),
        ("thrown", "u2", MOST_ROLLS),
        ("row", "i4", (columns,)),
    ]
    return np.dtype(parts, align=True)


def as_words(boards: NDArray[np.void]) -> NDArray[np.uint64]:
    return boards.view(np.uint64).reshape(len(boards), boards.itemsize // 8)


def masks(job: Job, spent: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """By kind of state, the bits of the board that it keeps. How often a roll has been made names
    its next dice, so it is kept until the hand ends or the roll is `spent`, by kind and roll."""
    kept = np.zeros(KINDS, board_type(job))
    as_words(kept)[:ENDING] = 2**64 - 1
    kept["kind"], kept["row"] = -1, -1
    kept["bout"]["beat"][ENDING] = -(job.study.limits(job).beats is not None)
    kept["thrown"][spent] = kept["thrown"][LINK] = kept["bout"]["tries"] = 0
    before, after = job.study.needs(job)
    if not before.measures:
        kept["bout"]["hits"] = 0
    cells = dict(enumerate(job.plan.own)) if before.fights_back else {1: 0}
    for kinds, needs in (kept, before), (kept[AFTER : AFTER + 1], after):
        left_out = {who: {*job.system.irrelevant(job.cells[i], needs)} for who, i in cells.items()}
        for who, names in left_out.items():
            _leave_out(kinds["fighters"][:, who], (n for n in names if not n.startswith(WOUND)))
        by_all = set.intersection(*left_out.values())
        _leave_out(kinds["wound"], (n.removeprefix(WOUND) for n in by_all if n.startswith(WOUND)))
    return as_words(kept)


def _leave_out(records: Any, names: Iterable[str]) -> None:
    for name in names:
        field, _, place = name.removesuffix("]").partition("[")
        if field not in records.dtype.names:
            raise InputError(f"`irrelevant` names {name!r}, which is no field of its records.")
        (records[field][:, int(place)] if place else records[field])[...] = 0


def spent_rolls(system: System) -> NDArray[np.bool_]:
    """By kind of state and roll: those that only an attack makes are spent once it is over."""
    named: list[object] = []
    swaps = hook_swaps(system)
    for hook in () if system.game else hooks.OPTIONAL:
        link(swaps.get(hook, hook), {}, meet=named.append)
    spent = np.zeros((KINDS, MOST_ROLLS), bool)
    for index, what in enumerate(rolls_of(system)):
        lasting = what is LOT or (isinstance(what, FineRoll) and what.lasting)
        spent[:, index] = not lasting and not any(what is each for each in named)
    spent[STRIKING] = False
    return spent


def attacks_a_magazine(terms: Terms) -> int:
    """0 if it never runs out."""
    return terms.capacity and max(terms.capacity // (terms.rounds * terms.volleys), 1)


def reloads_after(job: Job) -> list[int]:
    """For each fighter, the attacks after which reloading costs time: more than any, if none."""
    firing = [job.terms[cell] for cell in job.study.limits(job).firing]
    every = [terms.reload and attacks_a_magazine(terms) for terms in firing]
    return [min(each or 2 * MOST_ATTACKS, 2 * MOST_ATTACKS) for each in (*every, 0)[:2]]


def schedule(job: Job) -> NDArray[np.int64]:
    """By fighter, and the attacks that they have made, the variant in which they make the next."""
    limits = job.study.limits(job)
    numbers = np.arange(1, limits.attacks + 2)
    variants = EMPTIES * (numbers % np.array(reloads_after(job))[:, None] == 0)
    variants[0, limits.attacks - 1] |= LAST * limits.last_attack_ends
    return np.asarray(variants)


def add_counts(job: Job, boards: NDArray[np.void], counts: NDArray[np.uint64]) -> None:
    """Make the first states of hands into whole boards again."""
    bouts, rosters, tallies = boards["bout"], boards["roster"], counts.astype(np.int64)
    for who, cell in enumerate(job.study.limits(job).firing):
        attacks, terms = tallies >> ATTACK_BITS * who & MOST_ATTACKS, job.terms[cell]
        since_reloading = attacks % (attacks_a_magazine(terms) or MOST_ATTACKS)
        rosters["attacks"][:, who] = attacks
        rosters["fired"][:, who] = since_reloading * terms.rounds * terms.volleys
        bouts["attacks"] += attacks
        bouts["hand"] += attacks * (bouts["actor"] == who)
    bouts["beat"] = tallies >> BEAT_SHIFT


def accrued(job: Job, rows: Rows, counts: NDArray[np.uint64]) -> Rows:
    """Add to the rows of last hands what the hands before them counted."""
    tallies = counts.astype(np.int64)
    attacks = (tallies & MOST_ATTACKS) + (tallies >> ATTACK_BITS & MOST_ATTACKS)
    for column, (an_attack, a_beat) in job.study.limits(job).accruing.items():
        more = an_attack * attacks + a_beat * (tallies >> BEAT_SHIFT)
        rows[:, column] += more * (rows[:, column] > 0)
    return rows
