"""The chain kernel, the block kernel and the uncompiled rules give every trial the same row."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from random import Random

import numpy as np
import pytest

import d20
import shootout as so
from shootout import kit
from shootout.runtime import run
from shootout.engine.kernels.block import Block
from shootout.engine.kernels.chain import exact, playing
from shootout.engine.kernels.linker import Linker
from shootout.engine.plain import SeededDice, plain_step, play
from shootout.engine.tracer import TooManyPaths
from shootout.studies.question import ask
from shootout.systems.registry import SYSTEMS

SEED, START = 7, 2**32 - 50  # so that trial numbers carry into their upper word
TRIALS, REPLAYED, CASES = 4000, 5, 12
LINKER = Linker()

WEAPONS = [
    *({"weapon": name} for name in ("9mm", ".22 Long Rifle", ".44 Magnum", "M14", "musket")),
    *({"weapon": name} for name in ("sword", "club", "bow", "12-gauge 00 buck", "12-gauge slug")),
    {"weapon": "Uzi", "burst": 5},
    {"weapon": "AK-47", "burst": 3},
    {"weapon": "9mm", "set": "9mm.capacity=2"},
]
SCENE = {
    "armour": ["none", "none", "kevlar vest", "NIJ IV + helmet"],
    "target": ["average", "civilian", "elite", "bear"],
    "shooter": ["average", "soldier"],
    "range_m": [2, 5, 15],
    "stance": ["snap", "aimed"],
}
UNTIL = {"until": ["down", "dead", "disabled"], "max_attacks": [1, 4, 100]}
CARE = {"care": ["none", "first aid", "medic"], "delay_s": [0, 10]}
OWN = {
    "compare": {},
    "fight": UNTIL,
    "aftermath": {"after": ["attack", "fight"], **UNTIL, **CARE},
    "duel": {
        "target_weapon": ["9mm", "knife", "AK-47"],
        "morale": [False, True],
        "surprise": ["none", "target"],
        "max_seconds": [8, 600],
        **CARE,
    },
}
RULES = {
    "asmrb": [{}, {"impairment": True}, {"hit_locations": False}],
    "leadchrome": [{}, {}, {"mode": "quick"}, {"mode": "quick", "quick_reduces_checks": True}],
    "dkon": [{}],
}


def job_of(study, **options):
    return ask(options, study).cases()[0].plan().job


def random_options(study, system, case):
    random = Random(f"{study} {system} {case}")
    options = random.choice(WEAPONS) | {"system": system}
    options |= {name: random.choice(values) for name, values in (SCENE | OWN[study]).items()}
    rules = random.choice(RULES[system])
    return options | {"rule": {f"{system}.{name}": value for name, value in rules.items()}}


@pytest.fixture
def always_chained(monkeypatch):
    monkeypatch.setattr(playing, "HANDS_A_LEAVER", 0)
    monkeypatch.setattr(playing, "TRIALS_A_BURSTS_PATH", playing.TRIALS_A_PATH)
    monkeypatch.setattr(playing, "MOST_THROWS", 64)


def by_chain(job, planned, trials=TRIALS):
    walk = playing.Walk(job, LINKER, planned)
    pieces = walk.play(Block(job, LINKER, SEED), START, trials)
    return np.concatenate([rows[of_trial] for rows, _, of_trial in pieces])


def by_block(job, trials=TRIALS):
    return np.concatenate([rows for rows, _, _ in Block(job, LINKER, SEED).play(START, trials)])


@pytest.mark.parametrize("case", range(CASES))
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("study", OWN)
@pytest.mark.usefixtures("always_chained")
def test_a_random_cell_is_played_alike_by_every_route(study, system, case):
    jobs = (job_of(study, **random_options(study, system, f"{case} {n}")) for n in range(9))
    job = next(filter(None, jobs))
    rows, step = by_block(job), plain_step(job)
    replayed = [play(job, SeededDice(job, SEED, START + n), step) for n in range(REPLAYED)]
    assert rows[:REPLAYED].tolist() == replayed
    # Most trials leave a small chain, for the block kernel to finish. Few leave a large one.
    for planned in (3000, 400_000):
        assert np.array_equal(by_chain(job, planned), rows)


@pytest.mark.parametrize(
    ("study", "options"),
    [
        ("fight", {"weapon": "9mm", "hit_chance": 0}),
        ("duel", {"weapon": "Uzi", "target_weapon": "9mm", "burst": 5, "suppress": True}),
        ("duel", {"weapon": "knife", "target_weapon": ".44 Magnum", "range_m": 60}),
        ("duel", {"weapon": "9mm", "hit_chance": 0}),
        ("duel", {"weapon": ".22 Long Rifle", "armour": "NIJ IV", "location": "torso"}),
        ("fight", {"weapon": "musket", "set": "musket.asmrb.reload=60"}),
        ("fight", {"weapon": "grenade", "range_m": 12, "until": "dead"}),
        ("fight", {"weapon": ".44 Magnum", "double_fire": True, "armour": "kevlar vest"}),
        ("fight", {"weapon": "9mm", "hit_chance": 0.2, "max_attacks": 2000, "target": "elephant"}),
    ],
)
@pytest.mark.usefixtures("always_chained")
def test_stalemates_long_waits_heavy_weapons_and_volleys(study, options):
    job = job_of(study, **{"system": "asmrb", "armour": "none"} | options)
    assert np.array_equal(by_chain(job, 10**6, 500), by_block(job, 500))


@pytest.mark.parametrize("system", SYSTEMS)
def test_nearly_all_of_an_ordinary_fight_is_walked(system):
    job = job_of("fight", system=system, weapon="9mm", armour="none")
    assert 0 <= playing.Walk(job, LINKER, 10**6).chain.leaving < 0.02


@pytest.mark.parametrize(("study", "burst"), [("duel", 1), ("fight", 5)])
def test_what_would_mostly_leave_the_chain_is_left_to_the_block_kernel(study, burst):
    job = job_of(study, system="leadchrome", weapon="Uzi", armour="none", burst=burst)
    with pytest.raises(TooManyPaths):
        playing.Walk(job, LINKER, 10**6)


MATTERS = [
    ("duel", "asmrb", "stunned", {}),
    ("fight", "asmrb", "body_lost", {"until": "dead"}),
    ("fight", "dkon", "blood_lost", {"target": "civilian", "until": "dead"}),
    ("fight", "leadchrome", "bled_for", {}),
    ("fight", "leadchrome", "numb_state", {"weapon": "club", "target": "elite"}),
    ("duel", "dkon", "impairment[2]", {"weapon": "M14"}),
    ("duel", "leadchrome", "flesh_wounds", {"rule": "leadchrome.mode=quick"}),
    ("aftermath", "dkon", "severe_dp", {}),
    ("compare", "leadchrome", "wound.primary", {"weapon": "12-gauge 00 buck", "range_m": 25}),
]


@pytest.mark.parametrize(("study", "system", "field", "options"), MATTERS)
@pytest.mark.usefixtures("always_chained")
def test_they_differ_if_a_field_that_matters_is_left_out(study, system, field, options):
    job = job_of(study, **{"system": system, "weapon": "9mm", "armour": "none"} | options)
    usual = job.system.irrelevant
    careless = replace(job.system, irrelevant=lambda *given: (*usual(*given), field))
    rows = by_block(job, 30_000)
    assert np.array_equal(by_chain(job, 10**6, 30_000), rows)
    assert not np.array_equal(by_chain(job._replace(system=careless), 10**6, 30_000), rows)


@pytest.mark.end_to_end  # it compiles every study for a system of its own
def test_check_finds_such_a_field_and_a_misspelt_one():
    assert so.check(replace(d20.SYSTEM, irrelevant=lambda cell, needs: ["wound.damage"]))
    for field, told in ("lost", "names a field that changes"), ("lots", "no field of its"):
        system = replace(d20.SYSTEM, irrelevant=lambda cell, needs, field=field: [field])
        assert told in repr(so.check(system))


def wound(cell, foe, dice, out):
    """Every round of a burst does as much as the attack roll showed."""
    out.damage = kit.reread(dice, d20.ATTACK, 0, 20) // 4


@pytest.mark.usefixtures("always_chained")
def test_a_rule_that_rereads_an_earlier_moves_dice_is_still_right():
    system = replace(d20.SYSTEM, hooks=(d20.hits, wound, d20.suffer))
    job = job_of("compare", system=system, weapon="Uzi", armour="none", burst=3)
    assert np.array_equal(by_chain(job, 10**6), by_block(job))
    # Two hits take 6 hit points from a roll of 15 up.
    down = so.compare(system=system, weapon="Uzi", armour="none", burst=3, exact=True)
    assert down.frame["p_down"].item() == pytest.approx(6 / 20)


def test_past_its_budget_a_chain_is_not_solved():
    job = job_of("fight", system="leadchrome", weapon="9mm", armour="none")
    with pytest.raises(TooManyPaths):
        exact.solve(job, LINKER, exact.QUICK)


RELEASED = json.loads(Path(__file__).with_name("counts-0.1.0.json").read_text("utf-8"))


@pytest.mark.parametrize("case", RELEASED, ids=lambda case: str(case["options"]))
def test_the_counts_of_the_first_release_come_by_any_route_on_any_threads(case):
    """The file holds digests of what 0.1.0 counted."""
    system, trials = case["options"]["system"], run.LEAST_CHAINED_IN_ALL
    rule = {f"{system}.{name}": was for name, was in SYSTEMS[system].rules.former().items()}
    job = job_of(case["study"], rule=rule, **case["options"])
    for threads in (1, 3):
        ((bins, counts),) = run.simulate([job], trials, 1, threads)
        assert sha256(str([bins.tolist(), counts.tolist()]).encode()).hexdigest()[:16] == case["is"]
