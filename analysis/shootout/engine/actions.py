"""What one fighter in a duel does when their turn comes.

Their choices are in small functions, for which an encounter swaps its own.
"""

from shootout.dice.rolls import Dice, roll
from shootout.engine.attack import strike
from shootout.engine.job import (
    ACTS,
    AIMS,
    CLOSES,
    FLEES,
    HOLDS_FIRE,
    IS_LAME,
    IS_TOO_FAR,
    LOT,
    NO_CELL,
    RELOADS,
    WAITING,
    WAITS,
    Board,
    announce,
    take_up,
)
from shootout.engine.rounds import acts_on, beats_to, must_reload
from shootout.systems.hooks import NO_CARE, gait, hands, holds, ready, recoil

SPREAD, FOCUS, RANDOM = range(3)
WORTH_WAITING_FOR = 50  # the gait of a foe who is closing in


def draw_lots(dice: Dice, among: int) -> int:
    """One of so many, counted from 0. A roll that would favour some is made again."""
    if among == 1:
        return 0
    while True:
        drawn = roll(dice, LOT) - 1
        if drawn - drawn % among + among <= 100:
            return drawn % among


def standing(board: Board, who: int) -> bool:
    return not (board.fighters[who].dead | board.fighters[who].down | board.roster[who].fled)


def count_sides(board: Board) -> None:
    shooters = targets = 0
    for who in range(len(board.roster)):
        shooters += standing(board, who) & (who < board.plan.shooters)
        targets += standing(board, who) & (who >= board.plan.shooters)
    board.bout.shooters, board.bout.targets = shooters, targets


def will_attack(board: Board, who: int) -> bool:
    """If a fighter's action has come, spend it here, unless it is an attack."""
    plan, me, member, own = board.plan, board.fighters[who], board.roster[who], board.plan.own[who]
    if me.dead or member.fled or not acts_on(board.terms[own].beats, board.bout.phase):
        return False
    announce(board, ACTS, who, who)
    member.sustained = 0
    own = own_cell(board, who)
    take_up(board.dice, own)
    was_down = me.down
    if not ready(board.cells[own], me, board.dice):
        if was_down or me.down or me.dead:
            count_sides(board)
        return False
    if (plan.morale or member.shot_at) and not keeps_nerve(board, who):
        return False
    if member.waiting:
        announce(board, WAITS, who, who)
        member.waiting -= 1
        return False
    if not prepare(board, who):
        return False
    member.sustained = board.terms[own_cell(board, who)].sustained
    return bool(member.sustained == 0)


def prepare(board: Board, who: int) -> bool:
    """Pick a foe, aim and close in. False if that takes the action."""
    member, aim = board.roster[who], board.terms[board.plan.own[who]].aim
    if member.foe == 0 or not standing(board, member.foe - 1):
        member.foe = choose_foe(board, who) + 1
        if aim:
            announce(board, AIMS, who, member.foe - 1)
            member.waiting = aim - 1
            return False
    return not board.plan.closing or in_range(board, who)


def in_range(board: Board, who: int) -> bool:
    """A blade must close the gap. A gun may wait for it to."""
    member, foe = board.roster[who], board.roster[who].foe - 1
    terms = board.terms[cell_against(board, who, foe)]
    if member.advanced + board.roster[foe].advanced < terms.approach * terms.stride:
        speed = gait(board.cells[own_cell(board, who)], board.fighters[who])
        announce(board, CLOSES if speed else IS_LAME, who, foe)
        member.advanced += terms.stride * speed // 100
        return False
    waits = terms.holds_fire and is_charging(board, foe)
    if waits and gait(board.cells[own_cell(board, foe)], board.fighters[foe]) >= WORTH_WAITING_FOR:
        announce(board, HOLDS_FIRE, who, foe)
        return False
    if terms.out_of_range:
        announce(board, IS_TOO_FAR, who, foe)
    return not terms.out_of_range


def is_charging(board: Board, who: int) -> bool:
    """Asked of one who has a melee weapon."""
    return True


def own_cell(board: Board, who: int) -> int:
    return int(board.plan.own[who])


def cell_against(board: Board, who: int, foe: int) -> int:
    return as_it_stands(board, board.plan.versus[who * len(board.roster) + foe], who, foe)


def as_it_stands(board: Board, first: int, who: int, foe: int) -> int:
    """The cell that has taken over from the first, at the present range."""
    index, advanced = int(first), board.roster[who].advanced + board.roster[foe].advanced
    while board.terms[index].nearer != NO_CELL and advanced >= board.terms[index].nearer_from:
        index = board.terms[index].nearer
    return in_hand(board, index, who)


def in_hand(board: Board, index: int, who: int) -> int:
    single = board.terms[index].one_handed
    if single != NO_CELL and hands(board.cells[board.plan.own[who]], board.fighters[who]) < 2:
        return single
    return index


def keeps_firing(board: Board, who: int) -> bool:
    """Sustained fire comes at the end of each beat, until its firer or its target drops."""
    member = board.roster[who]
    if not member.sustained:
        return False
    able = standing(board, who) and not (board.fighters[who].stunned or member.waiting)
    firing = able and standing(board, member.foe - 1)
    member.sustained = member.sustained - 1 if firing else 0
    return firing


def keeps_nerve(board: Board, who: int) -> bool:
    """Those shot at check or lose the action. With morale and half their side gone, they flee."""
    member, shooters = board.roster[who], board.plan.shooters
    size = shooters if who < shooters else len(board.roster) - shooters
    left = board.bout.shooters if who < shooters else board.bout.targets
    broken = board.plan.morale and 2 * left <= size
    tested, member.shot_at = member.shot_at or broken, False
    if not tested or holds(board.cells[board.plan.own[who]], board.fighters[who], board.dice):
        return True
    if broken:
        announce(board, FLEES, who, who)
        member.fled = True
        count_sides(board)
    return False


def choose_foe(board: Board, who: int) -> int:
    """One's opposite number or the next standing; or the first standing; or any."""
    plan, shooter = board.plan, who < board.plan.shooters
    first = plan.shooters if shooter else 0
    end = len(board.roster) if shooter else plan.shooters
    foe, passed = first, 0
    if plan.targeting == SPREAD:
        foe += (who if shooter else who - plan.shooters) % (end - first)
    elif plan.targeting == RANDOM:
        passed = draw_lots(board.dice, board.bout.targets if shooter else board.bout.shooters)
    while True:
        if standing(board, foe):
            if passed == 0:
                return int(foe)
            passed -= 1
        foe = foe + 1 if foe + 1 < end else first


def attack(board: Board, who: int) -> bool:
    """False if it paused."""
    member, me, own = board.roster[who], board.fighters[who], board.plan.own[who]
    foe = member.foe - 1
    index = cell_against(board, who, foe)
    if not act(board, index, who, foe):
        return False
    board.bout.stage = WAITING
    recoil(board.cells[in_hand(board, own_cell(board, who), who)], me, board.dice)
    member.attacks += 1
    board.bout.attacks += 1
    board.roster[foe].shot_at |= board.plan.morale | board.terms[index].unnerves
    spend(board, index, who)
    if not (standing(board, foe) & standing(board, who)):
        count_sides(board)
        if not (board.bout.shooters and board.bout.targets):  # it ends when this action does
            terms = board.terms[own]
            rest = beats_to(terms.beats, terms, board.bout.phase)
            board.bout.overrun = 1 if terms.sustained else rest
    return True


def act(board: Board, index: int, who: int, foe: int) -> bool:
    """A game file puts its own turn here, which may ask for the next two."""
    return deliver(board, index, who, foe)


def usual_foe(board: Board, who: int) -> int:
    """The one already picked, for as long as they stand or nobody else does."""
    member, shooter = board.roster[who], who < board.plan.shooters
    any_left = board.bout.targets if shooter else board.bout.shooters
    if any_left and not standing(board, member.foe - 1):
        member.foe = choose_foe(board, who) + 1 or member.foe
    return member.foe - 1


def is_here(board: Board, who: int) -> bool:
    return not board.roster[who].fled


def deliver(board: Board, index: int, who: int, foe: int) -> bool:
    return strike(board, index, who, foe)


def spend(board: Board, index: int, who: int) -> None:
    if must_reload(board.roster[who], board.terms[index]):
        announce(board, RELOADS, who, who)
        board.roster[who].waiting += board.terms[index].reload


def care_for(board: Board, who: int) -> int:
    """What they are given in this round of the fighting."""
    return NO_CARE
