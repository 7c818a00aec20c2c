import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

import plainly
import shootout as so
from results.solving import small_solver
from twins import fights

TRIALS = 200_000
SYSTEMS = "asmrb", "leadchrome", "dkon"


def gun(system, **stats):
    return so.Weapon(name="gun", stats={system: stats})


def fits(result, down_by):
    """The p-value of the fights' lengths against the exact chances of being down by each attack."""
    exact = np.diff([0, *map(float, down_by), 1]) * TRIALS
    counts = result.histogram("attacks", 101)[0][1 : len(down_by) + 1]
    counts = np.append(counts, TRIALS - counts.sum())
    return 0 if counts[exact == 0].any() else chisquare(counts[exact > 0], exact[exact > 0]).pvalue


FRAIL = so.Fighter(name="frail", stats={"dkon": {"blood_points": 40}})
MARKOV = [
    ("asmrb", {"dc": 3}, {}, {"attacks": 8}),
    ("asmrb", {"dc": 4, "stun_mod": -2}, {}, {"attacks": 8}),
    ("leadchrome", {"pen": 4, "dc": 2}, {"location": "torso"}, {"attacks": 5, "location": "torso"}),
    ("leadchrome", {"pen": 4, "dc": 2}, {"location": "legs"}, {"attacks": 4, "location": "legs"}),
    ("dkon", {"e_factor": 9}, {"target": FRAIL}, {"attacks": 6, "blood_points": 40}),
]


@pytest.mark.parametrize(("system", "stats", "options", "model"), MARKOV)
def test_attacks_to_down_match_a_markov_model(system, stats, options, model):
    exact = getattr(fights, system)(hit_chance=0.75, **stats, **model)

    def simulated(hit_chance):
        cell = {"weapon": gun(system, **stats), "armour": "none", "hit_chance": hit_chance}
        return plainly.fight(system=system, trials=TRIALS, **cell, **options)

    assert fits(simulated(0.75), exact) > 1e-3
    assert fits(simulated(0.7), exact) < 1e-6


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    weapon=st.sampled_from(["9mm", "Uzi", "12-gauge 00 buck", "sword", "bow", ".50 BMG"]),
    armour=st.sampled_from(["none", "NIJ IV + helmet"]),
    target=st.sampled_from(["civilian", "elite", "bear"]),
    burst=st.sampled_from([1, 3, 10]),
    stance=st.sampled_from(["snap", "aimed"]),
    trials=st.integers(1, 300),
)
def test_counts_sum_survival_never_rises_and_the_goals_nest(trials, **cell):
    result = plainly.fight(until=["disabled", "down", "dead"], trials=trials, **cell)
    for span in ("attacks", "rounds", "seconds"):
        assert (result.rows(span).groupby("cell")["count"].sum() == trials).all()
        steps = result.survival(span).groupby(["system", "until"])["p"].diff().dropna()
        assert (steps <= 0).all()
    for _, rows in result.frame.dropna(subset="p_down_by").groupby("system"):
        disabled, down, dead = map(np.array, rows["p_down_by"])
        assert (disabled >= down).all()
        assert (down >= dead).all()


def test_an_unhurtable_target_ends_at_the_cap_and_is_called_never():
    plate = {"asmrb": {"def": 40}, "leadchrome": {"av": 40}, "dkon": {"projectile": 99}}
    shell = so.Armour(name="shell", covers="all", stats=plate)
    result = plainly.fight(weapon=".25 ACP", armour=shell, trials=1000, max_attacks=50)
    frame = result.frame
    assert (frame["p_never"] == 1).all()
    assert (
        frame[["median_attacks", "median_seconds", "mean_attacks_when_ended"]].isna().all(axis=None)
    )
    assert list(frame["p_down_by"]) == [[0] * 50] * 3
    assert list(result.table().shown["attacks: median"]) == ["never"] * 3
    assert "after 50 attacks" in result.render()


def test_fights_that_never_end_still_count_toward_the_median():
    cell = {"system": "leadchrome", "weapon": "9mm", "armour": "none", "trials": 20_000}
    long, short = (plainly.fight(max_attacks=cap, **cell).frame.iloc[0] for cap in (100, 12))
    assert 0.2 < short["p_never"] < 0.5
    assert short["median_attacks"] == long["median_attacks"]
    assert np.isnan(short["p90_attacks"])
    assert short["mean_attacks_when_ended"] < long["mean_attacks_when_ended"]


def test_each_system_keeps_its_own_clock():
    result = plainly.fight(weapon="9mm", armour="none", trials=5000)
    frame = result.frame
    assert list(frame["action_s"]) == [6, 1.5, 4]
    assert list(frame["median_seconds"]) == list(frame["median_attacks"] * frame["action_s"])
    assert all(clock in " ".join(result.notes()) for clock in frame["clock"])


def test_aiming_and_reloading_cost_time_and_bursts_cost_rounds():
    cell = {"system": "dkon", "armour": "none", "trials": 5000}
    single_shot = so.Weapon(name="musket", capacity=1, stats={"dkon": {"e_factor": 9}})
    row = plainly.fight(weapon=single_shot, stance="aimed", range_m=200, **cell).frame.iloc[0]
    assert row["median_attacks"] > 2
    assert row["median_seconds"] == 4 * (1 + row["median_attacks"] + row["median_attacks"] - 1)
    row = plainly.fight(weapon="Uzi", burst=5, **cell).frame.iloc[0]
    assert row["p90_rounds"] == 5 * row["p90_attacks"]


def test_a_fight_opens_with_the_very_attack_that_compare_rolls():
    cell = {"system": "leadchrome", "weapon": "9mm", "armour": "none", "trials": 5000}
    first = plainly.fight(**cell).frame["p_down_by"][0][0]
    assert first == so.compare(**cell).frame["p_down"][0]


@small_solver()
def test_an_exact_duel_points_to_simulation():
    with pytest.raises(
        so.InputError, match=r"duel in .* has too many.*Drop exact=True to simulate"
    ):
        plainly.duel(exact=True)


@pytest.mark.parametrize("study", [plainly.fight, plainly.duel, so.aftermath])
def test_threads_change_no_count_and_results_load_again(study, tmp_path):
    one, three = (study(weapon=["Uzi", "fist"], trials=10_007, threads=n) for n in (1, 3))
    assert one.counts.equals(three.counts)
    one.save(tmp_path / "result.json")
    assert so.load(tmp_path / "result.json").render("csv") == one.render("csv")
    assert one.plot().axes


@pytest.mark.parametrize("study", [plainly.fight, plainly.duel, so.aftermath])
def test_a_result_with_nothing_covered_still_prints_and_plots(study):
    result = study(system="dkon", weapon="fist", trials=10)
    assert "no e_factor for fist" in result.render()
    assert result.plot().axes


def test_a_tiny_system_gets_fights_with_no_kernel_of_its_own():
    from d20 import SYSTEM

    result = plainly.fight(system=SYSTEM, weapon="9mm", armour="none", trials=2000)
    assert result.frame["p_never"][0] == 0
    assert result.frame["median_attacks"][0] > 1


def test_a_fight_in_which_every_attack_hits_says_so():
    assert "per hit" in plainly.fight(system="dkon", given_hit=True, trials=10).brief().opening[0]
