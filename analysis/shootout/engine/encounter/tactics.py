"""A fighter's choices in an encounter. `SWAPS` puts them in the place of a duellist's."""

from typing import Any

from shootout.engine import actions
from shootout.engine.actions import as_it_stands, count_sides, draw_lots, in_range, standing
from shootout.engine.attack import strike
from shootout.engine.encounter.records import (
    GRENADE,
    MOST_DANGEROUS,
    NEAREST,
    RANDOM,
    SIDEARM,
    WEAKEST,
    WEAPON,
)
from shootout.engine.job import (
    AIMS,
    ATTACKS,
    CERTAIN,
    DRAWS,
    LEAVES,
    RELOADS,
    TENDS,
    announce,
    take_up,
)
from shootout.engine.rounds import must_reload
from shootout.systems.hooks import NO_CARE, hands, hits

Board = Any  # a job.Board whose plan is a Fight, and whose roster is of this package's Members

REACH = 200  # centimetres
CAUGHT = 2  # neighbours, by a grenade that lands well
# Efforts, in actions, that no real attack comes near.
TOO_FAR, LAST_RESORT, USELESS = 1e6, 1e7, 1e8


def prepare(board: Board, who: int) -> bool:
    member, role = board.roster[who], board.plan.roles[who]
    if board.bout.beat < role.arrives or (role.tends != NO_CARE and gives_aid(board, who)):
        return False
    before = member.foe
    member.foe = choose_foe(board, who) + 1
    if member.foe == 0:
        return False
    owed = rearm(board, who)
    if member.fled:
        return False
    aim = board.terms[role.arms[member.arm].own].aim * (owed > 0 or member.foe != before)
    if aim:
        announce(board, AIMS, who, member.foe - 1)
    if owed + aim:
        member.waiting = owed + aim - 1
        return False
    advanced = member.advanced
    attacks = not board.plan.closing or in_range(board, who)
    member.engaged = attacks or (member.engaged and member.advanced == advanced)
    return attacks


def gives_aid(board: Board, who: int) -> bool:
    """To a friend who is down and bleeding, unless one of the two has left the line."""
    member, plan = board.roster[who], board.plan
    if member.patient and not needs_aid(board, member.patient - 1):
        member.patient = 0
    first, end = side_of(board, who < plan.shooters)
    for friend in range(first, end):
        if member.patient == 0 and member.advanced == 0 and needs_aid(board, friend):
            tended = False
            for other in range(first, end):
                tended |= board.roster[other].patient == friend + 1 and standing(board, other)
            member.patient = 0 if tended else friend + 1
    if member.patient:
        announce(board, TENDS, who, member.patient - 1)
        board.roster[member.patient - 1].care = plan.roles[who].tends
    return bool(member.patient > 0)


def needs_aid(board: Board, who: int) -> bool:
    me = board.fighters[who]
    return bool(me.down and me.bleeding and not me.dead and board.roster[who].advanced == 0)


def care_for(board: Board, who: int) -> int:
    care, board.roster[who].care = board.roster[who].care, NO_CARE
    return int(care)


def side_of(board: Board, party: bool) -> tuple[int, int]:
    return (0 if party else board.plan.shooters), (
        board.plan.shooters if party else len(board.roster)
    )


def present(board: Board, who: int) -> bool:
    return bool(standing(board, who) & (board.bout.beat >= board.plan.roles[who].arrives))


def is_here(board: Board, who: int) -> bool:
    return bool(board.bout.beat >= board.plan.roles[who].arrives and not board.roster[who].fled)


def choose_foe(board: Board, who: int) -> int:
    """The best by the fighter's targeting, or -1 for none. Lots break ties, so the order of a
    list counts for nothing. Whoever has taken aim keeps to their foe."""
    member, role = board.roster[who], board.plan.roles[who]
    kept = member.foe > 0 and present(board, member.foe - 1)
    aimed = kept and board.terms[role.arms[member.arm].own].aim
    if aimed and priority(board, who, member.foe - 1) < USELESS:
        return int(member.foe - 1)
    first, end = side_of(board, who >= board.plan.shooters)
    least, ties = 2 * USELESS, 0
    for foe in range(first, end):
        if present(board, foe):
            rank = priority(board, who, foe)
            ties = 1 if rank < least else ties + (rank == least)
            least = min(least, rank)
    if kept and priority(board, who, member.foe - 1) == least:
        return int(member.foe - 1)
    passed = draw_lots(board.dice, ties) if ties else 0
    for foe in range(first, end):
        if present(board, foe) and priority(board, who, foe) == least:
            if passed == 0:
                return foe
            passed -= 1
    return -1


def priority(board: Board, who: int, foe: int) -> float:
    """The lowest is attacked first. Of those out of range, the nearest may be in another
    weapon's."""
    targeting, arm = board.plan.roles[who].targeting, board.roster[who].arm
    if board.plan.too_far and board.terms[cell_with(board, who, arm, foe)].out_of_range:
        return USELESS + gap(board, who, foe)
    if targeting == RANDOM:
        return 0.0
    if targeting == NEAREST:
        return float(max(gap(board, who, foe), REACH))
    attacker, victim = (foe, who) if targeting == MOST_DANGEROUS else (who, foe)
    needed = effort(board, attacker, board.roster[attacker].arm, victim)
    return float(needed / (1 + board.roster[foe].wounds * (targeting == WEAKEST)))


def gap(board: Board, who: int, foe: int) -> int:
    apart = board.plan.roles[who].distance + board.plan.roles[foe].distance
    return int(apart - board.roster[who].advanced - board.roster[foe].advanced)


def listed(board: Board, row: int, foe: int) -> int:
    """Whoever has advanced has left their cover."""
    column = board.plan.roles[foe].column + (board.roster[foe].advanced > 0)
    return int(board.plan.versus[row + column])


def cell_with(board: Board, who: int, slot: int, foe: int) -> int:
    return as_it_stands(board, listed(board, board.plan.roles[who].arms[slot].row, foe), who, foe)


def cell_against(board: Board, who: int, foe: int) -> int:
    return cell_with(board, who, board.roster[who].arm, foe)


def own_cell(board: Board, who: int) -> int:
    """With the weapon in hand, or else another that their arms can still work."""
    slot = board.roster[who].arm
    if board.plan.roles[who].chooses and not can_work(board, who, slot):
        other = SIDEARM if slot == WEAPON else WEAPON
        slot = other if has_rounds(board, who, other) else slot
    return int(board.plan.roles[who].arms[slot].own)


def can_work(board: Board, who: int, slot: int) -> bool:
    own = board.plan.roles[who].arms[slot].own
    return not board.terms[own].needs_both_hands or hands(board.cells[own], board.fighters[who]) > 1


def has_rounds(board: Board, who: int, slot: int) -> bool:
    arm = board.plan.roles[who].arms[slot]
    terms = board.terms[arm.own]
    return bool(arm.stock - board.roster[who].spent[slot] >= terms.rounds * terms.volleys)


def effort(board: Board, who: int, slot: int, foe: int) -> float:
    """The actions that it would take to drop the foe with this weapon, once it is in hand."""
    terms = board.terms[cell_with(board, who, slot, foe)]
    if terms.out_of_range:
        return TOO_FAR
    short = terms.approach * terms.stride - board.roster[who].advanced - board.roster[foe].advanced
    if short <= 0:
        return float(CERTAIN / max(terms.worth, 1))
    # Nobody charges with a spare knife while they have a gun.
    steps = LAST_RESORT if slot == SIDEARM else short / terms.stride
    return float(steps + CERTAIN / max(terms.worth, 1))


def readying(board: Board, who: int, slot: int) -> int:
    """The actions to draw and load it. A gun is not put away for a grenade."""
    member, own = board.roster[who], board.plan.roles[who].arms[slot].own
    if slot == GRENADE:
        return int(board.plan.draw * (member.arm != GRENADE or member.empty[GRENADE]))
    free = slot == member.arm or member.arm == GRENADE or not member.armed
    return int(board.plan.draw * (not free) + board.terms[own].reload * member.empty[slot])


def rearm(board: Board, who: int) -> int:
    """Turn to the weapon that would drop the foe soonest. Gives the actions that this takes."""
    member, foe = board.roster[who], board.roster[who].foe - 1
    if not board.plan.roles[who].chooses and has_rounds(board, who, WEAPON):
        return 0
    best, least = -1, USELESS
    for slot in range(GRENADE + 1):
        usable = has_rounds(board, who, slot) and can_work(board, who, slot)
        if usable and (slot != GRENADE or is_safe(board, who, foe)):
            needed = readying(board, who, slot) + effort(board, who, slot, foe)
            if needed < least:
                best, least = slot, needed
    if best < 0:
        announce(board, LEAVES, who, who)
        member.fled = True
        count_sides(board)
        return 0
    owed = readying(board, who, best)
    if best != member.arm or (best == GRENADE and member.empty[best]):
        announce(board, DRAWS + best, who, foe)
    if best != member.arm:
        member.fired_from[member.arm], member.fired = member.fired, member.fired_from[best]
    if member.empty[best] and best != GRENADE:
        announce(board, RELOADS, who, foe)
    member.arm, member.armed, member.empty[best] = best, True, False
    return owed


def is_safe(board: Board, who: int, foe: int) -> bool:
    first, end = side_of(board, who < board.plan.shooters)
    safe = True
    for friend in range(first, end):
        here = board.bout.beat >= board.plan.roles[friend].arrives
        gone = board.roster[friend].fled or board.fighters[friend].dead
        safe &= gone or not here or gap(board, friend, foe) > board.plan.safe
    return safe


def is_charging(board: Board, who: int) -> bool:
    member = board.roster[who]
    return bool(board.plan.roles[who].arms[member.arm].blade and not member.engaged)


def deliver(board: Board, index: int, who: int, foe: int) -> bool:
    """A grenade that is thrown well bursts by its target, and catches their neighbours from
    further off. Otherwise it reaches only the target, from that distance."""
    role, caught = board.plan.roles[who], 0
    if board.roster[who].arm == GRENADE:
        announce(board, ATTACKS, who, foe)
        take_up(board.dice, index)
        well = hits(board.cells[index], board.fighters[who], board.fighters[foe], board.dice) > 0
        index, caught = listed(board, role.near_row if well else role.far_row, foe), CAUGHT * well
    first, end = side_of(board, who >= board.plan.shooters)
    victim, left = foe, 1 + caught
    while left:
        if victim == foe or (present(board, victim) and beside(board, who, foe, victim)):
            hurt(
                board, index if victim == foe else listed(board, role.far_row, victim), who, victim
            )
            left -= 1
        victim = victim + 1 if victim + 1 < end else first
        left *= victim != foe
    return True


def beside(board: Board, who: int, foe: int, other: int) -> bool:
    return abs(gap(board, who, foe) - gap(board, who, other)) <= REACH


def hurt(board: Board, index: int, who: int, foe: int) -> None:
    member, victim, earlier = board.roster[who], board.roster[foe], board.bout.hits
    stood = standing(board, foe)
    strike(board, index, who, foe)
    struck, dropped = board.bout.hits > earlier, stood and not standing(board, foe)
    member.hits += struck
    member.dropped += dropped
    victim.fell |= dropped
    victim.wounds += struck and board.fighters[foe].harmed
    if dropped:
        count_sides(board)


def spend(board: Board, index: int, who: int) -> None:
    """Whoever has another weapon decides at their next action whether to reload."""
    member, role, terms = board.roster[who], board.plan.roles[who], board.terms[index]
    if role.arms[member.arm].blade:
        return
    member.spent[member.arm] += terms.rounds * terms.volleys
    if member.arm == GRENADE:
        member.empty[GRENADE] = True
        return
    member.rounds += terms.rounds * terms.volleys
    loaded, left = not must_reload(member, terms), has_rounds(board, who, member.arm)
    if not left or (role.chooses and not loaded):
        member.empty[member.arm], member.sustained = not loaded, 0
    elif not loaded:
        announce(board, RELOADS, who, who)
        member.waiting += terms.reload


SWAPS = (
    (actions.prepare, prepare),
    (actions.choose_foe, choose_foe),
    (actions.is_here, is_here),
    (actions.own_cell, own_cell),
    (actions.cell_against, cell_against),
    (actions.is_charging, is_charging),
    (actions.deliver, deliver),
    (actions.spend, spend),
    (actions.care_for, care_for),
)
