import re

import numpy as np
import pytest

import shootout as so
from shootout.runtime.playing import Simulator
from shootout.studies.question import ask

CASES = [
    ("compare", {"weapon": "Uzi", "burst": 10, "armour": "kevlar vest + helmet"}),
    ("fight", {"weapon": "12-gauge 00 buck", "armour": "NIJ IV", "range_m": 30, "until": "dead"}),
    ("fight", {"weapon": "sword", "armour": "none", "target": "bear"}),
    ("duel", {"weapon": ".44 Magnum", "sides": "2v3", "morale": True, "targeting": "random"}),
    ("duel", {"ally": ["elite, M14"], "foe": ["2 x thug, knife"], "care": "medic"}),
    ("aftermath", {"weapon": ".50 BMG", "care": "first aid", "after": "fight"}),
]
CASES = [
    (name, each | {"play": "plain"} if name in ("fight", "duel") else each) for name, each in CASES
]


@pytest.mark.parametrize(("study", "options"), CASES)
def test_a_replay_agrees_with_the_kernel(study, options):
    first, trials = 2**33, 6
    for case in ask(options, study).cases():
        system, job = case.system, case.plan().job
        rows = Simulator(job, 7).rows(first + np.arange(trials))
        for trial, row in enumerate(rows, first):
            replay = so.explain(study, system=system, seed=7, trial=trial, **options)
            pairs = zip(job.measures, row, strict=True)
            assert replay.results[system] == {
                m.name: m.labels[v] if m.labels else v for m, v in pairs
            }


@pytest.mark.parametrize(("study", "options"), CASES)
@pytest.mark.parametrize("system", ["asmrb", "leadchrome", "dkon"])
def test_typing_a_logs_dice_back_in_gives_the_same_log(system, study, options):
    seeded = so.explain(study, system=system, trial=3, **options)
    dice = " ".join(re.findall(r"ROLL .*?, \d+d\d+: ([\d+]+)", repr(seeded)))
    typed = so.explain(study, system=system, trial=3, dice=dice, **options)
    assert dice
    assert typed.lines[1:] == seeded.lines[1:]


def test_the_log_names_rules_and_shows_their_working():
    options = {"system": "asmrb", "weapon": "AK-47", "armour": "kevlar vest", "given_hit": True}
    log = repr(so.explain(dice="3 3 4  4 4", **options))
    assert "ROLL location, 3d6: 3+3+4 = 10" in log
    assert "reduced def = 2" in log
    assert "§13.4" in log
    assert "location chest, body 6, stun 28" in log


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"system": "asmrb", "dice": "1 1"}, r"ran out at attack \(3d6\). Add 1 more"),
        ({"system": "asmrb", "dice": "1 1 7"}, "no such die shows 7"),
        ({"dice": "1 1 1"}, "name one with system="),
        ({"weapon": ["9mm", "sword"]}, "one cell"),
        ({"trial": -1}, "trial"),
    ],
)
def test_bad_replays_are_refused(options, message):
    with pytest.raises(so.InputError, match=message):
        so.explain(**options)


def test_it_opens_with_the_stats_of_those_in_it_and_no_internals():
    target = so.Fighter(name="Bruiser", leadchrome={"toughness": 9})
    opening = str(so.explain(system="leadchrome", target=target)).partition("\n\n")[0]
    assert "Bruiser: " in opening and "[user] toughness 9" in opening
    assert "=" not in opening.removeprefix("==")
