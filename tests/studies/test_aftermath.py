import numpy as np
import pytest
from scipy.stats import binomtest

import shootout as so

TRIALS = 40_000
CELL = {"weapon": ".44 Magnum", "armour": "none"}


def test_it_starts_at_down_and_kill_and_ends_at_fatal():
    frame = so.aftermath(care="none", trials=TRIALS, **CELL).frame
    exact = so.compare(given_hit=True, exact=True, **CELL).frame
    pairs = [
        (frame["p_out_0s"], exact["p_down"]),
        (frame["p_dead_0s"], exact["p_kill"]),
        (1 - frame["p_survives"], exact["p_fatal"]),
    ]
    for simulated, chance in np.hstack(pairs).T:
        assert binomtest(round(simulated * TRIALS), TRIALS, chance).pvalue > 0.001


@pytest.mark.parametrize("after", ["hit", "fight"])
def test_the_dead_stay_dead_and_are_out(after):
    times = so.aftermath(after=after, trials=2000, play="plain", **CELL).by_time
    assert (times.groupby(["system", "care"])["p_dead"].diff().dropna() >= 0).all()
    assert (times["p_out"] >= times["p_dead"]).all()


def test_knockouts_last_seconds_in_asmrb_and_hours_in_dkon():
    result = so.aftermath(care="none", times_s=[0, 60, 209 * 60, 401 * 60], trials=5000, **CELL)
    asmrb, _, dkon = (row for _, row in result.frame.iterrows())
    assert asmrb["p_out_60s"] < asmrb["p_out_0s"] / 2
    assert dkon["p_out_12540s"] == dkon["p_out_0s"]
    assert dkon["p_out_24060s"] == dkon["p_dead_0s"]


def test_a_mortal_wound_is_checked_once_a_round():
    # DC 13 to an arm is always a Mortal Wound, or an amputation that counts as one.
    cannon = so.Weapon(name="cannon", stats={"leadchrome": {"pen": 1, "dc": 13}})
    cell = {"system": "leadchrome", "weapon": cannon, "location": "arms", "care": "none"}
    row = so.aftermath(times_s=[2, 3, 6], trials=TRIALS, **cell).frame.iloc[0]
    assert row["p_dead_2s"] == 0
    for dead, chance in ((row["p_dead_3s"], 0.4), (row["p_dead_6s"], 0.4 + 0.5 * 0.5)):
        assert binomtest(round(dead * TRIALS), TRIALS, chance).pvalue > 0.001


def test_better_and_sooner_care_saves_more():
    def survives(**options):
        frame = so.aftermath(weapon=".50 BMG", trials=10_000, **options).frame
        return frame["p_survives"].to_numpy().reshape(-1, 3)

    none, first_aid, medic = survives(delay_s=0)
    assert (none < first_aid).all()
    assert (first_aid <= medic).all()
    assert (first_aid < medic)[:2].all()
    assert (survives(care="medic", delay_s=3600)[0] == none).all()


def test_healing_is_timed_only_where_the_book_says():
    pin = so.Weapon(name="pin", stats={"dkon": {"e_factor": 4}, "asmrb": {"dc": 3}})
    frame = so.aftermath(weapon=pin, location="torso", care="none", trials=1000).frame
    asmrb, _, dkon = (row for _, row in frame.iterrows())
    assert asmrb["p_healing_timed"] == 0
    assert np.isnan(asmrb["mean_days_to_heal_when_timed"])
    assert dkon["p_healing_timed"] == dkon["p_survives"]
    assert dkon["mean_days_to_heal_when_timed"] == 4 * 3 / 2
