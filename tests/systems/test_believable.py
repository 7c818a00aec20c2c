"""Figures that a gamer would check first, and the rulings that keep them sensible."""

import re

import pytest

import plainly
import shootout as so
from shootout.audit.bench import Bench
from shootout.catalogue import load
from shootout.dice.loose import every_way
from shootout.systems.leadchrome import attack, effects, records, rounds, switches
from shootout.systems.registry import SYSTEMS, specs
from systems.playing import exact, fighter, per_hit, stats_of

TRIALS = {"trials": 20_000, "armour": "none"}


def wins(system, **options):
    return plainly.duel(system=system, **TRIALS | options).frame["p_win"].tolist()


def told(system, trial=0, **options):
    return repr(plainly.explain("duel", system=system, armour="none", trial=trial, **options))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_knife_does_not_beat_a_rifle_from_far_off(system):
    near, far = wins(system, weapon="knife", target_weapon="AK-47", range_m=[10, 200])
    assert far <= near < 0.3


@pytest.mark.parametrize("system", SYSTEMS)
def test_fire_is_held_at_first_and_the_range_shortens(system):
    log = told(system, weapon="knife", target_weapon="9mm", range_m=400)
    assert log.index("holds fire") < log.index("attacks")
    assert log.count("closes in") > 5


def test_two_blades_meet_in_between():
    # Each covers 20 m a turn, and strikes from 2 m and half a turn's run away.
    log = told("dkon", weapon="sword", range_m=200)
    assert log[: log.index("attacks")].count("closes in") == 10


def test_whoever_cannot_walk_cannot_close():
    asked = {"weapon": "knife", "target_weapon": "9mm", "range_m": 100, "location": "legs"}
    asked["rule"] = {"leadchrome.wounded_movement": False}  # or they would hop
    logs = [told("leadchrome", trial, given_hit=True, **asked) for trial in range(10)]
    lamed = [log.partition("cannot walk")[2] for log in logs if "cannot walk" in log]
    assert lamed
    assert not any("closes in" in rest for rest in lamed)


def test_suppression_is_one_burst_at_the_end_of_each_second():
    asked = {"weapon": "Uzi", "target_weapon": "9mm", "burst": 5, "suppress": True, "range_m": 60}
    log = told("asmrb", 3, **asked)
    attacks = re.findall(r"(\d+) s: (shooter|target)\S* attacks", log)
    assert attacks[:2] == [("0", "target"), ("0", "shooter")]
    assert [int(s) for s, who in attacks if who == "shooter"][:6] == [0, 1, 2, 3, 4, 5]


def test_birdshot_in_dkon_is_one_wound_that_fades():
    dp = per_hit("dkon", weapon="birdshot", range_m=[0, 5, 40, 160]).distribution("dp")
    assert dp["value"].tolist() == [13, 11, 3, 0]
    vested = per_hit("dkon", weapon="birdshot", armour="NIJ IV", range_m=40)
    assert vested.frame["p_kill"].item() < 0.05


@pytest.mark.parametrize("shell", ["birdshot", "20 gauge", "buckshot", "10 gauge"])
def test_shots_total_dc_never_rises_with_range_in_lead_and_chrome(shell):
    shots = [Bench("leadchrome", weapon=shell, range_m=m).shot for m in (10, 20, 40, 80, 160)]
    totals = [shot.dc * shot.locations_hit for shot in shots]
    assert totals == sorted(totals, reverse=True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_guns_have_a_greatest_range(system):
    near, far = exact(system, weapon="9mm", range_m=[1800, 99_999]).frame["not_covered"].fillna("")
    assert (near, far) == ("", "past the 1800 m that such a round carries")


def test_nerve_counts_by_default_in_lead_and_chrome():
    bold, timid = (fighter("leadchrome", f"nerve {n}", nerve=n) for n in (9, 3))
    asked = {"weapon": "9mm", "shooter": bold, "target": timid}
    assert wins("leadchrome", **asked) == wins("leadchrome", morale=True, **asked)
    assert wins("leadchrome", **asked)[0] == pytest.approx(0.82, abs=0.02)
    off = wins("leadchrome", rule="leadchrome.nerve_under_fire=false", **asked)
    assert off[0] == pytest.approx(0.66, abs=0.02)


def test_a_crippled_limb_costs_something_in_lead_and_chrome():
    def wounded(weapon, location, result):
        table = Bench("leadchrome", weapon=weapon, in_duel=True)
        wound = records.Wound()
        wound.location, wound.result, wound.lethal = location, result, True
        effects.suffer(table.me, wound)
        can_work = rounds.hands(table.me) > table.pace.needs_both_hands
        return [rounds.ready(table.me) and can_work for _ in range(2)], attack.hindrance(
            table.shot, table.me
        )

    right, left, crippling = switches.RIGHT, switches.LEFT, switches.CRIPPLING
    assert wounded("9mm", right, crippling) == ([False, True], 3)
    assert wounded("9mm", left, crippling) == ([True, True], 0)
    assert wounded("bow", left, crippling)[0] == [False, False]
    leg = right + switches.UPPER_LEG
    assert [wounded("sword", leg, each)[1] for each in (switches.FLESH, crippling)] == [1, 3]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_musket_takes_about_20_seconds_to_load(system):
    action_s = plainly.fight(system=system, weapon="musket", **TRIALS).frame["action_s"].item()
    assert 18 <= stats_of(system, weapon="musket").loc["reload", "value"] * action_s <= 20


def test_a_musket_does_not_beat_a_pistol_three_times_in_four():
    assert wins("leadchrome", weapon="musket", target_weapon="9mm")[0] < 0.6


@pytest.mark.parametrize("system", ["leadchrome", "dkon"])
def test_a_burst_costs_accuracy_and_a_long_one_hits_more(system):
    result = so.compare(system=system, weapon="M60", burst=[1, 3, 12], **TRIALS)
    single, three, twelve = result.frame["p_hit"]
    assert single > three == twelve
    hits = result.distribution("hits")
    further = (hits["p"] * (hits["value"] - 1).clip(0)).groupby(hits["burst"]).sum()
    assert further[12] > 2 * further[3] > 0


@pytest.mark.parametrize("system", ["leadchrome", "dkon"])
def test_the_unconscious_do_not_defend(system):
    def first_blows(defends):
        """The chance that a sword hits a fresh target, and one who is down."""
        rule = {f"{system}.helpless_defend": defends}
        table = Bench(system, weapon="sword", rule=rule)
        for table.foe.down in (False, True):
            yield every_way(lambda: table.system.hooks.hits(table.me, table.foe, table.shot))[1]

    awake, out = first_blows(False)
    assert out == pytest.approx(0.99)
    assert [*first_blows(True)] == [awake, awake]


def test_e_factors_that_are_ours():
    def e_factor(weapon, **options):
        return stats_of("dkon", weapon=weapon, **options).loc["e_factor", "value"]

    assert e_factor("knife") < e_factor("sword") == 10 < e_factor("spear")
    assert e_factor("7.62 AP") == e_factor("7.62 NATO") == 24
    assert e_factor("7.62 AP", stats="formula") == e_factor("7.62 NATO", stats="formula") == 17


def test_the_mauser_military_load_has_the_later_bullet():
    assert load([], specs()).weapon("7.92x57").calibre_mm == 8.2


@pytest.mark.parametrize(
    ("asked", "ours"),
    [
        ({"weapon": "AK-47"}, True),
        ({"weapon": "AK-47", "given_hit": True}, False),
        ({"weapon": "Uzi"}, False),
    ],
)
def test_asmrb_says_when_a_weapons_aim_is_ours(asked, ours):
    said = exact("asmrb", range_m=50, **asked).caveats()
    assert any("OCV, Range Mod and sights" in each for each in said) == ours


def test_a_disabled_leg_cannot_close_in_asmrb():
    tough = fighter("asmrb", body=6, stun=200, con=200)
    asked = {"weapon": "knife", "target_weapon": "M14", "shooter": tough, "range_m": 60}
    logs = [told("asmrb", trial, given_hit=True, location="legs", **asked) for trial in range(40)]
    lamed = [log.partition("lamed yes")[2] for log in logs if "lamed yes" in log]
    assert any("cannot walk" in rest for rest in lamed)
    assert not any("closes in" in rest for rest in lamed)
