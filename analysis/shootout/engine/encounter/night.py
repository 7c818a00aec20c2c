"""A night: fight after fight, for as long as the party wins."""

from shootout.engine import job as engine
from shootout.engine.actions import attack, count_sides, standing
from shootout.engine.array_types import TrialRow
from shootout.engine.duel import MOST_FIGHTERS, RESULTS, WIN, find_attacker, result, square_up
from shootout.engine.encounter.records import GRENADE, MOST_FIGHTS, Bout, Member
from shootout.engine.encounter.resting import recover, take_old_wounds
from shootout.engine.encounter.tactics import SWAPS, Board
from shootout.engine.job import BEGINS, NEW_HAND, OVER, STRIKING, Job, Study, announce
from shootout.systems.hooks import NO_CARE
from shootout.systems.records import clear
from shootout.systems.system import Measure, Needs

FIGHT_SHIFT = 27  # in a hand's number, above the fighter's
RESULT, BEATS, WIPE, CASUALTIES, DEATHS, FOES_DROPPED, ROUNDS, FIRST_CHARACTER = range(8)
FATES = "falls", "dies", "hits", "dropped", "rounds"  # of each character
FALLS, DIES, HITS, DROPPED, FIRED = range(len(FATES))
MOST_ROUNDS = 20_000


def night(board: Board, row: TrialRow) -> int:
    """One attack, and everything up to the next."""
    bout = board.bout
    fight = board.plan.fights[bout.fight]
    roster, fighters = board.roster[: fight.size], board.fighters[: fight.size]
    here = engine.Board(
        board.cells, board.terms, fight, bout, roster, fighters, board.wound, board.dice
    )
    if bout.stage == STRIKING:
        attack(here, bout.actor)
    else:
        take_places(here, board.plan.recovery_beats)
    if find_attacker(here) == OVER:
        row[RESULT] = result(bout)
        goes_on = row[RESULT] == WIN and bout.fight + 1 < board.plan.length
        count_cost(here, row, goes_on)
        if not goes_on:
            return OVER
        move_on(here)
    bout.hand |= bout.fight << FIGHT_SHIFT
    return NEW_HAND


def take_places(board: Board, recovery_beats: int) -> None:
    plan = board.plan
    announce(board, BEGINS, 0, 0)
    for who in range(len(board.roster)):
        if plan.roles[who].wounds and (who >= plan.shooters or board.bout.fight == 0):
            take_old_wounds(board, who, recovery_beats)
        board.roster[who].waiting = plan.roles[who].surprised
    square_up(board)
    count_sides(board)


def count_cost(board: Board, row: TrialRow, goes_on: bool) -> None:
    """A wipe leaves nobody standing, or else nobody alive once the bleeding has ended."""
    plan, bout, wiped = board.plan, board.bout, True
    beats, care = plan.rest_beats if goes_on else -1, care_afterwards(board)
    row[BEATS] += bout.beat + bout.overrun
    row[CASUALTIES] = row[DEATHS] = 0
    for who in range(plan.shooters):
        member, me, own = board.roster[who], board.fighters[who], FIRST_CHARACTER + who * len(FATES)
        wiped &= me.down or me.dead
        fell = member.fell or me.down
        recover(board, who, beats, plan.rest_s, care, plan.care_beats)
        row[own + FALLS] |= fell or me.dead
        row[own + DIES] = me.dead
        row[own + HITS] += member.hits
        row[own + DROPPED] += member.dropped
        row[own + FIRED] += member.rounds
        row[CASUALTIES] += row[own + FALLS]
        row[DEATHS] += me.dead
        row[ROUNDS] += member.rounds
    for who in range(plan.shooters, len(board.roster)):
        row[FOES_DROPPED] += board.fighters[who].down or board.fighters[who].dead
    row[WIPE] = wiped or row[DEATHS] == plan.shooters


def care_afterwards(board: Board) -> int:
    """One of the party must be left to give it. Whoever gives aid under fire gives it now too."""
    care = NO_CARE
    for who in range(board.plan.shooters):
        if standing(board, who):
            care = max(care, board.plan.care, board.plan.roles[who].tends)
    return care


def move_on(board: Board) -> None:
    """The party keeps its wounds, and reloads from what it has left."""
    for who in range(len(board.roster)):
        member = board.roster[who]
        spent, wounds = (member.spent[0], member.spent[1], member.spent[2]), member.wounds
        clear(member)
        if who < board.plan.shooters:
            member.wounds = wounds
            for slot in range(GRENADE + 1):
                member.spent[slot] = spent[slot]
        else:
            clear(board.fighters[who])
    fight = board.bout.fight
    clear(board.bout)
    board.bout.fight = fight + 1


def measures(job: Job) -> tuple[Measure, ...]:
    fights, foes = job.plan.fights, MOST_FIGHTERS * MOST_FIGHTS
    party, longest = fights[0].shooters, fights[0].max_beats + 2 * job.terms[0].round_beats
    each = (
        (
            *(Measure.of(f"character_{place}_{fate}", "no", "yes") for fate in FATES[:HITS]),
            *(Measure(f"character_{place}_{fate}", foes) for fate in FATES[HITS:FIRED]),
            Measure(f"character_{place}_rounds", MOST_ROUNDS // 4),
        )
        for place in range(1, party + 1)
    )
    return (
        Measure.of("result", *RESULTS),
        Measure("beats", len(fights) * longest + 1),
        Measure.of("wipe", "no", "yes"),
        *(Measure(name, MOST_FIGHTERS) for name in ("casualties", "deaths")),
        Measure("foes_dropped", foes),
        Measure("rounds", MOST_ROUNDS),
        *(measure for own in each for measure in own),
    )


def needs(job: Job) -> tuple[Needs, Needs]:
    everything = Needs(*[True] * len(Needs._fields))
    return everything, everything


ENCOUNTER = Study("encounter", night, measures, needs, swaps=SWAPS, bout=Bout, member=Member)
