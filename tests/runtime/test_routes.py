"""The table, the walk, the compiled rules and plain Python all count the same trials alike."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

from seeds import seeds
from shootout.runtime import graph, solving
from shootout.runtime.counting import counted
from shootout.runtime.plain import play_plainly
from shootout.runtime.playing import Simulator
from shootout.runtime.trial import TELLING
from shootout.runtime.walking import Walk, walk_for
from shootout.systems.registry import SYSTEMS

SEED, START = 7, 2**32 - 50  # so that trial numbers carry into their upper half
TRIALS, REPLAYED = 4000, 5
NUMBERS = np.arange(START, START + TRIALS)
GAMES = sorted(Path(__file__).parents[2].glob("examples/games/*.py"))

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


def random_options(study, system, case):
    random = Random(f"{study} {system} {case}")
    options = dict(random.choice(WEAPONS))
    options |= {name: random.choice(values) for name, values in (SCENE | OWN[study]).items()}
    rules = random.choice(RULES[system])
    return options | {"rule": {f"{system}.{name}": value for name, value in rules.items()}}


def walk_of(job, planned):
    """However few trials would stay on it."""
    found = graph.Graph(job, graph.Budget(2**19, 2**26), TELLING)
    for _ in found.endings(20 / planned):
        pass
    return Walk(found, planned)


def assert_alike(job, plans=(3000, 50_000)):
    """Most trials leave a small graph, and are played again by the rules. Few leave a large one."""
    player = Simulator(job, SEED)
    rows, counts = player.rows(NUMBERS), player.counts(NUMBERS)
    assert rows[:REPLAYED].tolist() == [play_plainly(job, SEED, START + n) for n in range(REPLAYED)]
    assert np.array_equal(player.rows(NUMBERS[::-1])[::-1], rows)
    assert np.array_equal(counted(rows, np.ones(TRIALS, int)), counts)
    for planned in plans:
        assert np.array_equal(walk_of(job, planned).counts(player, SEED, START, TRIALS), counts)
    return rows


@pytest.mark.parametrize("case", seeds(1, 8))
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("study", OWN)
def test_a_random_cell(job_for, study, system, case):
    options = (random_options(study, system, f"{case} {n}") for n in range(9))
    assert_alike(next(filter(None, (job_for(system, study, **each) for each in options))))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "options",
    [
        {"given_hit": True, "weapon": "7.62x39mm"},
        {"location": "legs", "given_hit": True},
        {"aim_at": "head", "range_m": 2},
        {"hit_chance": 0.37},
        {"target": "elephant", "weapon": ".50 BMG"},
        {"weapon": "Uzi", "burst": 10, "range_m": 3},
        {"weapon": "12-gauge 00 buck", "given_hit": True, "range_m": 20},
    ],
    ids=str,
)
def test_an_unusual_attack(job_for, system, options):
    rows = assert_alike(job_for(system, **options))
    assert len(np.unique(rows, axis=0)) > 1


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
def test_stalemates_long_waits_heavy_weapons_and_volleys(job_for, study, options):
    assert_alike(job_for("asmrb", study, **{"armour": "none"} | options))


@pytest.mark.parametrize(
    "study", ["compare", "fight", pytest.param("duel", marks=pytest.mark.long)]
)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.stem)
def test_a_game_file(job_for, game, study):
    assert_alike(job_for(game, study))


def game_with(folder, attack):
    source = "from shootout.game import roll\n\nclass State:\n    lost: int\n\n"
    (file := folder / "game.py").write_text(f"{source}def attack(me, foe, weapon, at):\n{attack}")
    return file


@pytest.mark.parametrize("dice", ["14d6", "40d6"])
def test_a_roll_whose_least_totals_no_random_word_gives(job_for, tmp_path, dice):
    attack = f"""
    foe.lost += roll("{dice}")
    foe.down = foe.lost % 3 == 0
    return True
    """
    for study in ("compare", "fight"):
        assert_alike(job_for(game_with(tmp_path, attack), study))


def test_whoever_acts_first_in_a_duel_rolls_their_own_dice(job_for, tmp_path):
    attack = """
    foe.down = roll("d6") > 3
    return foe.down
    """
    assert_alike(job_for(game_with(tmp_path, attack), "duel"))


@pytest.mark.parametrize("system", [*SYSTEMS, GAMES[0]], ids=str)
def test_rules_that_are_compiled_for_one_job_alone(job_for, system):
    other = {"target_weapon": "knife", "target": "elite"} if system in SYSTEMS else {}
    job = job_for(system, "duel", sides="2v3", **other)
    usual, tailored = Simulator(job, SEED), Simulator(job, SEED, long=True)
    assert usual.compiled.text != tailored.compiled.text
    assert np.array_equal(usual.rows(NUMBERS), tailored.rows(NUMBERS))
    assert_alike(job, plans=())


def test_a_walk_is_used_only_where_most_trials_would_stay_on_it(job_for):
    cell = {"weapon": "9mm", "armour": "none"}
    assert walk_for(job_for("dkon", "fight", **cell), 10**6)
    assert walk_for(job_for("leadchrome", "duel", **cell), 10**6) is None


def test_past_its_budget_a_job_is_not_solved(job_for):
    with pytest.raises(graph.TooManyStates):
        solving.solve(job_for("leadchrome", "fight", weapon="9mm", armour="none"), graph.QUICK)
