"""Exact fights and aftermaths: against the twins, against simulation, and as results."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from pytest import approx

import plainly
import shootout as so
from twins import fights

TRIALS = 200_000
VEST = {"covers": ("torso", "groin")}
TWO = {"system": ["asmrb", "dkon"], "weapon": "9mm", "armour": "none"}

# The system, attacks, the weapon's stats, the armour's, the target's, and the twin's other words.
TWINNED = [
    ("asmrb", 8, {"dc": 3}, {}, {}, {}),
    ("asmrb", 8, {"dc": 4, "piercing": 3, "speed_class": 1, "stun_mod": 1}, {}, {}, {}),
    ("asmrb", 6, {"dc": 3}, {}, {"body": 4, "stun": 40}, {}),
    ("asmrb", 6, {"dc": 5, "speed_class": 0}, {"def": 6, "speed_class": 0}, {}, {"defence": 6}),
    ("leadchrome", 3, {"pen": 4, "dc": 2}, {}, {}, {}),
    ("leadchrome", 3, {"pen": 5, "dc": 4}, {"av": 5}, {}, {"av": 5}),
    ("leadchrome", 2, {"pen": 3, "dc": 9}, {"av": 5}, {"nerve": 9, "toughness": 4}, {"av": 5}),
    ("dkon", 6, {"e_factor": 9}, {}, {}, {}),
    ("dkon", 8, {"e_factor": 4}, {}, {"blood_points": 18}, {}),
    ("dkon", 6, {"e_factor": 11}, {"projectile": 7}, {"blood_points": 40}, {"armour": 7}),
]


@pytest.mark.parametrize(("system", "attacks", "gun", "vest", "person", "model"), TWINNED)
def test_a_fight_equals_its_twin(system, attacks, gun, vest, person, model):
    twin = getattr(fights, system)
    worn = VEST if vest else {}
    down_by = twin(attacks=attacks, hit_chance=0.75, **gun, **person, **model, **worn)
    (row,) = plainly.fight(
        system=system,
        weapon=so.Weapon(name="gun", stats={system: gun}),
        armour=so.Armour(name="vest", stats={system: vest}, **VEST) if vest else "none",
        target=so.Fighter(name="person", stats={system: person}) if person else "average",
        hit_chance=0.75,
        max_attacks=attacks,
        exact=True,
    ).frame.itertuples()
    assert row.p_down_by == approx([float(p) for p in down_by], abs=1e-9, rel=0)
    assert row.p_never == approx(float(1 - down_by[-1]), abs=1e-9, rel=0)


def coin_tosses(hit_chance, **options):
    """Every hit downs the target, so the attacks are geometric."""
    cannon = so.Weapon(name="cannon", stats={"asmrb": {"dc": 24}})
    cell = {"system": "asmrb", "weapon": cannon, "armour": "none", "location": "head"}
    return plainly.fight(**cell, hit_chance=hit_chance, exact=True, **options)


@pytest.mark.parametrize(
    ("hit_chance", "median", "p90"), [(0.5, 1, 4), (0.4999, 2, 4), (0.9, 1, 1), (0.1, 7, 22)]
)
def test_percentiles_are_right_on_the_very_edge(hit_chance, median, p90):
    row = coin_tosses(hit_chance, max_attacks=400).frame.iloc[0]
    assert (row["median_attacks"], row["p90_attacks"]) == (median, p90)
    assert row["mean_attacks_when_ended"] == approx(1 / hit_chance, abs=1e-9)


def test_a_half_that_is_summed_short_is_still_the_median():
    result = coin_tosses(0.5)
    short = result.counts.assign(count=result.counts["count"] * (1 - 1e-10))
    assert type(result)(result.cells, short, result.provenance).frame["median_attacks"][0] == 1


def test_fights_that_do_not_end_rank_last_and_are_left_out_of_the_mean():
    result = coin_tosses([0.25, 0], max_attacks=3)
    some, none = result.frame.to_dict("records")
    assert (some["median_attacks"], some["p_never"]) == approx((3, 27 / 64))
    assert some["mean_attacks_when_ended"] == approx((16 + 2 * 12 + 3 * 9) / 37)
    assert np.isnan([some["p90_attacks"], none["median_attacks_lo"]]).all()
    assert none["p_down_by"] == [0, 0, 0] and np.isnan(none["mean_attacks_when_ended"])
    assert list(result.survival()["p"]) == approx([1, 3 / 4, 9 / 16, 27 / 64, 1])
    assert list(result.table().shown["attacks: median"]) == ["3", "never"]


def test_a_fight_agrees_with_simulation_in_every_span():
    asked = {**TWO, "weapon": ".44 Magnum", "stance": "aimed", "until": ["down", "dead"]}
    exact, rolled = plainly.fight(**asked, exact=True), plainly.fight(**asked, trials=TRIALS)
    for span in ("attacks", "rounds", "seconds"):
        both = exact.survival(span).merge(rolled.survival(span), on=[*exact.keys, span])
        assert len(both) == len(rolled.survival(span))
        noise = np.sqrt(both["p_x"] * (1 - both["p_x"]) / TRIALS)
        assert (abs(both["p_x"] - both["p_y"]) <= 4.5 * noise + 2 / TRIALS).all()
        assert_within(exact.frame, rolled.frame, f"mean_{span}_when_ended")
        assert_within(exact.frame, rolled.frame, f"median_{span}")


def assert_within(exact, rolled, name):
    """Twice the simulation's interval holds the exact figure."""
    width = rolled[f"{name}_hi"] - rolled[f"{name}_lo"]
    assert list(exact[name].isna()) == list(rolled[name].isna())
    assert not (abs(exact[name] - rolled[name]) > width + 1e-9).any()


@pytest.mark.parametrize(
    "asked",
    [
        {"weapon": ".44 Magnum", "care": ["none", "first aid", "medic"]},
        {"weapon": "9mm", "after": "attack", "care": "medic", "delay_s": 60},
        {**TWO, "after": "fight", "max_attacks": 5, "care": "first aid", "play": "plain"},
    ],
    ids=["hit", "attack", "fight"],
)
def test_an_aftermath_agrees_with_simulation(asked):
    exact, rolled = so.aftermath(**asked, exact=True), so.aftermath(**asked, trials=TRIALS)
    assert exact.frame["not_covered"].isna().all()
    for name in ("p_survives", "p_healing_timed", "mean_days_to_heal_when_timed"):
        assert_within(exact.frame, rolled.frame, name)
    for name in ("p_out", "p_dead"):
        assert_within(exact.by_time, rolled.by_time, name)


@pytest.mark.parametrize("study", [plainly.fight, so.aftermath])
def test_it_has_no_noise_and_is_saved_reported_and_reproduced(study, tmp_path):
    # ASMRB has no stats for this pistol.
    result = study(**TWO | {"weapon": ["9mm", "5mm pistol"]}, exact=True)
    frame = result.frame
    assert frame["not_covered"].notna().any() and not frame["trials"].any()
    for name in (name.removesuffix("_lo") for name in frame if name.endswith("_lo")):
        for end in ("_lo", "_hi"):
            assert frame[name].equals(frame[name + end])
    assert "±" not in result.render() and "Exact, with no dice noise" in result.render()

    result.save(tmp_path / "saved.json")
    loaded = so.load(tmp_path / "saved.json")
    pd.testing.assert_frame_equal(loaded.frame, frame, check_dtype=False)
    assert so.reproduce(so.report(loaded, tmp_path / "report").parent).differences == []

    figure = result.plot()
    assert "bands" not in figure.get_label()
    assert len(figure.axes[0].lines) >= 2
    assert any("not covered" in each.get_text().lower() for each in figure.findobj(Text))


def test_the_target_bleeds_through_the_reload_after_the_last_attack():
    def never(capacity):
        asked = {"system": "leadchrome", "weapon": "M14", "armour": "none", "max_attacks": 3}
        return plainly.fight(**asked, set=f"M14.capacity={capacity}", exact=True).frame["p_never"][
            0
        ]

    assert never(3) < never(4) - 0.01
