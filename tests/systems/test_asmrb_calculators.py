"""ASMRB's formulas, past the worked examples that the audit checks."""

from math import nan

import pytest
from pytest import approx

from shootout import InputError
from shootout.systems.asmrb.calculators import (
    ballistics,
    charges,
    concealment,
    encumbrance,
    explosions,
    fragments,
    ignorance,
    lasers,
    materials,
    movement,
    nuclear,
    radiation,
    sights,
    thermal,
    vehicles,
)
from shootout.systems.asmrb.calculators.rounding import round_log


def test_encumbrance():
    assert [encumbrance.skill_penalty(kg, 10) for kg in (0, 3.125, 3.2, 6.25)] == [0, 0, 1, 1]
    assert encumbrance.most_load_kg(20, 2) == encumbrance.most_load_kg(10, 3) == 25


def test_sights():
    assert [sights.aim(3, "battle", n).range_mod for n in range(3)] == [3, 6, 16]


def test_a_laser_dot():
    assert [sights.dot_watts(0.005, years) for years in (3, 30)] == [0.02, 0.5]


def test_only_the_highest_effect_counts_and_a_tie_adds_one():
    found = [ballistics.highest_effect(dcs) for dcs in ([18, 20], [6, 6, 2], [7, 3, 3], [-1, -1])]
    assert found == [20, 7, 7, 0]


def test_damage_ignorance_against_a_transform_and_radiation():
    assert ignorance.effect_needed(13, round_log(ignorance.damage_ignorance(89.6e6))) == 64
    assert [ignorance.radiation_dice(12, 13, share=share) for share in (0.5, 1)] == [18, 25]
    assert ignorance.radiation_dice(0, 13) == 0


def test_armour_from_its_material():
    assert [materials.slope_def(degrees) for degrees in (0, 60)] == approx([0, 3.5])
    assert materials.mass_kg(materials.kg_m2(4500, 0.5, 0.4), 1.3, size="troll") == approx(17.55)
    assert [materials.shaken_stun(body, pd=2) for body in (1, 6)] == [0, 4]


def test_blasts():
    assert [explosions.dc_at(19, 8, place) for place in explosions.FALL_OFF] == [10, 13, 16]
    assert [explosions.dc_at(19, metres, shelter=3) for metres in (0.5, 1, 99)] == [16, 16, 0]
    assert [explosions.spalls(body, 10) for body in (7, 8)] == [False, True]


def test_behind_armour():
    assert [charges.behind_armour_dc(points) for points in (0, 1, 2, 7, 8)] == [0, 3, 4, 5, 6]
    assert charges.behind_armour_dc(4, linear=True) == 12


def test_the_m117s_fragments():
    mps, reach = fragments.velocity_mps(374, 194, 1.3), fragments.effective_range_m(374)
    assert (mps, reach) == approx((1272, 35), abs=0.5)
    assert round_log(ballistics.damage_class(ballistics.joules(3.2, mps))) == 6
    assert fragments.pattern_ocv(fragments.density(194_000 / 3.2, reach)) == approx(3.96, abs=0.01)


def test_major_thornton_and_his_car():
    assert [fragments.ocv_at(-2, 16, metres) for metres in (16, 2, 1, 0)] == [-2, 10, 14, 16]
    assert (fragments.target_ocv(3), fragments.target_ocv(luck=-2)) == (6, 2)
    assert [fragments.groups_struck(21, rolled) for rolled in (13, 21, 22)] == [5, 1, 0]
    assert [fragments.punctures(groups) for groups in (1, 5, 9)] == [(1, 1), (9, 16), (129, 256)]


def test_a_flat_pattern_gains_less_once_it_is_narrower_than_its_target():
    assert [fragments.ocv_at(0, 32, metres, narrow_m=8) for metres in (16, 8, 4)] == [4, 8, 10]


def test_the_davy_crockett():
    core = nuclear.fission(1000)
    assert nuclear.effects_at(core, 500)[:4] == approx((9.06, 12.99, 5.53, 5.87), abs=0.02)
    assert nuclear.effects_at(core, 500, soft_exponential=True).soft < 0
    assert nuclear.effects_at(core, 512, "vacuum")[1:] == tuple(dc - 18 for dc in core[1:])
    assert nuclear.interval_s(1000, placement=1.4) == approx(0.22, abs=0.005)


def test_diving_for_cover():
    assert [nuclear.dive_s(margin) for margin in (0, 1, 2, 4)] == [1, 1, 0.5, 0.25]
    assert [nuclear.dc_avoided(seconds, 4) for seconds in (9, 2.1, 2, 1)] == [0, 0, 1, 2]


def test_radiation():
    assert [radiation.dose_dc(radiation.Rays(6, 6, 0), kg) for kg in (0, 600, 9000)] == [7, 4, 0]
    assert [radiation.reduced_stat(18, loss) for loss in (2, 18, 26)] == [18, 10, 6]
    assert radiation.reduced_stat(30, 4) == 28


def test_burns_and_flash():
    assert [thermal.burn_dc(13, worn, thermal.LIGHT_SKIN) for worn in (11, 13, 20)] == [12, 0, 0]
    assert thermal.flash_def(1 / 4) == 2


def test_the_enterprise():
    band = vehicles.band(body=13, ignorance=19)
    assert (band, vehicles.last_entry(band)) == (10, 46)
    found = [vehicles.damage_at(total, band, "truck").severity for total in (15, 16, 28, 43, 46)]
    assert found == list(vehicles.SEVERITIES)
    struck = ("major", "engine"), ("major", "cargo"), ("minor", "engine"), ("no effect", None)
    assert [vehicles.body_taken(23, 19, vehicles.Damage(*each)) for each in struck] == [4, 2, 2, 2]


def test_a_layout_fills_a_band_of_its_own_size_in_order():
    assert all(vehicles.parts(len(row), name) == row for name, row in vehicles.LAYOUTS.items())


@pytest.mark.parametrize(
    ("function", "given", "message"),
    [
        (movement.full_move, (0,), "spd: 0 is too small. Give a whole number from 1 to 12"),
        (encumbrance.skill_penalty, (-1, 10), "load_kg: -1 is too small"),
        (concealment.size_by_length, ("long",), "length_cm: 'long' is not a number"),
        (sights.aim, (3, "scop", 1), "Did you mean 'scope'"),
        (materials.slope_def, (90,), "degrees"),
        (materials.mail_def, (20, 2, 40), "mesh: 40 is too large.* to 1"),
        (explosions.core_dc, (nan,), "tnt_kg"),
        (explosions.dc_at, (19, 8, "cellar"), "'open' or 'ceiling' or 'corridor'"),
        (charges.jet_dc, (0,), "cm"),
        (fragments.velocity_mps, (1, 2), "no room for explosive"),
        (lasers.beam_at, (10, 10, 0, 5), "damage_range"),
        (nuclear.fission, (-5,), "tons"),
        (radiation.shielding, (None,), "kg_m2"),
        (thermal.flash_penalty, (13, -2), "eye_protection"),
        (vehicles.damage_at, (20, 4, "boat"), "layout: 'boat' is not one of the choices"),
    ],
)
def test_calculators_refuse_what_is_out_of_range(function, given, message):
    with pytest.raises(InputError, match=message):
        function(*given)
