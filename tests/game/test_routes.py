"""Plain Python, the compiled rules and the walk give a game's trials the same rows."""

import numpy as np
import pytest

import shootout as so
from game.playing import attack, example, job_of, stats, written
from runtime.test_routes import assert_alike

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


@pytest.mark.parametrize(
    ("game", "study", "options"),
    [
        *(("busy", study, {}) for study in ("compare", "fight", "duel")),
        *((game, "compare", {"given_hit": True}) for game in ("pools", "busy")),
        ("d20", "fight", {"set": stats("d20", attacks=2), "until": "dead"}),
        ("busy", "fight", {"hit_chance": 0.4}),
        ("busy", "aftermath", {"after": "fight", "times_s": [0, 12]}),
    ],
    ids=str,
)
def test_every_route_plays_a_trial_alike(tmp_path, game, study, options):
    job = job_of(study, written(tmp_path, BUSY) if game == "busy" else example(game), **options)
    assert len(np.unique(assert_alike(job), axis=0)) > 2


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
    assert_alike(job, plans=())


def test_rolls_stay_independent_however_many_there_are(tmp_path):
    path = written(tmp_path, attack("foe.lost += roll('d2') - 1\n" * 64 + "return True"))
    rows = assert_alike(job_of("compare", path), plans=())
    assert rows[:, 4].var() == pytest.approx(16, abs=2)  # 4 standard errors
    exact = so.compare(system=path, armour="none", exact=True).histogram("lost")
    assert exact[0] @ (np.arange(exact.size) - 32) ** 2 == pytest.approx(16)
