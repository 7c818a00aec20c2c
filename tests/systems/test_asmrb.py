"""ASMRB's rules, past the worked examples that the audit checks."""

import pytest
from icepool import d

import plainly
import shootout as so
from shootout.audit.bench import Bench, totalling
from shootout.errors import NotCovered
from shootout.systems.asmrb.attack import attack_roll
from shootout.systems.asmrb.calculators import recoil
from systems.playing import fighter, played, stats_of

HEAD, HAND, CHEST, THIGH = map(totalling, (4, 6, 10, 14))


def hero(**stats):
    return fighter("asmrb", **stats)


def needs(table):
    return attack_roll(table.shot, table.me, table.foe)


def test_figured_characteristics_of_the_base_person():
    stats = stats_of("asmrb", target="average")["value"]
    assert list(stats[["pd", "spd", "rec", "stun"]]) == [2, 2, 4, 20]


def test_printed_stats_outrank_the_formula():
    printed = [stats_of("asmrb", weapon=gun)["value"]["range_mod"] for gun in ("M14", "M21")]
    assert printed == [8, 9]


def test_morales_double_fires():
    morales = hero(dex=20, ocv_levels=3)
    scene = {
        "weapon": "Glock 22",
        "shooter": morales,
        "target": morales,
        "range_m": 4,
        "double_fire": True,
    }
    table = Bench("asmrb", in_duel=True, **scene)
    assert (table.shot.ocv, table.shot.dcv, table.pace.volleys) == (9, 7, 2)
    assert table.shot.guarded_dcv[table.shot.guard] == 4
    assert Bench("asmrb", **scene).shot.dcv == 7


def gunner(ocv):
    return hero(str=60, dex=3 * ocv)


@pytest.mark.parametrize("arc_penalty", ["linear", "log"])
def test_souliapon_sweeps_an_arc(arc_penalty):
    scene = {"weapon": "M2 carbine", "burst": 10, "range_m": 6, "arc_m": 8, "target": hero(dex=15)}
    table = Bench("asmrb", shooter=gunner(6), rule={"asmrb.arc_penalty": arc_penalty}, **scene)
    assert [table.hits(*totalling(roll)) for roll in (8, 7, 6, 5, 3)] == [0, 1, 1, 2, 3]


def test_a_burst_hits_no_more_often_than_it_fires():
    assert Bench("asmrb", weapon="Uzi", burst=3, shooter=gunner(20)).hits(1, 1, 1) == 3


def test_suppression_lasts_until_the_next_phase_or_the_magazine_is_empty():
    volleys = [
        Bench("asmrb", weapon=gun, burst=10, suppress=True).pace.volleys for gun in ("M60", "Uzi")
    ]
    assert volleys == [6, 3]


@pytest.mark.parametrize(
    ("gate", "groups", "stun_mod", "ocv"),
    [
        ((1, 18), 4, 2, 0),
        ((19, 36), 3, 1, 0),
        ((37, 54), 2, 0, 0),
        ((55, 72), 2, 0, -1),
        ((73, 108), 1, -1, -2),
    ],
)
def test_caw_range_gates(gate, groups, stun_mod, ocv):
    for hexes in gate:
        shot = Bench("asmrb", weapon="CAW", range_m=2 * hexes, set="CAW.asmrb.range_mod=200").shot
        assert (shot.groups, shot.stun_mod, shot.ocv - 4) == (groups, stun_mod, ocv)
        assert shot.one_location == (groups == 4)


def test_tracers_set_a_burst():
    scene = {"weapon": "Stoner", "burst": 10, "range_m": 300, "stance": "braced"}
    traced = needs(Bench("asmrb", tracers=True, **scene))
    assert traced == needs(Bench("asmrb", **{**scene, "stance": "aimed"}))
    assert traced > needs(Bench("asmrb", **scene))


def test_bursts_raise_the_str_minimum_and_only_recoil_hurts():
    assert [recoil.recoil_minimum(1, 0, n) for n in (3, 5, 10, 20, 40)] == [5, 5, 10, 15, 20]
    assert recoil.shortfall(18, 36, 23) == (-8, 2 * 4)
    assert recoil.shortfall(10, 0, 16) == (-4, 0)


def test_shot_runs_out():
    with pytest.raises(NotCovered, match="Damage Range"):
        Bench("asmrb", weapon="CAW", range_m=218)


@pytest.mark.parametrize(
    ("gun", "stance", "least", "printed"), [("Bulldog", "snap", 13, 14), ("M-87", "braced", 11, 12)]
)
def test_madame_hong_is_too_weak(gun, stance, least, printed):
    def felt(strength):
        scene = {"weapon": gun, "stance": stance, "shooter": hero(str=strength)}
        shot = Bench("asmrb", in_duel=True, rule="asmrb.regains_control=no", **scene).shot
        return shot.lingering_recoil, shot.recoil_half_dice

    assert felt(10) == (-2, 1)
    assert min(strength for strength in range(10, 16) if felt(strength) == (0, 0)) == least
    assert felt(printed - 1) == (0, 0)  # the printed minimum would hurt this shooter


def test_recoil_damage_meets_pd_alone():
    hong = hero(pd=1)
    table = Bench("asmrb", in_duel=True, weapon="Bulldog", armour="vest", shooter=hong, target=hong)
    table.call("recoil", (table.foe, table.shot), (6,))
    assert (table.foe.stun_lost, table.foe.body_lost) == (2, 0)


@pytest.mark.parametrize(("mps", "dcv"), [(180, 13), (10, 4), (2, 3)])
def test_velocity_sets_a_least_dcv(mps, dcv):
    assert Bench("asmrb", target_speed_mps=mps).shot.dcv == dcv


def test_thirty_seconds_to_a_moving_target_costs_5_ocv():
    mortar = so.Weapon(
        name="mortar", calibre_mm=81, mass_g=4000, velocity_mps=2000 / 30, max_range_m=3000
    )
    still, moving = (
        Bench("asmrb", weapon=mortar, range_m=2000, target_speed_mps=mps).shot for mps in (0, 10)
    )
    assert still.ocv - moving.ocv == 5


def test_levels_on_dcv_are_limited_except_against_speed_class_0():
    target = hero(dex=15, dcv_levels=4)
    dcvs = [Bench("asmrb", weapon=gun, target=target).shot.dcv for gun in ("9mm", "bow", "sword")]
    assert dcvs == [5 + 2, 5 + 4, 5 + 4]


@pytest.mark.parametrize(("ruling", "dcv"), [("half", 4), ("zero", 0), ("full", 7)])
def test_bracing_costs_dcv_in_a_duel_once_a_fighter_has_braced(ruling, dcv):
    scene = {"stance": "braced", "target": hero(dex=20), "rule": {"asmrb.braced_dcv": ruling}}
    shot = Bench("asmrb", in_duel=True, **scene).shot
    assert (shot.dcv, shot.guarded_dcv[shot.guard]) == (7, dcv)


def test_a_braced_duel_opens_against_full_dcv_and_goes_on_against_half():
    """Every hit ends it. Both have a CV of 7, and the shooter's DEX gives them the first shot."""
    cannon = so.Weapon(name="cannon", capacity=1000, stats={"asmrb": {"dc": 24}})
    first, second = (so.Fighter(name=f"DEX {n}", stats={"asmrb": {"dex": n}}) for n in (21, 20))
    scene = {"weapon": cannon, "shooter": first, "target": second, "armour": "none"}
    scene |= {"stance": "braced", "range_m": 40, "location": "head"}
    ocv = Bench("asmrb", **scene).shot.ocv
    opening, later = (float((3 @ d(6)).probability("<=", 11 + ocv - dcv)) for dcv in (7, 4))
    assert 0.05 < opening < later < 0.95
    wins = opening + (1 - opening) * (1 - later) / (2 - later)
    found = plainly.duel(system="asmrb", **scene, exact=True).frame["p_win"].item()
    assert found == pytest.approx(wins, abs=1e-6)


@pytest.mark.parametrize(("speed", "full_move"), [(2, 6), (3, 4), (4, 3)])
def test_a_melee_fighter_closes_by_full_moves(speed, full_move):
    scene = {"weapon": "sword", "shooter": hero(spd=speed), "range_m": 2 * (1 + 10 * full_move)}
    assert Bench("asmrb", in_duel=True, **scene).pace.approach == 10


def test_cherry_is_saved_by_the_second_paramedic():
    table = Bench("asmrb")
    cherry = table.foe

    def paramedic(care, best_roll, field):
        """The roll fails at one more than `best_roll`, and succeeds at it."""
        before = dict(vars(cherry))
        table.then("treat", *totalling(best_roll + 1), care=care)
        failed = getattr(cherry, field)
        vars(cherry).update(before)
        table.then("treat", *totalling(best_roll), care=care)
        assert getattr(cherry, field) != failed

    def five_minutes(care):
        for _ in range(24):
            table.then("bleed")
            table.then("treat", care=care)
        table.then("bleed")

    table.wound(*CHEST, 6, 6)
    assert (cherry.body_lost, cherry.bleeding) == (12, True)
    paramedic("first aid", 8 - 1, "controlled_for")
    five_minutes("first aid")
    assert cherry.body_lost == 12
    table.then("treat", *totalling(7), care="first aid")  # 8-, less 2 for having no kit
    table.then("bleed")
    table.then("bleed")
    assert cherry.body_lost == 14
    paramedic("medic", 14 - 2, "controlled_for")
    five_minutes("medic")
    paramedic("medic", 14, "bleeding")
    assert (cherry.bleeding, cherry.dead) == (False, False)


def test_controlled_bleeding_resumes_if_nobody_stabilises_it():
    table = Bench("asmrb")
    table.wound(*CHEST, 6, 6)
    table.then("treat", *totalling(3), care="medic")
    for _ in range(25):
        table.then("bleed")
    assert table.foe.body_lost == 12
    table.then("bleed")
    assert table.foe.body_lost == 13


def test_the_stunned_lose_one_phase():
    table = Bench("asmrb")
    table.wound(*CHEST, 1, 2)
    assert [table.then("ready"), table.then("ready")] == [False, True]


@pytest.mark.parametrize(("stun", "turns"), [(-20, 1), (-21, 5), (-30, 5), (-31, 50)])
def test_deeper_unconsciousness_recovers_less_often(stun, turns):
    table = Bench("asmrb")
    table.foe.stun_lost, table.foe.down = 20 - stun, True
    for _ in range(turns):
        table.then("when_down")
        assert table.foe.stun_lost == 20 - stun
        table.then("end_of_round")
    assert table.foe.stun_lost == 20 - stun - 4


@pytest.mark.parametrize(("impairment", "gain"), [(False, 0), (True, 2)])
def test_an_impaired_leg_lowers_dcv_only_when_switched_on(impairment, gain):
    table = Bench("asmrb", target=hero(con=30, stun=50), rule={"asmrb.impairment": impairment})
    before = needs(table)
    table.wound(*THIGH, 3, 3)
    assert needs(table) - before == gain


def test_half_points_of_body():
    rulings = [{"asmrb.half_body": way} for way in ("down", "up")]
    assert [played("asmrb", *HAND, 3, 4, rule=rule)["body"] for rule in rulings] == [3, 4]
