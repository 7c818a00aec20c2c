"""ASMRB's heavy rules against icepool twins, and the kernels against the exact engine."""

import icepool
import pytest
from pytest import approx

import shootout as so
from systems.playing import armour, chances, exact, fighter, per_hit, weapon
from systems.test_against_twins import marginal
from twins import REGIONS
from twins import asmrb_heavy as twin

EVENTS = "harm", "stun", "down", "kill", "fatal"
CAR = "systems", "engine", "crew", "suspension"
AFV = "hull", "systems", "engine", "crew", "fuel", "suspension", "weapons"


def assert_same(result, tolls):
    for event in EVENTS:
        expected = marginal(tolls, lambda toll, event=event: toll.events()[event]).get(True, 0)
        assert result.frame[f"p_{event}"][0] == approx(expected, abs=1e-9), event
    assert chances(result, "body") == approx(marginal(tolls, lambda toll: toll.body))
    assert chances(result, "stun") == approx(marginal(tolls, lambda toll: toll.stun))


def bomb(**stats):
    return weapon("asmrb", kind="explosive", **stats)


@pytest.mark.parametrize(
    ("scene", "dc"),
    [
        ({"range_m": 2}, 7),
        ({"range_m": 4, "confinement": "ceiling"}, 6),
        ({"range_m": 4, "confinement": "corridor", "cover": "half"}, 5),
    ],
)
@pytest.mark.parametrize(
    ("defence", "armour_class", "ignorance"), [(0, 0, 0), (2, 0, 1), (1, 1, 0)]
)
def test_a_blast(scene, dc, defence, armour_class, ignorance):
    worn = armour("asmrb", defence=defence, speed_class=armour_class)
    target = fighter("asmrb", damage_ignorance=ignorance)
    result = exact("asmrb", weapon=bomb(blast_dc=10), armour=worn, target=target, **scene)
    against_slow = defence + 3 * armour_class
    assert_same(
        result, twin.whole_body(dc, against_slow + twin.PD, against_slow * armour_class, ignorance)
    )


@pytest.mark.parametrize(
    ("ocv", "dc", "blast_dc"), [(-4, 1, 0), (-5, 3, 0), (-6, 2, 3), (-20, 6, 2)]
)
def test_fragments_with_a_blast(ocv, dc, blast_dc):
    grenade = bomb(blast_dc=blast_dc + 9, fragment_dc=dc, fragment_range_m=8, fragment_ocv=ocv)
    vest = armour("asmrb", covers=("head",), defence=7, speed_class=0)
    result = exact("asmrb", weapon=grenade, armour=vest, range_m=8)
    groups = twin.fragments(11 + ocv, -1, dc=dc, speed_class=2, defence=7, covers=("head",))
    assert_same(result, twin.together(groups, twin.whole_body(blast_dc, twin.PD)))


@pytest.mark.parametrize("fuse", ["contact", "delay"])
@pytest.mark.parametrize(
    ("dc", "charge", "defence"), [(6, 4, 8), (4, 8, 7), (5, 5, 6), (7, 3, 9), (9, 3, 3)]
)
def test_a_shell(dc, charge, defence, fuse):
    shell = weapon(
        "asmrb", kind="shell", dc=dc, blast_dc=charge, fuse=fuse, piercing=2, speed_class=0
    )
    result = per_hit("asmrb", weapon=shell, armour=armour("asmrb", defence=defence))
    assert_same(result, twin.shell(dc, charge, fuse == "delay", defence, piercing=2))


@pytest.mark.parametrize(("blast", "heat", "rays"), [(0, 0, 4), (2, 3, 2), (0, 4, 3)])
def test_a_nuclear_burst(blast, heat, rays):
    device = weapon("asmrb", kind="nuclear", blast_dc=blast, thermal_dc=heat, medium_dc=rays)
    result = exact("asmrb", weapon=device, range_m=1)
    at_once = twin.together(twin.whole_body(blast, twin.PD), twin.whole_body(heat, twin.ED))
    events = icepool.map(
        lambda toll, dose: tuple(toll.plus(dose[0]).events(*dose[1:]).values()),
        at_once,
        twin.dose(rays),
        star=False,
    )
    for index, event in enumerate(EVENTS):
        expected = marginal(events, lambda each, index=index: each[index]).get(True, 0)
        assert result.frame[f"p_{event}"][0] == approx(expected, abs=1e-9), event


@pytest.mark.parametrize(
    ("layout", "slots", "dc", "stun_mod", "defence"),
    [("car", CAR, 6, -1, 0), ("car", CAR, 3, 5, 0), ("afv", AFV, 9, 4, 3), ("car", CAR, 1, 12, 0)],
)
def test_a_vehicle(layout, slots, dc, stun_mod, defence):
    stats = {"def": defence, "body": 6, "layout": layout, "band": len(slots)}
    vehicle = so.Fighter(name="vehicle", vehicle=True, mass_kg=400, stats={"asmrb": stats})
    gun = weapon("asmrb", dc=dc, stun_mod=stun_mod, speed_class=0)
    result = per_hit("asmrb", weapon=gun, target=vehicle)
    hits = twin.vehicle_hit(dc, stun_mod, defence, 2, slots)
    assert chances(result, "body") == approx(marginal(hits, lambda hit: hit[0]))
    assert chances(result, "vehicle_damage") == approx(marginal(hits, lambda hit: hit[1].severity))
    assert chances(result, "crew_dc") == approx(marginal(hits, lambda hit: hit[1].crew_dc))
    kill = marginal(hits, lambda hit: hit[0] >= 12 or hit[1].ablaze)
    down = marginal(hits, lambda hit: hit[0] >= 6 or hit[1].ablaze or hit[1].stopped)
    found = result.frame.loc[0, ["p_kill", "p_down"]]
    assert list(found) == approx([kill.get(True, 0), down.get(True, 0)])


@pytest.mark.parametrize(("dc", "stun_mod"), [(6, 3), (3, 20)])
def test_rolling_twice_again_and_again_is_simulated_true_to_the_uncapped_table(dc, stun_mod):
    gun = weapon("asmrb", dc=dc, stun_mod=stun_mod, piercing=3)  # leaves the car DEF 1
    options = {"system": "asmrb", "armour": "none", "target": "car", "given_hit": True}
    most = "asmrb.most_table_rolls=16"
    result = so.compare(weapon=gun, trials=100_000, progress=False, rule=most, **options)
    hits = twin.vehicle_hit(dc, stun_mod, 1, 3, CAR)
    stopped = marginal(hits, lambda hit: hit[1].stopped)[True]
    assert result.frame["p_down"][0] == approx(stopped, abs=0.006)
    unhurt_crew = marginal(hits, lambda hit: hit[1].crew_dc)[0]
    assert chances(result, "crew_dc")[0] == approx(unhurt_crew, abs=0.006)


@pytest.mark.parametrize("gun", [".44 Magnum", "club", "CAW"])
@pytest.mark.parametrize("rule", [None, "asmrb.impairment=on", "asmrb.hit_locations=off"])
def test_the_heavy_rules_play_a_bullet_as_the_plain_ones_do(gun, rule):
    def counts(**more):
        worn = armour("asmrb", covers=REGIONS[2:], defence=9, speed_class=1, **more)
        options = {"weapon": gun, "armour": worn, "rule": rule, "range_m": 80}
        result = exact("asmrb", **options, set="CAW.asmrb.groups=3")
        return [chances(result, name) for name in ("outcome", "fatal", "body", "stun", "location")]

    for heavy, plain in zip(counts(detached=False), counts(), strict=True):
        assert heavy == approx(plain)


@pytest.mark.parametrize(
    "scene",
    [
        {"weapon": "grenade", "range_m": 16, "cover": "half"},
        {"weapon": "M229", "range_m": 16},
        {"weapon": "90mm HEAP", "armour": "NIJ IV"},
        {"weapon": "laser", "range_m": 500, "stance": "aimed", "given_hit": True},
        {"weapon": "M388", "range_m": 9000},
        {"weapon": "KPV", "target": "BMP"},
    ],
    ids=lambda scene: scene["weapon"],
)
def test_simulation_agrees_with_the_exact_engine(scene):
    scene = {"armour": "none", **scene}
    solved = exact("asmrb", **scene).frame.iloc[0]
    trials = 100_000
    rolled = so.compare(system="asmrb", trials=trials, progress=False, **scene).frame.iloc[0]
    assert solved["p_harm"] > 0
    for event in ("hit", *EVENTS, "disable"):
        p = min(solved[f"p_{event}"], 1)
        assert rolled[f"p_{event}"] == approx(p, abs=4.5 * (p * (1 - p) / trials) ** 0.5 + 2e-5)
