"""Each study's opening summary: the finding, how sure it is, and how the fighters played."""

import re
from pathlib import Path

import pytest

import shootout as so
from shootout.results.words import Words

GAMES = Path(__file__).parents[2] / "examples" / "games"
MAGNUM = {"weapon": ".44 Magnum", "armour": "none", "given_hit": True, "exact": True}
PLAIN = {"play": "plain", "trials": 400, "system": "dkon"}
NIGHT = {"party": ["2 x average, 9mm"], "fight": [{"foes": ["2 x thug, 9mm"]}]}
D = "[d-KonstruKtioN]"


def found(result):
    return Words(result).found()


def percent(result, column, row=0):
    return f"{result.frame[column][row]:.0%}"


def edited(result, **columns):
    return type(result)(result.cells.assign(**columns), result.counts, result.provenance)


def test_one_match_up_is_told_whole_and_another_measures_winner_too():
    asked, figures, rivals, _, sure = Words(so.compare(**MAGNUM)).opening()
    assert asked == "One hit from the .44 Magnum on an average person with no armour."
    assert figures == (
        f"The chance to drop the target is 74% in ASMRB, 25% in Lead & Chrome and 73% in {D}."
    )
    assert rivals == f"But {D} leads on outright kills, and Lead & Chrome on deaths if untreated."
    assert sure == "The odds are exact."


def test_a_game_that_leads_twice_is_named_once():
    said = found(so.compare(**MAGNUM | {"weapon": ".50 BMG"}, location="head"))
    assert said[1].endswith(" leads on outright kills and on deaths if untreated.")


def test_no_winner_is_named_within_noise_and_the_margin_is_the_widest():
    rolled = so.compare(**MAGNUM | {"exact": False}, trials=1000)
    _, rivals, *_, sure = found(rolled)
    assert not rivals.startswith("But")  # which would say that a game led on drops
    widest = 100 * (rolled.frame["p_down"] - rolled.frame["p_down_lo"]).max()
    assert (
        widest <= float(re.fullmatch(r"The margin of error is ±(\d) points.", sure)[1]) < widest + 1
    )


def test_no_winner_is_named_that_a_row_contradicts():
    guns = ["5.56x45mm NATO", ".22", "9mm"]
    said = found(so.compare(**MAGNUM | {"weapon": guns}))
    assert said[0] == f"{D} gives the highest chance to drop the target."
    assert "No weapon here does better than the 5.56x45mm NATO, in any game." in said
    said = found(so.compare(**MAGNUM | {"weapon": [*guns, ".44"]}))
    assert said[0].startswith("The chance to drop the target runs from")


def test_one_games_ends_are_named_and_a_tie_is_no_winner():
    guns = [".22", "9mm", ".38 Special", ".50 BMG"]
    first = found(so.compare(**MAGNUM | {"weapon": guns}, system="dkon"))[0]
    assert re.search(r"from \d+% \([^()]+, among others\) to [^()]+ \(\.50 BMG\)\.$", first)


def test_a_rare_chance_is_put_in_words():
    far = so.compare(weapon="9mm", armour="none", system="leadchrome", range_m=[5, 50], exact=True)
    assert found(far)[0].endswith(f"{percent(far, 'p_down')} (at 5 m) and under 1% (at 50 m).")


@pytest.mark.parametrize("study", [so.compare, so.fight, so.duel, so.aftermath])
def test_what_is_not_covered_claims_no_figure_and_no_margin(study):
    assert found(study(**PLAIN, weapon="club")) == [f"{D} has no rules or stats for this."]


def test_a_fight_tells_its_length_and_where_it_has_no_end():
    asked = {"weapon": "9mm", "location": "torso", **PLAIN}
    fights = so.fight(**asked, armour=["none", "NIJ IV"])
    attacks, seconds = fights.frame.loc[0, ["median_attacks", "median_seconds"]]
    assert found(fights.where(armour="none"))[:2] == [
        f"In {D}, a typical fight to drop the target takes {attacks:g} attacks.",
        f"That is {seconds:g} seconds.",
    ]
    assert f"Most fights fail to drop the target at all in {D} (NIJ IV)." in found(fights)


@pytest.fixture(scope="module")
def duel():
    return so.duel(weapon="Uzi", target_weapon="9mm", **PLAIN)


def test_a_duel_names_both_guns(duel):
    assert Words(duel).headline() == (
        f"In {D}, the Uzi wins {percent(duel, 'p_win')} of duels against the 9mm Parabellum"
    )


def test_duels_that_time_out_are_told_first():
    stalled = so.duel(armour="NIJ IV", location="torso", max_seconds=9, **PLAIN)
    assert "most duels are unfinished" in Words(stalled).headline()


def test_an_aftermath_tells_what_care_does():
    after = so.aftermath(system="asmrb", exact=True)
    assert found(after)[:2] == [
        f"In ASMRB, an untreated target survives {percent(after, 'p_survives')} of the time.",
        f"With a medic, that is {percent(after, 'p_survives', 2)}.",
    ]


@pytest.mark.parametrize(
    ("played", "gain", "said"),
    [
        ("solved", 0.0, "Good play was solved."),
        ("learned", 0.015, "Good play was learned."),
        (
            "learned",
            0.023,
            "Good play was learned. A rival trained against it still gains up to 2.3 points.",
        ),
    ],
)
def test_the_source_and_the_full_table_say_how_fighters_played(duel, played, gain, said):
    assert "Play was plain." in duel.brief().source
    other = edited(duel, played=played, rival_gain=gain)
    assert f"{said} Uses" in other.brief().source and said in other.table().notes


def test_an_encounter_is_also_played_against_plain_foes(tmp_path):
    asked = {"system": "dkon", "trials": 500, "training": 500}
    night = so.encounter(NIGHT, **asked)
    plain = so.encounter(NIGHT, **asked | {"trials": 100}, foe_play="plain")
    assert night.frame["trials_plain_foes"][0] == 100 and "p_win_plain_foes" not in plain.frame
    for name in ("p_win{}", "p_win{}_lo", "p_any_death{}", "p_wipe{}_hi"):
        assert night.frame[name.format("_plain_foes")][0] == plain.frame[name.format("")][0]
    wins, _, against_plain, *_ = found(night)
    assert wins == f"In {D}, the party wins {percent(night, 'p_win')} of nights."
    assert f"no tactics, the party wins {percent(plain, 'p_win')} of nights" in against_plain

    night.save(file := tmp_path / "night.json")
    assert found(so.load(file)) == found(night) and so.reproduce(file)
    edited(night, p_win_plain_foes=0.123).save(file)
    assert not so.reproduce(file)


def test_but_not_where_they_are_plain_or_have_nothing_to_choose():
    assert "p_win_plain_foes" not in so.encounter(NIGHT, **PLAIN).frame
    alone = {"party": ["average"], "fight": [{"foes": ["average"]}]}
    lone = so.encounter(alone, system=GAMES / "tunnels.py", trials=50, training=0)
    assert "p_win_plain_foes" not in lone.frame


def test_games_with_equal_figures_share_them():
    sure = so.compare(**MAGNUM)
    assert Words(sure).found("hit")[0] == "The chance to hit is 100% in every game."
    assert Words(sure).found("harm")[0] == (
        f"The chance to wound is 100% in ASMRB and {D}, and 97% in Lead & Chrome."
    )


def test_a_game_files_defaults_are_not_named_as_a_weapon_or_a_person():
    tunnels = {"system": GAMES / "tunnels.py", "trials": 100}
    assert Words(so.fight(**tunnels)).asked() == "Attacks on an ordinary fighter."
    assert Words(so.duel(**tunnels)).asked() == "A duel between ordinary fighters."
