"""Dice expressions against icepool, which works in whole numbers by another method."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from icepool import d

import shootout as so

HALF_D6 = (d(6) + 1) // 2


def chances(expression: str) -> dict[int, float]:
    frame = so.dice(expression).frame
    return dict(zip(frame["value"], frame["p"], strict=True))


def chances_of(die: icepool.Die) -> dict[int, float]:
    return {total: float(Fraction(ways, die.denominator())) for total, ways in die.items()}


def mean(expression: str) -> float:
    return so.dice(expression).provenance["mean"]


@pytest.mark.parametrize(
    ("expression", "die"),
    [
        *((text, 3 @ d(6) + HALF_D6) for text in ("3½d6", "3.5d6", "3 1/2d6", "3d6+1d3")),
        *((text, d(3)) for text in ("1/2d6", "1d6/2", "½d6", "0.5d6")),
        *((text, d(100)) for text in ("d%", "D100")),
        *((text, d(6) - d(4)) for text in ("1d6-1d4", "-d4 + d6", "d6 \N{MINUS SIGN} d4")),
        ("2d6-1/2d6", 2 @ d(6) - HALF_D6),
        ("-1½d6", -d(6) - HALF_D6),
        ("3d6/4", (3 @ d(6) + 3) // 4),
        ("2d10 + 3 - 30", 2 @ d(10) - 27),
        ("7", icepool.Die([7])),
        ("0d6+2", icepool.Die([2])),
        ("5d1", icepool.Die([5])),
        ("4d6kh3", d(6).highest(4, 3)),
        ("4d6k3", d(6).highest(4, 3)),
        ("2d20kh", d(20).highest(2, 1)),
        ("2d20kl1", d(20).lowest(2, 1)),
        ("7d8kl4", d(8).lowest(7, 4)),
        ("3d6kl3", 3 @ d(6)),
        ("30d6kh12", d(6).highest(30, 12)),
        ("10-4d6kh3/2", 10 - (d(6).highest(4, 3) + 1) // 2),
        ("60d6", 60 @ d(6)),
    ],
)
def test_every_total_has_icepools_chance(expression, die):
    assert chances(expression) == pytest.approx(chances_of(die), rel=1e-10, abs=0)


@pytest.mark.parametrize(
    ("expression", "die"),
    [
        ("d6!", d(6).explode(depth=20)),
        ("2d10!>=9", 2 @ d(10).explode([9, 10], depth=20)),
        ("d10!>8", d(10).explode([9, 10], depth=20)),
        ("3d6!kh2", d(6).explode(depth=20).highest(3, 2)),
        ("3d6!kl2", d(6).explode(depth=20).lowest(3, 2)),
        ("d6!-d4!", d(6).explode(depth=20) - d(4).explode(depth=25)),
    ],
)
def test_explosions_differ_from_icepools_by_no_more_than_was_cut_off(expression, die):
    ours, theirs = chances(expression), chances_of(die)
    cut_off = so.dice(expression).provenance["cut_off"]
    assert 0 < cut_off < 1e-11
    assert 1 - sum(ours.values()) == pytest.approx(cut_off, abs=1e-14)
    assert max(abs(ours.get(total, 0) - theirs.get(total, 0)) for total in ours | theirs) <= cut_off


@pytest.mark.parametrize(
    ("expression", "expected"),
    [("3½d6", 12.5), ("4d6kh3", 15869 / 1296), ("d6!", 4.2), ("1000d6", 3500)],
)
def test_means(expression, expected):
    assert mean(expression) == pytest.approx(expected, rel=1e-10)


def test_the_highest_of_a_thousand_dice():
    expected = {face: (face / 100) ** 1000 - ((face - 1) / 100) ** 1000 for face in range(90, 101)}
    found = chances("1000d100kh1")
    assert {face: found[face] for face in expected} == pytest.approx(expected, rel=1e-9, abs=0)


def test_an_exploding_die_never_totals_six_and_says_what_was_cut_off():
    assert sorted(chances("d6!"))[:7] == [1, 2, 3, 4, 5, 7, 8]
    assert "cut off" in so.dice("d6!").render()
    assert "cut off" not in so.dice("d6").render()


def test_a_difference_is_negative_a_quarter_of_the_time():
    row = so.dice("1d6-1d4").frame.set_index("value").loc[-1]
    assert (row["at_most"], row["at_least"]) == pytest.approx((1 / 4, 21 / 24))


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("d1!", "never stop"),
        ("1d6!>=1", "never stop"),
        ("1d6!>0", "never stop"),
        ("d6!>6", "no face of a d6 reaches 7"),
        ("9999999d999999999", "limit is 1,000 dice, of 1 to 10,000 sides"),
        ("600d6+401d6", "limit is 1,000 dice"),
        ("d0", "1 to 10,000 sides"),
        ("1000d101", "100,000 possible totals"),
        ("d10000!>=2", "100,000 possible totals"),
        ("1000d6kh500", "Keep fewer"),
        ("d6+1000001", "1,000,000"),
        ("1+" * 100 + "1", "200 characters"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("2d6kl0", "cannot keep 0 of 2"),
        ("d6/0", "cannot divide by 0"),
        ("2½d6!", "half die"),
        ("3d6 2", "side by side"),
        ("2d6*2", "cannot read"),
        ("3d6+", "cannot read '\\+'"),
        (" ", "nothing to roll"),
    ],
)
def test_refusals_name_the_cause(expression, words):
    with pytest.raises(so.InputError, match=words):
        so.dice(expression)


PIECES = [*"d0123469+-/!%½. k", "d6", "2d4", "kh", "kl", ">=", ">", "1/2", ".5", "٣", "²"]


@settings(derandomize=True, deadline=None, database=None, max_examples=250)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
@example("0d6!")
@example("0½d1")
@example("d6/1000000")
def test_any_text_gives_a_distribution_or_an_input_error(text):
    try:
        table = so.dice(text)
    except so.InputError:
        return
    assert table.frame["p"].sum() + table.provenance["cut_off"] == pytest.approx(1, abs=1e-9)


@st.composite
def terms(draw):
    """One signed term, as text and as icepool's die."""
    number, sides, divisor = (draw(st.integers(1, most)) for most in (4, 8, 3))
    keep, which = draw(st.integers(1, number)), draw(st.sampled_from(["", "kh", "kl"]))
    pool = {"": number @ d(sides), "kh": d(sides).highest(number, keep)}
    die = (pool.get(which, d(sides).lowest(number, keep)) + divisor - 1) // divisor
    text = f"{number}d{sides}{which}{keep if which else ''}{f'/{divisor}' * (divisor > 1)}"
    return (f" + {text}", die) if draw(st.booleans()) else (f"-{text.upper()}", -die)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(terms(), min_size=1, max_size=3), st.integers(-20, 20))
def test_any_well_formed_expression_has_icepools_chances(parts, constant):
    expression = "".join(text for text, _ in parts) + f"{constant:+}"
    die = sum((die for _, die in parts), constant)
    assert chances(expression) == pytest.approx(chances_of(die), rel=1e-9, abs=0)
