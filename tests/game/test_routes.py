"""Uncompiled rules, the block kernel and the chain kernel give a game's trials the same rows."""

import numpy as np
import pytest

import shootout as so
from game.playing import attack, example, job_of, stats, written
from shootout.runtime import run
from shootout.runtime.counting import COLUMN
from shootout.engine.kernels.block import Block
from shootout.engine.kernels.chain import playing
from shootout.engine.kernels.linker import Linker
from shootout.engine.kernels.worker import Worker
from shootout.engine.plain import SeededDice, plain_step, play

SEED, START = 7, 2**32 - 50  # so that trial numbers carry into their upper word
TRIALS, REPLAYED = 2000, 15
LINKER = Linker()

# It rolls in loops and in every function, its state goes below zero, and it keeps fractions and
# words over its rolls and its attacks.
BUSY = """
    def attack(me, foe, weapon, at):
        first, edge, part = roll("d4"), roll("d2") / 2 - 1, ("leg", "head")[roll("d2") - 1]
        for _ in range(2):
            if roll("d3") + edge >= first - (part == "head"):
                foe.lost = min(foe.lost + first, 6)
        while foe.lost > -2 and roll("d4") == 4:
            foe.lost -= 1
        me.marked, foe.harmed = first == 4, foe.lost > 0
        foe.down = foe.bleeding = foe.lost == 6
        return first > 1

    def turn(me, fight):
        left = roll("d2")
        while left:
            left -= 1 + fight.attack(fight.foe)
            left = max(left, 0)

    def ready(me):
        return not me.marked or roll("d2") == 1

    def initiative(me):
        return roll("d3") - me.lost

    def end_of_round(me):
        me.lost -= me.lost > 0 and not me.down and roll("d4") == 1

    def bleed(me):
        me.dead, me.bleeding = roll("d4") == 1, roll("d2") == 1
"""


def by_block(job):
    return np.concatenate([rows for rows, _, _ in Block(job, LINKER, SEED).play(START, TRIALS)])


def by_chain(job, planned):
    pieces = playing.Walk(job, LINKER, planned).play(Block(job, LINKER, SEED), START, TRIALS)
    return np.concatenate([rows[of_trial] for rows, _, of_trial in pieces])


def replayed(job):
    step = plain_step(job)
    return [play(job, SeededDice(job, SEED, START + n), step) for n in range(REPLAYED)]


@pytest.mark.parametrize(
    ("game", "study", "options"),
    [
        *((game, "fight", {}) for game in ("exploding", "pools", "d20", "wargame", "busy")),
        *((game, "duel", {}) for game in ("exploding", "d20", "busy")),
        *((game, "compare", {}) for game in ("d20", "wargame", "busy")),
        *((game, "compare", {"given_hit": True}) for game in ("pools", "busy")),
        ("d20", "fight", {"set": stats("d20", attacks=2), "until": "dead"}),
        ("busy", "fight", {"hit_chance": 0.4}),
        ("busy", "aftermath", {"after": "fight", "times_s": [0, 12]}),
    ],
    ids=str,
)
def test_every_route_plays_a_trial_alike(monkeypatch, tmp_path, game, study, options):
    monkeypatch.setattr(playing, "HANDS_A_LEAVER", 0)
    monkeypatch.setattr(playing, "TRIALS_A_BURSTS_PATH", playing.TRIALS_A_PATH)
    monkeypatch.setattr(playing, "MOST_THROWS", 64)
    job = job_of(study, written(tmp_path, BUSY) if game == "busy" else example(game), **options)
    rows = by_block(job)
    assert len(np.unique(rows, axis=0)) > 2
    assert rows[:REPLAYED].tolist() == replayed(job)
    # Most trials leave a small chain, for the block kernel to finish. Few leave a large one.
    for planned in (3000, 400_000):
        assert np.array_equal(by_chain(job, planned), rows)


NIGHT = {
    "party": [{"who": "2 x average", "wounds": 1, "wounded_by": "default weapon"}],
    "fight": [{"foes": ["average"]}, {"foes": ["2 x average"], "rest_minutes": 1}],
}


@pytest.mark.parametrize(
    ("study", "options"),
    [("duel", {"sides": "2v3", "targeting": "random"}), ("encounter", {"night": NIGHT})],
)
def test_sides_of_several_are_played_alike_compiled_or_not(tmp_path, study, options):
    job = job_of(study, written(tmp_path, BUSY), **options)
    assert by_block(job)[:REPLAYED].tolist() == replayed(job)


@pytest.mark.parametrize("game", ["tunnels", "pools"])
def test_a_single_attacks_table_counts_what_the_block_kernel_plays(game):
    job = job_of("compare", example(game))
    counts = np.unique(by_block(job) + COLUMN * np.arange(len(job.measures)), return_counts=True)
    assert np.array_equal(Worker().by_table(job, SEED, START, TRIALS), counts)


@pytest.mark.parametrize("trials", [20_000, run.LEAST_CHAINED_IN_ALL])
def test_threads_change_no_count(trials):
    jobs = [job_of(study, example("exploding")) for study in ("compare", "fight")]
    one, two = (
        [each.tolist() for counts in run.simulate(jobs, trials, SEED, threads) for each in counts]
        for threads in (1, 2)
    )
    assert one == two


def test_rolls_stay_independent_when_there_are_more_than_the_engine_numbers(tmp_path):
    path = written(tmp_path, attack("foe.lost += roll('d2') - 1\n" * 64 + "return True"))
    job = job_of("compare", path)
    rows = by_block(job)
    assert rows[:REPLAYED].tolist() == replayed(job)
    assert rows[:, 4].var() == pytest.approx(16, abs=2)  # 4 standard errors
    exact = so.compare(system=path, armour="none", exact=True).histogram("lost")
    assert exact[0] @ (np.arange(exact.size) - 32) ** 2 == pytest.approx(16)
