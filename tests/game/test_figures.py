"""Whatever values a game's state takes, and whoever falls, the figures are the game's own."""

import pytest

import plainly
import shootout as so
from game.playing import attack, exact, written

HEAVY = attack("foe.lost += 200 * roll(weapon.damage)\nreturn True")
RIPOSTE = attack(
    "foe.down = roll('d6') == 1\nme.down = not foe.down and roll('d5') == 1\nreturn True"
)


@pytest.fixture
def heavy(tmp_path):
    sheet = tmp_path / "gear.csv"
    sheet.write_text("name,damage\nA,d14\nB,d26\n")
    game = written(tmp_path, HEAVY)
    return {"system": game, "catalogue": sheet, "weapon": ["A", "B"], "armour": "none"}


@pytest.mark.parametrize("how", [{"exact": True}, {"exact": False, "trials": 20_000}], ids=str)
def test_large_means_are_told_apart(heavy, how):
    ((_, row),) = so.diff(**heavy, measure="lost", **how).frame.iterrows()
    assert (row.before, row.after) == pytest.approx((1500, 2700), rel=0.02)
    assert row.verdict == "higher" and row.difference_lo <= 1200 + 1e-6
    assert row.difference_hi >= 1200 - 1e-6


def test_a_ranking_rests_on_whole_values(heavy):
    means = so.rank(**heavy, measure="lost", exact=True).frame.set_index("weapon")["mean"]
    assert means.to_dict() == pytest.approx({"A": 1500, "B": 2700})


@pytest.mark.parametrize("how", [{"exact": True}, {"trials": 1000}], ids=str)
def test_values_below_zero_are_counted_saved_and_drawn(tmp_path, how):
    game = written(tmp_path, attack("foe.lost += 700 * (roll('d6') - 3)\nreturn True"))
    so.compare(system=game, armour="none", **how).save(tmp_path / "saved.json")
    result = so.load(tmp_path / "saved.json")
    assert list(result.distribution("lost")["value"]) == [-1400, -700, 0, 700, 1400, 2100]
    bars = (
        result.plot(chart="distribution", measure="lost").axes[0].collections[1]
    )  # after the grid
    lefts = [path.vertices[0, 0] for path in bars.get_paths()]
    assert lefts == pytest.approx([-1400, -700, 0, 700, 1400, 2100], abs=10)


def test_a_sweep_keeps_values_below_zero(tmp_path):
    game = written(tmp_path, attack("foe.lost -= roll('d2')\nreturn True"))
    (tmp_path / "sweep.toml").write_text('trials = 100\n[axes]\narmour = "none"\n')
    so.sweep.run(tmp_path / "sweep.toml", tmp_path / "store", system=game, progress=False)
    assert list(so.sweep.load(tmp_path / "store").distribution("lost")["value"]) == [-2, -1]


def test_a_published_games_damage_is_not_clipped_either():
    result = so.compare(
        system="dkon", weapon="9mm", armour="none", set="9mm.dkon.e_factor=700", exact=True
    )
    assert result.distribution("dp")["value"].max() == 700


def test_the_attackers_fall_is_an_outcome_of_a_fight(tmp_path):
    game = written(tmp_path, RIPOSTE)
    row = exact(plainly.fight, game)
    assert (row.p_attacker_falls, row.p_never) == pytest.approx((0.5, 0), abs=1e-9)
    assert row.mean_attacks_when_ended == pytest.approx(3)
    rolled = plainly.fight(system=game, armour="none", trials=20_000)
    assert rolled.frame.p_attacker_falls.item() == pytest.approx(0.5, abs=0.015)
    assert "attacker falls" in repr(rolled)
    assert rolled.distribution("attacks")["label"][0] == "attacker falls"
