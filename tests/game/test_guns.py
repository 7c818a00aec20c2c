"""A game that works out its stats, or has switches, Rolls, `prepare`, `hits` and `wound`."""

from collections import Counter
from pathlib import Path

import pytest
from icepool import d

import d20
import shootout as so
from game.playing import assert_told, attack, exact, written
from shootout.game import define

AXE = so.Weapon(name="great axe", stats={"d20": {"die": 12}})
OGRE = so.Fighter(name="ogre", stats={"d20": {"hit_points": 11}})
CELL = {"system": d20.SYSTEM, "weapon": AXE, "armour": "kevlar vest", "target": OGRE}


def model(rounds):
    """Icepool's hits and damage. The vest makes armour class 11."""
    hits = d(20).map(lambda face: sum(face >= needed for needed in (11, 16, 21)[:rounds]))
    return hits, hits @ d(12)


@pytest.mark.parametrize("rounds", [1, 3])
def test_exact_results_are_icepools(rounds):
    hits, damage = model(rounds)
    result = so.compare(**CELL, burst=rounds, exact=True)
    row, found = result.frame.iloc[0], result.distribution("hits")
    expected = [damage.probability(">=", least) for least in (1, 11, 21)]
    assert list(row[["p_hit", "p_down", "p_kill"]]) == pytest.approx(expected, abs=1e-14)
    assert list(found["value"]) == list(hits.outcomes())
    assert list(found["p"]) == pytest.approx(hits.probabilities(), abs=1e-14)


@pytest.mark.parametrize("rounds", [1, 3])
def test_simulation_finds_them(rounds):
    down = float(model(rounds)[1].probability(">=", 11))
    found = so.compare(**CELL, burst=rounds, trials=10**6).frame["p_down"].item()
    assert found == pytest.approx(down, abs=4 * (down * (1 - down) / 10**6) ** 0.5)


def test_explain_replays_the_trials_that_were_counted():
    replays = [so.explain(**CELL, burst=3, seed=5, trial=trial) for trial in range(30)]
    counted = so.compare(**CELL, burst=3, seed=5, trials=30).outcomes
    outcomes = Counter(replay.results["d20"]["outcome"] for replay in replays)
    assert outcomes == dict(zip(counted["label"], counted["count"], strict=True))


def test_explain_tells_typed_dice_in_the_rules_own_words():
    replay = so.explain(**CELL, burst=3, dice="16 7 4")
    assert replay.results["d20"] == {
        "outcome": "down",
        "disable": "yes",
        "fatal": "no",
        "hits": 2,
        "lost": 11,
    }
    for words in ("ROLL attack, 1d20: 16", "ROLL damage, 1d12: 4", "Down at 0 hit points"):
        assert words in repr(replay)


def test_what_it_has_no_rule_for_is_not_covered():
    assert "no rule for cover" in so.compare(**CELL, cover="half").frame["not_covered"].item()


SOURCE = Path(d20.__file__).read_text("utf-8").partition("SYSTEM =")[0]
MARGIN = "margin = roll(ATTACK) - at.armour_class"
MEASURE = """
from shootout.game import Measure
MEASURES = [Measure("half", 10)]
def measure(foe): #!
    return """


def edited(folder, old, new):
    assert old in SOURCE
    return written(folder, head=SOURCE.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("sheet.house(die=8)", "sheet.house(die=8 // 0) #!", "ZeroDivisionError"),
        ("sheet.house(die=8)", "sheet.house(die=sheet.entry.mass) #!", "mass"),
        ('Pool(1, matchup.weapon["die"])))', "Pool(1, 0))) #!", "past the limit"),
        (MARGIN, "margin = at.armor #!", "armour_class"),
        (MARGIN, "margin = roll(ATTACK, times=2) #!", "most_times"),
        (MARGIN, "margin = (0, 1)[roll(ATTACK)] #!", "no entry"),
        (MARGIN, "return 0.5 #!", "whole number"),
        ('"attack", "d20")', '"attack", "d20+2") #!', "Add any bonus in the rule"),
        ("foe.harmed = True", "wound.earlier = 0 #!", "may only read it"),
        ("def hits(me, foe, at):", "def hits(me, foe, at): #!\n    return 10**6", "10,000 times"),
        ("def hits(", f"{MEASURE}[1, 2]\ndef hits(", "for each of MEASURES"),
        ("def hits(", f"{MEASURE}[2**32]\ndef hits(", "nine digits"),
        ("base_class: int = book(", "base_class = book( #!\n", "has no type"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, old, new, words):
    assert_told(edited(tmp_path, old, new), words, weapon="9mm", trials=100)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("Shot(10.5, 1, 'd6')", "Shot.armour_class is 10.5"),
        ("Shot(10, 1, 6)", "Shot.damage is 6"),
        ("Shot(10**30, 1, 'd6')", "does not fit"),
        ("(10, 1, 'd6')", "in a NamedTuple"),
        ("Prepared(Shot(10, 1, 'd6'), Pace(volleys=-1))", "Pace.volleys must be at least 1"),
    ],
)
def test_what_prepare_gives_must_fit_its_types(tmp_path, given, words):
    head = "def prepare(matchup, rules):"
    assert_told(edited(tmp_path, head, f"{head} #!\n    return {given}"), words, weapon="9mm")


def test_prepare_may_give_a_bare_record_with_dice_as_text(tmp_path):
    path = edited(tmp_path, "Prepared(shot, Pace(rounds=shot.rounds))", "Shot(11, 1, '2d4')")
    assert exact(so.compare, path, weapon="9mm").p_down == pytest.approx(1 / 2 * 6 / 16)


PLAIN = """
    from shootout.game import Roll, ruling

    ROLLS = {"hit": Roll("hit", "d20")}

    class Rules:
        need: int = 11
        ties: str = ruling("hit", "Who wins a tie.", "miss")

    def fill_weapon(sheet, rules):
        if sheet.entry.calibre_mm:
            sheet.formula("bonus", sheet.entry.calibre_mm / 3)
"""
TIES = attack('return roll(ROLLS["hit"]) + weapon.bonus - (at.ties == "miss") >= at.need')


@pytest.mark.parametrize(
    ("options", "faces"),
    [
        ({}, 12),
        ({"weapon": "9mm"}, 13),
        ({"rule": "mine.need=16"}, 7),
        ({"rule": "mine.ties=miss"}, 11),
    ],
)
def test_a_plain_game_may_have_switches_rolls_and_formulas(tmp_path, options, faces):
    path = written(tmp_path, PLAIN, TIES)
    assert exact(so.compare, path, **options).p_hit == pytest.approx(faces / 20)


def test_house_rules_change_a_games_dice_and_tables(tmp_path):
    table = 'reach: tuple = by_number(Spec("Added to armour class"), 500, (0, 0), (50, 5))'
    source = SOURCE.replace("class Rules:", f"class Rules:\n    {table}")
    source = source.replace("book,", "Spec, book, by_number, spread,")
    far = "spread(rules.reach, 501)[int(matchup.scene.range_m)] + rules.base_class"
    game = so.variant(written(tmp_path, head=source.replace("rules.base_class", far)), "same")
    assert exact(so.compare, game, weapon="9mm", range_m=60).p_hit == pytest.approx(6 / 20)
    changed = so.variant(game, "bell", dice={"attack": "3d6"}, tables={"reach": {"0+": 1}})
    assert exact(so.compare, changed, weapon="9mm", range_m=60).p_hit == pytest.approx(1 / 2)


def test_a_notebooks_game_follows_an_edit_to_a_roll(run_cell):
    first = define("twenty", run_cell(SOURCE))
    second = define("twenty", run_cell('ATTACK = Roll("attack", "d12")'))
    found = [exact(so.compare, each, weapon="9mm").p_hit for each in (first, second)]
    assert found == pytest.approx([11 / 20, 3 / 12])
    assert first.origin.digest != second.origin.digest


def test_a_fraction_is_not_cut_to_fit_a_whole_stat(tmp_path):
    with pytest.raises(so.InputError, match="die is a whole number, but for 9mm"):
        so.compare(system=edited(tmp_path, "die=8", "die=8.5"), weapon="9mm")
