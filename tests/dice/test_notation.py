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
        ("12d10>7", 12 @ (d(10) > 7).if_else(1, 0)),
        ("2d6ro<3", 2 @ d(6).reroll([1, 2], depth=1)),
        ("2d6r1", 2 @ d(6).reroll([1], depth="inf")),
        *((text, d(6).highest(4, 3)) for text in ("4d6dl1", "4d6d1", "4d6dl")),
        ("4d10dh1dl1", d(10).middle(4, 2)),
        ("1d20+-5", d(20) - 5),
        *((text, (2 @ d(6) + 1) * 3) for text in ("(2d6+1)*3", "3 x (2d6+1)", "3×(1+2d6)")),
        ("4dF", 4 @ (d(3) - 2)),
        ("2d6!{1}kh1", d(6).explode(depth=1).highest(2, 1)),
        ("8d6//2", 8 @ d(6) // 2),
        ("-3d6/2", -((3 @ d(6) + 1) // 2)),
        ("d6*10+d6", d(6) * 10 + d(6)),
        ("(d20+5)>=15", (d(20) + 5 >= 15).if_else(1, 0)),
        ("min(d4, d6, 2d3)", icepool.lowest(d(4), d(6), 2 @ d(3))),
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
        ("max(d8!,d6!)", icepool.highest(d(8).explode(depth=16), d(6).explode(depth=20))),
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
    [
        *(("3½d6", 12.5), ("4d6kh3", 15869 / 1296), ("d6!", 4.2), ("1000d6", 3500)),
        *(("12d10>7", 3.6), ("2d6ro<3", 25 / 3), ("4d10dh1dl1", 11), ("2d6!{1}kh1", 7217 / 1296)),
        *(("5d10!10>7", 5 * 0.3 / 0.9), ("5d10!!10>11", 5 * 0.09)),
    ],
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
        ("2d6^2", "character 4: cannot read '\\^2'"),
        ("(2d6 + 1", "character 1: this bracket is never closed"),
        ("2d6 + 1)", "character 8: this bracket was never opened"),
        ("d20+5>=15", "character 6: this test follows no dice"),
        ("2d6>=8", "put them in brackets"),
        ("max(2d6)", "needs two things"),
        ("d6r<7", "never stop"),
        ("d6r<6!", "never stop"),
        ("d6r0", "no face of a d6"),
        ("4d6dl4", "cannot drop 4 of 4"),
        ("4d6!kh2>4", "Write '!!'"),
        ("d6/(d3-1)", "divisor can come to 0"),
        ("d10000*d10000", "4,000,000 pairs"),
        ("d6*99999", "100,000 possible totals"),
        ("d6*99999999999", "limit for a number in a product"),
        ("3d6+", "cannot read '\\+'"),
        (" ", "nothing to roll"),
    ],
)
def test_refusals_name_the_cause(expression, words):
    with pytest.raises(so.InputError, match=words):
        so.dice(expression)


@pytest.mark.parametrize(
    ("expression", "read_as", "other"),
    [
        ("8d6/2", "(8d6+1)//2", "'//'"),
        ("d66", "d33*2-d2+1", "d6*10+d6"),
        ("1d6+1d8k1", "d6+d8", "max(1d6,1d8)"),
        ("3d10!>8", "3d10!>=9", "'!10>8'"),
    ],
)
def test_what_has_two_readings_says_how_to_ask_for_the_other(expression, read_as, other):
    assert chances(expression) == pytest.approx(chances(read_as))
    assert other in " ".join(so.dice(expression).notes)
    assert len(so.dice("4d6kh3+1d8").notes) == 1


def test_an_error_points_at_the_place():
    with pytest.raises(so.InputError) as error:
        so.dice("3 1/2d6 + 2d6kh3")
    text, pointer = str(error.value).splitlines()[1:]
    assert text[pointer.index("^") :] == "kh3"


PIECES = [
    *"d0123469+-/!%½. k*(),<=rf{}x",
    "d6",
    "2d4",
    "kh",
    "kl",
    ">=",
    ">",
    "1/2",
    ".5",
    "٣",
    "²",
]
PIECES += ["max(", "ro", "dl", "dh", "!{2}", "//", "3d6", "9999", "İ"]


@settings(derandomize=True, deadline=None, database=None, max_examples=1000)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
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
    """Like dice with any of their marks, as text and as icepool's die."""
    number, sides = draw(st.integers(1, 4)), draw(st.integers(2, 6))
    text, die, face = f"{number}D{sides}", d(sides), draw(st.integers(1, sides - 1))
    if mark := draw(st.sampled_from(["", "", "r", "ro"])):
        text += f"{mark}<={face}"
        die = die.reroll(range(1, face + 1), depth=1 if mark == "ro" else "inf")
    if depth := draw(st.integers(0, 2)):
        text, die = f"{text}!!{sides}{{{depth}}}", die.explode([sides], depth=depth, end=0)
    low = draw(st.integers(0, number - 1))
    high = draw(st.integers(low + 1, number))
    marks = [f"dl{low}dh{number - high}", f"kh{number - low}kl{high - low}"]
    text, kept = text + draw(st.sampled_from(marks)), die.pool(number)[low:high]
    if sign := draw(st.sampled_from(["", "", ">", "<=", "="])):
        passes = {">": face.__lt__, "<=": face.__ge__, "=": face.__eq__}[sign]
        return f"{text}{sign}{face}", kept.sum(lambda shown: int(passes(shown)))
    return text, kept.sum()


JOINS = {
    "{} + {}": lambda a, b: a + b,
    "{}-({})": lambda a, b: a - b,
    "min(9, {})*min({}, 9)": lambda a, b: icepool.lowest(9, a) * icepool.lowest(b, 9),
    "max({},{})": icepool.highest,
    "({})//max(1,{})": lambda a, b: a // icepool.highest(1, b),
    "({})/max(2,{})": lambda a, b: -(-a // icepool.highest(2, b)),
    "({}-({}))>=1": lambda a, b: (a - b >= 1).if_else(1, 0),
}
NUMBERS = st.integers(-9, 9).map(lambda number: (str(number), icepool.Die([number])))
EXPRESSIONS = st.recursive(
    terms() | NUMBERS,
    lambda parts: st.builds(
        lambda form, a, b: (form.format(a[0], b[0]), JOINS[form](a[1], b[1])),
        st.sampled_from(list(JOINS)),
        parts,
        parts,
    ),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(EXPRESSIONS)
def test_any_well_formed_expression_has_icepools_chances(expression):
    text, die = expression
    theirs = {total: chance for total, chance in chances_of(die).items() if chance}
    assert chances(text) == pytest.approx(theirs, rel=1e-9, abs=0)
