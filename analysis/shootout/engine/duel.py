"""A duel: two sides, both acting, until one has nobody left standing."""

from typing import Annotated, Any, NamedTuple

from shootout.dice.rolls import Dice, roll
from shootout.engine.attack import MOST_BLEEDING_ROUNDS, strike
from shootout.engine.job import (
    ACTS,
    AFTER,
    AFTERWARDS,
    AIMS,
    CLOSES,
    FLEES,
    HOLDS_FIRE,
    IS_LAME,
    LOT,
    LOTS,
    NEW_HAND,
    OPENING,
    ORDERING,
    ORDERS,
    OVER,
    PAUSED,
    RELOADS,
    ROUND_ENDS,
    STRIKING,
    WAITING,
    WAITS,
    Board,
    Job,
    Limits,
    Study,
    announce,
    pauses,
    take_up,
)
from shootout.engine.rounds import acts_on, beats_to, end_round, must_reload, pass_beats, round_ends
from shootout.systems.hooks import NO_CARE, holds, initiative, ready, recoil, walks
from shootout.systems.system import Measure, Needs

MOST_A_SIDE = 20
MOST_FIGHTERS = 2 * MOST_A_SIDE
TARGETING = "spread", "focus", "random"
SPREAD, FOCUS, RANDOM = range(3)
SURPRISE = "none", "shooter", "target"  # the side that springs it
RESULTS = "win", "loss", "both down", "time out"
WIN, LOSS, BOTH_DOWN, TIME_OUT = range(4)
STATES = "standing", "fled", "down", "dead"
STANDING, FLED, DOWN, DEAD = range(4)
TOLLS = "shooter_casualties", "target_casualties", "shooter_deaths", "target_deaths"
HEAD_COLUMNS = 3 + len(TOLLS)


class Plan(NamedTuple):
    shooters: int  # the first so many fighters are the shooter's side
    targeting: int
    morale: bool
    surprise: int
    max_beats: int
    care: int
    care_beats: int  # after the duel
    closing: bool  # somebody has to close in
    turns: int  # in a beat: one for each fighter, and another if any sustains fire
    busy_beats: int  # on which anyone acts or the round ends
    own: Annotated[tuple[int, ...], MOST_FIGHTERS]  # the cell of each fighter against themselves
    versus: Annotated[tuple[int, ...], MOST_FIGHTERS**2]  # by attacker, then foe


def duel(board: Board, row: Any) -> int:
    """One attack, and everything up to the next."""
    bout = board.bout
    if bout.stage == STRIKING:
        if not attack(board, bout.actor):
            return PAUSED
    elif bout.stage == OPENING:
        square_up(board)
    if bout.stage != AFTER:
        after = find_attacker(board)
        if after != OVER:
            return after
        count_cost(board, row)
    return bleed_out(board, row)


def square_up(board: Board) -> None:
    plan, bout, roster = board.plan, board.bout, board.roster
    bout.phase = board.terms[0].first_beat
    announce(board, LOTS, 0, 0)
    bout.shooters, bout.targets = plan.shooters, len(roster) - plan.shooters
    for who in range(len(roster)):
        roster[who].waiting = int(plan.surprise == (2 if who < plan.shooters else 1))
        other = draw_lots(board.dice, who + 1)  # a shuffle, which breaks all ties in initiative
        roster[who].lot = roster[other].lot
        roster[other].lot = who
    bout.stage = ORDERING


def draw_lots(dice: Dice, among: int) -> int:
    """One of so many, counted from 0. A roll that would favour some is made again."""
    if among == 1:
        return 0
    while True:
        drawn = roll(dice, LOT) - 1
        if drawn - drawn % among + among <= 100:
            return drawn % among


def set_order(board: Board) -> None:
    roster = board.roster
    announce(board, ORDERS, 0, 0)
    for who in range(len(roster)):
        own, rank = board.plan.own[who], 0
        if not board.fighters[who].dead:
            take_up(board.dice, own)
            rank = initiative(board.cells[own], board.fighters[who], board.dice)
        roster[who].initiative = rank * MOST_FIGHTERS + roster[who].lot
    for who in range(len(roster)):
        place = 0
        for other in range(len(roster)):
            place += roster[other].initiative > roster[who].initiative
        roster[place].acts = who
    for who in range(len(roster)):
        roster[who].initiative = 0  # or each way that it fell would be a state
    board.bout.stage = WAITING


def standing(board: Board, who: int) -> bool:
    return not (board.fighters[who].dead | board.fighters[who].down | board.roster[who].fled)


def count_sides(board: Board) -> None:
    shooters = targets = 0
    for who in range(len(board.roster)):
        shooters += standing(board, who) & (who < board.plan.shooters)
        targets += standing(board, who) & (who >= board.plan.shooters)
    board.bout.shooters, board.bout.targets = shooters, targets


def find_attacker(board: Board) -> int:
    """Play on until somebody attacks, or the duel is over."""
    plan, bout, roster, terms = board.plan, board.bout, board.roster, board.terms[0]
    while bout.shooters and bout.targets and bout.beat < plan.max_beats:
        if pauses(board.dice):
            return PAUSED
        if bout.stage == ORDERING:
            set_order(board)
        elif bout.turn < plan.turns:
            late = bout.turn >= len(roster)
            who = roster[bout.turn - late * len(roster)].acts
            bout.turn += 1
            if keeps_firing(board, who) if late else will_attack(board, who):
                bout.stage, bout.actor = STRIKING, who
                bout.hand = (who + 1) << 20 | roster[who].attacks
                return NEW_HAND
        else:
            if round_ends(bout, terms):
                announce(board, ROUND_ENDS, 0, 0)
                end_rounds(board, NO_CARE)
                count_sides(board)
                bout.stage = ORDERING
            over = not (bout.shooters and bout.targets)
            pass_beats(bout, terms, 1 if over else beats_to(plan.busy_beats, terms, bout.phase))
            bout.beat, bout.turn = min(bout.beat, plan.max_beats), 0
    return OVER


def end_rounds(board: Board, care: int) -> None:
    for who in range(len(board.roster)):
        take_up(board.dice, board.plan.own[who])
        end_round(board.cells[board.plan.own[who]], board.fighters[who], board.dice, care)


def will_attack(board: Board, who: int) -> bool:
    """If a fighter's action has come, spend it here, unless it is an attack."""
    plan, me, member, own = board.plan, board.fighters[who], board.roster[who], board.plan.own[who]
    if me.dead or member.fled or not acts_on(board.terms[own].beats, board.bout.phase):
        return False
    announce(board, ACTS, who, who)
    member.sustained = 0
    take_up(board.dice, own)
    was_down = me.down
    if not ready(board.cells[own], me, board.dice):
        if was_down:
            count_sides(board)
        return False
    if (plan.morale or member.shot_at) and not keeps_nerve(board, who):
        return False
    if member.waiting:
        announce(board, WAITS, who, who)
        member.waiting -= 1
        return False
    if member.foe == 0 or not standing(board, member.foe - 1):
        member.foe = choose_foe(board, who) + 1
        if board.terms[own].aim:
            announce(board, AIMS, who, member.foe - 1)
            member.waiting = board.terms[own].aim - 1
            return False
    if plan.closing and not in_range(board, who):
        return False
    member.sustained = board.terms[own].sustained
    return member.sustained == 0


def in_range(board: Board, who: int) -> bool:
    """A blade must close the gap. A gun may wait for it to."""
    member, own, foe = board.roster[who], board.plan.own[who], board.roster[who].foe - 1
    terms = board.terms[own]
    if member.advanced + board.roster[foe].advanced < terms.approach * terms.stride:
        able = walks(board.cells[own], board.fighters[who])
        announce(board, CLOSES if able else IS_LAME, who, foe)
        member.advanced += terms.stride * able
        return False
    if board.terms[cell_against(board, who, foe)].holds_fire and walks(
        board.cells[board.plan.own[foe]], board.fighters[foe]
    ):
        announce(board, HOLDS_FIRE, who, foe)
        return False
    return True


def cell_against(board: Board, who: int, foe: int) -> int:
    """At the range as it stands."""
    index, advanced = board.plan.versus[who * len(board.roster) + foe], board.roster[foe].advanced
    while board.terms[index].nearer and advanced >= board.terms[index].nearer_from:
        index = board.terms[index].nearer
    return int(index)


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
    if not strike(board, index, who, foe):
        return False
    board.bout.stage = WAITING
    recoil(board.cells[own], me, board.dice)
    member.attacks += 1
    board.bout.attacks += 1
    board.roster[foe].shot_at |= board.plan.morale | board.terms[index].unnerves
    if must_reload(member, board.terms[index]):
        announce(board, RELOADS, who, foe)
        member.waiting += board.terms[index].reload
    if not (standing(board, foe) & standing(board, who)):
        count_sides(board)
        if not (board.bout.shooters and board.bout.targets):  # it ends when this action does
            terms = board.terms[own]
            rest = beats_to(terms.beats, terms, board.bout.phase)
            board.bout.overrun = 1 if terms.sustained else rest
    return True


def count_cost(board: Board, row: Any) -> None:
    """Who stands now."""
    plan, bout, fighters = board.plan, board.bout, board.fighters
    row[0] = (
        (TIME_OUT if bout.targets else WIN)
        if bout.shooters
        else LOSS
        if bout.targets
        else BOTH_DOWN
    )
    row[1], row[2] = bout.beat + bout.overrun, bout.attacks
    row[3] = row[4] = row[5] = row[6] = 0
    for who in range(len(fighters)):
        me = fighters[who]
        state = (
            DEAD if me.dead else DOWN if me.down else FLED if board.roster[who].fled else STANDING
        )
        row[HEAD_COLUMNS + 2 * who] = state
        row[3 + (who >= plan.shooters)] += state >= DOWN
    announce(board, AFTERWARDS, 0, 0)
    bout.stage, bout.turn = AFTER, 0


def bleed_out(board: Board, row: Any) -> int:
    """Who is alive once all the bleeding has ended."""
    plan, bout, round_beats = board.plan, board.bout, board.terms[0].round_beats
    while bout.turn < len(board.fighters):
        who, waited = bout.turn, bout.waited + round_beats - bout.phase
        me, own = board.fighters[who], plan.own[who]
        if me.bleeding and not me.dead and waited < MOST_BLEEDING_ROUNDS * round_beats:
            if pauses(board.dice):
                return PAUSED
            take_up(board.dice, own)
            end_round(board.cells[own], me, board.dice, plan.care * (waited >= plan.care_beats))
            bout.waited += round_beats
        else:
            row[HEAD_COLUMNS + 2 * who + 1] = me.dead
            row[5 + (who >= plan.shooters)] += me.dead
            bout.turn, bout.waited = who + 1, 0
    return OVER


def fighter_names(shooters: int, fighters: int) -> list[str]:
    return [
        *(f"shooter_{place + 1}" for place in range(shooters)),
        *(f"target_{place + 1}" for place in range(fighters - shooters)),
    ]


def measures(job: Job) -> tuple[Measure, ...]:
    beats = job.plan.max_beats + 2 * job.terms[0].round_beats
    each = (
        (Measure.of(f"{name}_state", *STATES), Measure.of(f"{name}_dies", "no", "yes"))
        for name in fighter_names(job.plan.shooters, job.fighters)
    )
    return (
        Measure.of("result", *RESULTS),
        Measure("beats", beats + 1),
        Measure("attacks", beats * job.fighters + 1),
        *(Measure(name, MOST_A_SIDE + 1) for name in TOLLS),
        *(measure for pair in each for measure in pair),
    )


def needs(job: Job) -> tuple[Needs, Needs]:
    after = Needs(care=job.plan.care != NO_CARE)
    morale = job.plan.morale or any(terms.unnerves for terms in job.terms)
    return after._replace(attacked=True, down=True, fights_back=True, morale=morale), after


def limits(job: Job) -> Limits:
    """Of a duel of one against one."""
    beats, firing = job.plan.max_beats, job.plan.versus[1:3]
    return Limits(beats, firing, beats=beats, accruing={1: (0, 1), 2: (1, 0)})


DUEL = Study("duel", duel, measures, needs, limits)
