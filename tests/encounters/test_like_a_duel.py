"""An encounter is the duel's engine grown, and its dice depend only on the trial."""

import numpy as np
import pytest

import plainly
from encounters.nights import GAMES, bins, job_of, night, played
from shootout.combat.duel import LOSS, TIME_OUT, WIN
from shootout.runtime.plain import play_plainly
from shootout.runtime.playing import Simulator

# The allies, the foes, and what both studies say alike.
DUELS = {
    "guns": ("3 x average, 9mm", "4 x thug, .44 Magnum, NIJ II", {"range_m": 15}),
    "one against one": ("average, M14", "average, 12-gauge 00 buck", {"range_m": 20}),
    "bursts": ("3 x average, AK-47", "5 x average, Uzi", {"range_m": 30, "burst": 10}),
    "aiming": ("2 x soldier, M14", "3 x average, 9mm", {"range_m": 25, "stance": "aimed"}),
    "blades": ("2 x average, 9mm", "3 x thug, knife", {"range_m": 40, "stance": "aimed"}),
    "cover": ("2 x average, 9mm", "2 x average, 9mm", {"cover": "half"}),
    "surprise": ("2 x average, 9mm", "3 x average, 9mm", {}),
    "morale": ("4 x average, 9mm", "4 x civilian, 9mm", {"morale": True}),
}
SAME = {
    "beats": "beats",
    "deaths": "shooter_deaths",
    "foes_dropped": "target_casualties",
    "character_1_dies": "shooter_1_dies",
}
PARTY = [
    {"who": "soldier, AK-47, NIJ II", "sidearm": "9mm", "ammunition": 9, "burst": 3},
    {"who": "average, 9mm", "first_aid": "medic", "behind_m": 5, "targeting": "weakest"},
    {"who": "veteran, sword", "sidearm": ".45 ACP", "wounds": 1, "targeting": "most dangerous"},
]
FIGHTS = [
    {
        "foes": ["2 x civilian, 9mm", {"who": "thug, knife", "arrives": 2, "range_m": 25}],
        "party_cover": "most",
        "party_cover_material": "5 cm of wood",
        "surprise": "party",
    },
    {
        "foes": [{"who": "5 x thug, Uzi", "wounds": 1, "ammunition": 4}, "civilian, knife"],
        "rest_minutes": 6,
        "care": "first aid",
        "morale": True,
    },
]
BUSY = {"party": PARTY, "fight": FIGHTS}


@pytest.mark.parametrize("name", DUELS)
def test_what_a_duel_can_state_gets_the_duels_very_counts(name):
    ally, foe, keys = DUELS[name]
    ours, theirs = ("party", "shooter") if name == "surprise" else ("none", "none")
    duel = plainly.duel(
        ally=ally, foe=foe, targeting="random", surprise=theirs, trials=3000, **keys
    )
    result = played(night([ally], [foe], targeting="random", surprise=ours, **keys), 3000)
    assert list(result.frame["system"]) == list(duel.frame["system"]) == [*GAMES]
    assert result.frame["p_win"].between(0, 1, "neither").all()
    # A party that wins and then all die has no win in a night. They count as both down.
    moved = result.histogram("result", 4) - duel.histogram("result", 4)
    assert not moved[:, [LOSS, TIME_OUT]].any() and (moved[:, WIN] <= 0).all()
    for measure, duels in SAME.items():
        found, expected = result.rows(measure), duel.rows(duels)
        for column in ("cell", "value", "count"):
            assert list(found[column]) == list(expected[column]), measure


@pytest.mark.parametrize("system", GAMES)
def test_the_kernel_plays_as_the_uncompiled_rules_do(system):
    job = job_of(BUSY, system)
    rows = Simulator(job, 7).rows(np.arange(40))
    assert rows.tolist() == [play_plainly(job, 7, trial) for trial in range(40)]
    assert len({*rows[:, 0]}) > 1


def test_threads_change_no_count():
    one, two = (bins(played(BUSY, 9000, fight=2, threads=n)) for n in (1, 2))
    assert one == two


def test_reversing_every_list_changes_no_count():
    fights = [{**each, "foes": each["foes"][::-1]} for each in FIGHTS]
    forward, backward = played(BUSY, 500), played({"party": PARTY[::-1], "fight": fights}, 500)
    assert bins(forward) == bins(backward)
    assert forward.characters.equals(backward.characters)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"ally": ["soldier, M14", "thug, 9mm"], "foe": "2 x thug"}, True),
        ({"foe": ["soldier, M14", "thug, 9mm"], "targeting": "focus"}, True),
        ({"ally": ["soldier, M14", "thug, 9mm"], "targeting": "random"}, False),
        ({"ally": "2 x soldier, M14", "foe": "3 x thug"}, False),
        ({"ally": ["thug, 9mm", "thug, 9mm"]}, False),
        ({"sides": "3v2"}, False),
    ],
)
def test_a_duel_says_that_order_matters_only_where_it_does(options, told):
    notes = plainly.duel(system="dkon", trials=100, **options).notes()
    assert any(note.startswith("Order matters") for note in notes) == told
