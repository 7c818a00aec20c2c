"""Results open in plain sentences, claim no more than their figures show, and fit a screen."""

import re

import pytest

import shootout as so
from charts.looking import OUR_NAMES
from shootout.options import OPTIONS, ROLES
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import term

HITS = {"given_hit": True, "exact": True}
MAGNUM = {"weapon": ".44 Magnum", "armour": "none", **HITS}
GRID = {"weapon": "kind:handgun", **HITS}


def opening(result):
    return " ".join(Words(result).opening())


def test_every_output_for_people_opens_with_them():
    result = so.compare(**MAGNUM)
    for text in (repr(result), result.render(), result.render("markdown"), result._repr_html_()):
        assert "One hit from the .44 Magnum" in " ".join(text.split())[:120]
    assert "One hit" not in result.render("csv") + result.render("json")


def test_only_what_matters_is_said():
    asked = {"weapon": "AK-47", "armour": "kevlar", "system": "dkon", "exact": True}
    assert Words(
        so.compare(**asked, stance="snap", cover="half", set="AK-47.dkon.e_factor=9")
    ).asked() == (
        "One attack from the AK-47 on an average person in a kevlar vest, at 10 m, half in cover, "
        "with the AK-47's E-Factor set to 9."
    )


@pytest.mark.parametrize("name", [n for n, o in OPTIONS.items() if o.many and o.form == "value"])
def test_every_option_has_plain_words(name):
    words, spec = Words(so.compare(**MAGNUM)), OPTIONS[name].spec
    values = spec.words or ((False, True) if spec.type is bool else (1,))
    phrases = [words.phrase(name, value) for value in values]
    assert len(set(phrases)) == len(values) and not any(map(OUR_NAMES.search, phrases))
    assert name not in ROLES


@pytest.mark.parametrize(
    ("find", "told"),
    [
        (
            lambda: so.diff(**MAGNUM | {"armour": ["none", "kevlar"]}, system="dkon"),
            "to kevlar vest lowers the chance to drop the target from 72.6% to 43.1%",
        ),
        (
            lambda: so.diff(**MAGNUM, set=".44 Magnum.dkon.close_m=9"),
            "Having the .44 Magnum's close (m) set to 9 makes no difference",
        ),
        (
            lambda: so.solve(
                "armour.leadchrome.av", "down<0.16", weapon=".44", **HITS, between=(0, 9)
            ),
            "is under 16% when the armour's Armour Value is 5 or more (tried up to 9) in Lead",
        ),
        (
            lambda: so.rank(**MAGNUM | {"weapon": ["9mm", ".44"]}),
            "One of the 2 weapons is outclassed by a rival in every game: 9mm Parabellum.",
        ),
        (lambda: so.disagree(**MAGNUM), "The games differ by up to 49 points"),
        (lambda: so.sensitivity(vary="rules", only="mode", **MAGNUM), "by as much as 45 points"),
    ],
)
def test_a_finding_is_stated(find, told):
    said = opening(find())
    assert told in said and not OUR_NAMES.search(said)


def test_side_by_side_has_a_column_for_each_game_at_even_precision():
    result = so.compare(weapon=["AK-47", "club"], armour="none", **HITS)
    table = result.side_by_side("kill")
    assert list(table.shown) == ["weapon", "ASMRB", "Lead & Chrome", "[d-KonstruKtioN]"]
    assert table.shown.map(str.strip).to_numpy().tolist() == [
        ["AK-47", "5.9%", "3.0%", "27.2%"],
        ["club", "0.0%", "0.0%", "no rule"],
    ]
    assert list(table.frame["asmrb"]) == list(result.where(system="asmrb").frame["p_kill"])
    with pytest.raises(so.InputError, match="Did you mean 'kill'"):
        result.side_by_side("kil")


@pytest.mark.parametrize(
    "ask",
    [
        lambda: so.compare(**GRID),
        lambda: so.compare(weapon=["9mm", "AK-47", "club"], trials=100),
        lambda: so.rank(group_by="kind", cost="price", weapon="kind:handgun"),
        lambda: so.disagree(weapon="kind:handgun"),
        lambda: so.sensitivity(vary="rules"),
        so.audit,
        so.rules,
        so.stats,
    ],
)
def test_output_for_people_fits_two_screens_and_says_how_to_get_the_rest(ask):
    answer = ask()
    lines = repr(answer).splitlines()
    assert len(lines) <= 64 and max(map(len, lines)) <= 80
    assert " ".join(" ".join(lines).split()).endswith("For all of it, print its .render().")


def test_the_whole_is_there_for_the_asking():
    result = so.compare(**GRID)
    cut = re.search(r"These are (\d+) of (\d+) rows", " ".join(repr(result).split()))
    assert int(cut[1]) < int(cut[2]) == len(result.frame) / 3
    assert result.render().count("\n") > len(result.frame)


def test_any_event_and_a_diff_of_one_match_up_go_side_by_side():
    after = so.aftermath(system="dkon", care="none", times_s=5, exact=True)
    assert after.side_by_side("dies").frame["dkon"][0] == pytest.approx(
        1 - after.frame["p_survives"][0]
    )
    found = so.diff(**MAGNUM | {"weapon": ["9mm", ".44"]})
    assert list(found.side_by_side("down").frame.iloc[0, 1:]) == list(found.frame["difference"])


def test_a_finding_tells_the_sides_that_it_lists():
    asked = {"study": "duel", "system": "dkon", "trials": 10, "play": "plain", "range_m": [5, 9]}
    said = opening(so.diff(**asked, ally=["2 x thug, Uzi", "elite"], foe="soldier, M14, NIJ II"))
    assert "a duel of 2 x thug (Uzi) and elite, against soldier (M14, NIJ II), with the 9mm" in said


def test_only_a_fighter_with_no_name_of_their_own_has_an_article():
    asked = MAGNUM | {"system": "dkon"}
    named = so.compare(**asked, shooter=so.Fighter(name="Ada"), target=so.Fighter(name="Bram"))
    assert "on Bram with no armour, shot by Ada." in opening(named)
    assert "on the thug with" in opening(so.compare(**asked, target="thug"))


@pytest.mark.parametrize(
    ("figures", "said"),
    [
        ((1, 1, 1), "100%"),
        ((0, 0, 0), "0%"),
        ((0.001, 0.001, 0.001), "under 1%"),
        ((0.982, 1, 1), "over 98%"),
        ((0.9999, 1, 1), "over 99%"),
        ((0, 0, 0.036), "under 4%"),
        ((0.48, 0.5, 0.52), "50%"),
    ],
)
def test_only_exact_odds_are_called_certain(figures, said):
    row = dict(zip(("p_down_lo", "p_down", "p_down_hi"), figures, strict=True))
    assert Quantity("p_down", term("down"), True).spoken(row) == said


def test_one_margin_covers_the_figures_of_the_summary_and_the_table():
    table = so.duel(system="dkon", play="plain", range_m=30, trials=100).brief()
    (margin,) = (each for each in (*table.opening, table.title) if "margin" in each)
    assert "points on chances and ±" in margin and "second" in margin
