"""No verdict rests on unfinished fights, a row that was left out or the end of a search."""

from pathlib import Path

import pytest

import shootout as so
from shootout.results.words import Words

GAMES = Path(__file__).parents[2] / "examples/games"
TUNNELS = {"system": GAMES / "tunnels.py", "catalogue": GAMES / "gear.csv", "progress": False}
TUNNELS |= {"play": "plain"}
BLADES = ["Longsword", "Doom ray"]
WALL = so.Armour(name="Wall", stats={"tunnels": {"soak": 99}})
STUCK = TUNNELS | {"weapon": BLADES, "armour": WALL, "trials": 200}
NO_VERDICT = "There is no verdict, since 100% of the duels in Tunnels were unfinished"


@pytest.fixture(scope="module")
def slow(tmp_path_factory):
    """Tunnels, with 5,000 hit points."""
    game = tmp_path_factory.mktemp("slow") / "slow.py"
    game.write_text(TUNNELS["system"].read_text().replace("= 14", "= 5000"))
    return TUNNELS | {"system": game, "weapon": BLADES, "armour": "none"}


def headline(found):
    return Words(found).headline()


def title(found, **options):
    return found.plot(**options).get_label()


def test_slow_duels_are_played_to_their_end(slow):
    found = so.tournament(**slow, trials=50)
    assert found.frame.set_index("weapon")["win_rate"].to_dict() == {"Doom ray": 1, "Longsword": 0}
    assert headline(found).startswith("The weapon that wins most is Doom ray")
    assert so.reproduce(found, system=slow["system"]).differences == []


def test_a_slow_list_is_not_even_as_it_stands(slow):
    found = so.rebalance(**slow, trials=20, may_change="bonus", span=1)
    assert sorted(found.details["goals"]["before"]) == [0, 1]
    assert "goal is met" not in headline(found)


def test_playing_on_keeps_the_dice_of_duels_that_had_ended():
    quick = TUNNELS | {"armour": "none", "trials": 200}
    assert so.tournament(**quick).frame.equals(so.tournament(**quick, max_seconds=600).frame)


def test_every_analysis_plays_on(slow):
    duels = slow | {"study": "duel", "target_weapon": "Dirk", "trials": 50}
    assert so.rank(**duels).frame.set_index("weapon")["p"].to_dict()["Doom ray"] == 1
    assert so.diff(**duels).frame[["after", "verdict"]].to_numpy().tolist() == [[1, "higher"]]
    # The ray hits on 9 to 20 for 9, and twice that on a 20.
    fights = so.rank(**slow, study="fight", trials=50, exact=False).frame.set_index("weapon")
    assert fights["mean"]["Doom ray"] == pytest.approx(5000 / (13 / 20 * 9), rel=0.02)


@pytest.mark.parametrize("command", [so.tournament, so.rebalance])
def test_a_stalemate_has_no_verdict_in_words_or_on_the_chart(command):
    found = command(**STUCK, **({"may_change": "bonus"} if command is so.rebalance else {}))
    assert Words(found).found()[0] == f"{NO_VERDICT}."
    assert title(found).startswith(NO_VERDICT)
    assert found.notes[0].startswith("Undecided in Tunnels")
    if command is so.rebalance:
        assert found.frame.empty and not found.details["goals"]["met"].any()


def test_a_stalemate_sets_no_prices(tmp_path):
    with pytest.raises(so.InputError, match="100% of the duels were unfinished"):
        so.price(**STUCK, out=tmp_path / "priced.csv")
    assert not [*tmp_path.iterdir()]


def test_a_limit_that_is_given_is_kept_and_named(slow):
    found = so.tournament(**slow, trials=50, max_seconds=600)
    assert headline(found) == NO_VERDICT.replace("Tunnels", "Slow")
    assert "unfinished after 600 s. They count as draws. Raise max_seconds" in found.notes[0]


def test_some_stalemates_are_told_before_the_verdict():
    found = so.tournament(**STUCK | {"armour": ["none", "Hide", "Mail", WALL]})
    first = "With 25% of the duels in Tunnels unfinished, the weapon that wins most is Doom ray"
    assert headline(found).startswith(first) and title(found).startswith(first)


def test_a_diff_of_stalemates_is_not_the_same():
    assert headline(so.diff(**STUCK, study="duel")) == NO_VERDICT


def test_a_plain_duel_leads_with_its_time_outs(slow):
    result = so.duel(**slow | {"weapon": "Dirk"}, trials=50)
    assert title(result).startswith("In Slow, most duels are unfinished")


def test_a_value_does_not_fit_because_its_fights_are_unfinished():
    asked = STUCK | {"weapon": "Dirk", "armour": "Hide", "shooter_armour": WALL}
    found = so.solve("armour.tunnels.soak", "win<0.1", between=(11, 12), study="duel", **asked)
    scan = found.details["scan"].set_index("value")
    assert scan["figure"][12] == 0 and scan["verdict"][12] == "undecided"
    del asked["shooter_armour"]
    found = so.solve("armour.tunnels.soak", "attacks>50", between=(11, 12), study="fight", **asked)
    assert found.details["scan"].set_index("value")["verdict"][12] == "fits"
    assert "unfinished" not in headline(found)


@pytest.mark.parametrize(
    ("goal", "between", "said"),
    [
        ("hit>0.69", (1, 8), "6 or more (tried up to 8)"),
        ("hit>0.69", (1, 6), "6 or more (tried up to 6)"),
        ("hit<0.46", (0, 6), "1 or less (tried down to 0)"),
        ("hit>0.1", (1, 6), "any value tried (1 to 6)"),
    ],
)
def test_the_end_of_a_search_is_not_the_end_of_what_fits(goal, between, said):
    # With a bonus of 6, it hits on 7 to 20.
    asked = TUNNELS | {"weapon": "Dirk", "armour": "none", "target": "Hero"}
    asked["set"] = {"Hero.tunnels.defence": 13}
    found = so.solve("weapon.tunnels.bonus", goal, between=between, **asked)
    assert f"is {said} in Tunnels" in headline(found)
    assert f"is {said} in Tunnels" in title(found)
    assert "A wider between" in found.notes[0]


def test_the_gang_charts_title_says_that_a_larger_gang_may_be_beaten(slow):
    night = {"party": ["average, Longsword"], "fight": [{"foes": ["Goblin, Dirk"]}]}
    asked = TUNNELS | {"system": [TUNNELS["system"], slow["system"]], "trials": 300}
    result = so.encounter(night, gang=[1, 4], **asked)
    assert "usually beats is 1 in Tunnels and 4 or more in Slow" in title(result)


@pytest.mark.parametrize(("of", "stat"), [("shooter", "hit_points"), ("weapon", "bonus")])
def test_the_sensitivity_of_a_night_varies_those_who_are_in_it(of, stat):
    night = {"night": GAMES / "warren.toml", "system": GAMES / "delve.py", "trials": 4000}
    night["play"] = "plain"
    found = so.sensitivity(study="encounter", of=of, only=stat, **night)
    assert found.frame["win_per_point_lo"].item() > 0
    assert {"shooter": "Hero", "weapon": "Longsword"}[of] in found.notes[0]


def test_an_entry_that_is_left_out_is_named_before_the_verdict():
    tiers = {"Dirk": 1, "Club": 1, "Pike": 2}
    entries = [so.Weapon(name=n, kind="melee", extra={"tier": t}) for n, t in tiers.items()]
    asked = TUNNELS | {"catalogue": entries, "armour": "none", "trials": 50}
    assert Words(so.tournament(**asked, group_by="tier")).asked().endswith("Left out: Pike.")
