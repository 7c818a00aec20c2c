"""What any player expects, over the whole catalogue. Each exception names the rule behind it."""

import numpy as np
import pytest

import plainly
import shootout as so
from shootout.catalogue import load
from shootout.systems.registry import SYSTEMS, specs

RUN = {"weapon": "all", "armour": "none", "trials": 40_000}
NOISE = 0.012  # over three standard errors of a difference, even if cells shared no dice
RANGES = [2, 5, 10, 20, 40, 80, 160, 400]
VESTS = ["none", "NIJ I", "NIJ IIA", "NIJ II", "NIJ IIIA", "NIJ III", "NIJ IV"]
SHOT = {"12-gauge birdshot", "12-gauge #2 shot", "20-gauge buckshot", "12-gauge 00 buck"}


def rising(frame, event, falling=False):
    """The weapons, by system, for which the event grows likelier from one cell to the next."""
    found = set()
    for key, cells in frame.groupby(["system", "weapon"], sort=False):
        steps = np.diff(cells[event].dropna()) * (-1 if falling else 1)
        if steps.max(initial=0) > NOISE:
            found.add(key)
    assert frame[event].notna().sum() > len(frame) / 2
    return found


@pytest.mark.long
def test_more_armour_never_helps_the_attacker():
    frame = so.compare(**RUN | {"armour": VESTS}).frame
    # Lead & Chrome's armour rules: PEN equal to AV wounds at -4, but a blow that is stopped still
    # bruises by all that its DC exceeds AV.
    assert rising(frame, "p_down") == {("leadchrome", "12-gauge #2 shot"), ("leadchrome", "sword")}
    assert rising(frame, "p_fatal") == set()


@pytest.mark.long
@pytest.mark.parametrize("axis", [{"cover": ["none", "half", "most"]}, {"range_m": RANGES}])
def test_more_cover_or_range_never_helps_the_attacker(axis):
    frame = so.compare(**RUN, **axis).frame
    assert rising(frame, "p_down") | rising(frame, "p_fatal") == set()


@pytest.mark.long
def test_a_hit_from_further_off_is_no_worse():
    frame = so.compare(**RUN, range_m=RANGES, given_hit=True).frame
    # Lead & Chrome's additional hit locations each have a wound roll of their own, so three at DC 2
    # do slightly more than two at DC 3.
    spread = {("leadchrome", weapon) for weapon in SHOT}
    # ASMRB §11: past one Damage Range each group rolls its own location, and may find the vitals.
    scattered = {("asmrb", "10-gauge 00 buck"), ("asmrb", "CAW buckshot")}
    assert rising(frame, "p_down") <= spread
    assert rising(frame, "p_fatal") <= spread | scattered
    for system, weapon in spread | scattered:  # it takes more trials to be sure of so small a rise
        asked = RUN | {"system": system, "weapon": weapon, "trials": 400_000}
        own = so.compare(**asked, range_m=RANGES, given_hit=True).frame
        assert (own["p_fatal_lo"] > own["p_fatal_hi"].shift()).any()
        assert (own["p_down_lo"] > own["p_down_hi"].shift()).any() or system == "asmrb"


def test_more_skill_never_hurts():
    def skilled(n):
        stats = {
            "asmrb": {"ocv_levels": n},
            "leadchrome": {"skill": 3 + n},
            "dkon": {"job_number": 5 + n},
        }
        return so.Fighter(name=f"skill {n}", stats=stats)

    frame = so.compare(**RUN, shooter=[*map(skilled, range(4))]).frame
    assert rising(frame, "p_down", falling=True) == set()


@pytest.mark.long
@pytest.mark.parametrize("armour", ["none", "NIJ II"])
def test_a_faster_round_never_hurts(armour):
    guns = [gun for gun in load([], specs()).weapons if gun.mass_g and not gun.heavy]

    def down(times):
        rounds = [gun.model_copy(update={"velocity_mps": gun.velocity_mps * times}) for gun in guns]
        asked = RUN | {"weapon": rounds, "armour": armour, "stats": "formula", "given_hit": True}
        return so.compare(**asked).frame.set_index(["system", "weapon"])["p_down"]

    gain = down(1.3) - down(1)
    assert gain.max() > 0.1
    assert {*gain[gain < -NOISE].index} == set()


def test_bigger_shot_is_no_weaker():
    asked = {"weapon": ["birdshot", "#2 shot", "00 buck"], "range_m": RANGES[:6], "given_hit": True}
    for _, cells in so.compare(**RUN | asked).frame.groupby(["system", "range_m"]):
        assert np.diff(cells["p_down"].fillna(0)).min() > -NOISE


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_head_start_never_hurts_the_gun_against_a_blade(system):
    guns = ["9mm", ".44 Magnum", "AK-47", "musket", "bow", "00 buck"]
    asked = {"weapon": guns, "target_weapon": "sword", "range_m": [2, 25, 50, 100, 200]}
    frame = plainly.duel(system=system, **RUN | asked).frame
    assert rising(frame, "p_loss") == set()
