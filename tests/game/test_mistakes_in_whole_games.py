"""Mistakes with resources, statuses, weapons and the fight. The line at fault is marked with #!."""

import re
from textwrap import indent

import pandas as pd
import pytest

import shootout as so
from game.playing import assert_told, attack, written

HEAD = """\
from typing import Annotated
from shootout.game import Status, Uses, choose, may, roll
INITIATIVE = "once"

class Weapon:
    damage: int = 1

class Fighter:
    hit_points: int = 10
    traits: set[str] = set()
    rages = Uses(2)

class State:
    lost: int
    raging = Status(rounds=10)

def heal(ally, amount):
    ally.lost -= amount

"""
HITS = attack("foe.lost += weapon.damage\nfoe.down = foe.lost >= foe.hit_points\nreturn True")

IN_A_TURN = [
    ("me.ragin = True", "Did you mean 'raging'"),
    ("me.rage -= 1", "Did you mean 'rages'"),
    ("me.rages -= 1", "none left"),
    ("me.hit_points -= 1", "stats never change"),
    ("me.raging_by = me", "may only read it"),
    ("fight.round = 2", "may only read it"),
    ("fight.attack(me.weapon, fight.foe)", "has the weapon. Write it as attack(foe, weapon"),
    ("fight.attack(fight.foe, 'axe')", "one of me.weapons"),
    ("fight.attack(fight.foe, me.weapon, extra=1)", "unexpected keyword"),
    ("fight.approach(9, fight.foe)", "approach(other, metres"),
    ("me.attack(fight.foe)", "me.fight.attack"),
    ("me.down = me.traits == 'brave'", "in me.traits"),
    ("me.down = 'axe' in me.weapons", "w.name =="),
    ("me.down = me.weapon != 'axe'", "weapon.name"),
    ("me.down = me.name == 'Vex'", "a trait"),
    ("me.traits.add('brave')", "never changes"),
    ("[1].append(2)", "moves += [move]"),
    ("me.down = me.traits & {'brave'}", "any(x in one for x in other)"),
    ("first, *rest = fight.foes", "Take a slice"),
    ("me.lost = fight.round()", "Leave out the brackets"),
    ("me.lost = 1 if fight.adjacent else 0", "Call it"),
    ("me.down = may('rage', me)", "may(who, name"),
    ("choose(me, 'patient', fight.fallen)", "nothing to choose from"),
    ("foe.lost += 1", "me.fight.foe"),
    ("me.lost = roll(d10)", '"d10" in quotes'),
    ("me.lost = SHORT_REST", "from shootout.game import SHORT_REST"),
]
DECLARED = [
    ("rages = Uses(2)", "rages = Status(2)", "belongs in the class State"),
    ("raging = Status(rounds=10)", "raging = Uses(1)", "belongs in the class Fighter"),
    ("rages = Uses(2)", "rages: Uses = 2", "rages = Uses(2, back="),
    ("rages = Uses(2)", "rages = Uses(2, per='day')", "only number, back"),
    ("rages = Uses(2)", "rages = Uses(2, back='long')", "long rest"),
    ("rages = Uses(2)", "rages = Uses(10**7)", "to 1000000"),
    ("raging = Status(rounds=10)", "raging: Status", "raging = Status(rounds="),
    ("raging = Status(rounds=10)", "raging = Status(until='next turn')", "'my next turn'"),
    ("raging = Status(rounds=10)", "raging = Status(ends_with='lots')", "Did you mean 'lost'"),
    ("raging = Status(rounds=10)", "raging = Status(rounds=10**7)", "1,000,000"),
    ("traits: set[str] = set()", "traits: list[int] = [1] * 257", "limit is 256"),
    ("damage: int = 1", "damage: Dice = 'd6'", "from shootout.game import Dice"),
    ("Uses, choose, may, roll", "Use", "Did you mean 'Uses'"),
    ('INITIATIVE = "once"', "INITIATIVE = 'one'", "Did you mean 'once'"),
    ('INITIATIVE = "once"', "ROUNDS = 10**5", "to 10000"),
    ('INITIATIVE = "once"', "HEALTH = 'hp', 'lost'", '"hit_points", "lost"'),
]


def turn(line):
    return f"def turn(me, fight):\n{indent(line, '    ')}\n    fight.attack()"


@pytest.mark.parametrize(("line", "words"), IN_A_TURN)
def test_in_a_turn(tmp_path, line, words):
    path = written(tmp_path, HITS, turn(f"{line} #!"), head=HEAD)
    assert_told(path, words, so.duel, trials=10, play="plain")


@pytest.mark.parametrize(("old", "new", "words"), DECLARED)
def test_in_a_declaration(tmp_path, old, new, words):
    assert_told(written(tmp_path, HITS, head=HEAD.replace(old, f"{new} #!")), words)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (attack("return fight.round > 1 #!"), "Write me.fight."),
        (attack("return at.round > 1 #!"), "me.fight.round"),
        (HITS + "def fill_fighter(sheet, rules): #!\n    sheet.house(rage=1)", "mean rages?"),
        (attack("return me.fight.approach(foe, 3) and at.range_m #!"), "fight.distance"),
    ],
)
def test_in_another_function(tmp_path, rules, words):
    assert_told(written(tmp_path, rules, head=HEAD), words)


def test_a_fault_in_a_helper_names_the_call_too(tmp_path):
    with pytest.raises(so.InputError, match=r"(?s)line 18: .*called from line 26:\s+heal\(3, me\)"):
        so.compare(system=written(tmp_path, HITS, turn("heal(3, me)"), head=HEAD))


def test_a_word_may_be_among_the_options_beside_fighters(tmp_path):
    rules = turn("if choose(me, 'aim', ['wait', fight.foe]) == 'wait':\n    return")
    assert (
        so.compare(system=written(tmp_path, HITS, rules, head=HEAD), exact=True).frame.p_hit[0] == 0
    )


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("def heal(ally):\n    pass", "replaces that of line 17"),
        ("class Armuor:\n    soak: int = 1", "Did you mean Armour?"),
        ("HELTH = 'hit_points', 'lost'", "Did you mean HEALTH?"),
        ("ROUNDS = 3", "points(me)"),
    ],
)
def test_what_would_go_unplayed_gets_a_warning(tmp_path, caplog, more, words):
    so.rules(system=written(tmp_path, more, HITS, head=HEAD))
    assert "mine.py, line 20" in caplog.text
    assert words in caplog.text


def test_a_weapon_that_the_sheet_lacks(tmp_path):
    path = written(tmp_path, HITS, turn("me.lost = len(me.weapons)"), head=HEAD)
    sheet = pd.DataFrame([{"fighter": "Vex", "hit points": 5, "weapons": "halberd"}])
    with pytest.raises(so.InputError, match=r"row 1 \(fighter 'Vex'\): Unknown weapon 'halberd'"):
        so.duel(system=path, catalogue=sheet, shooter="Vex")


@pytest.mark.parametrize(
    ("test", "cells", "told"),
    [
        (
            '"sheild" in me.traits',
            ["brave", "Shield"],
            "'sheild' in traits, but .*row 2 .* 'shield'",
        ),
        ('"hero" in me.traits', ["hero", "quick; heor"], "'hero' in traits, but .*row 2 .* 'heor'"),
        ('"hero" in me.traits or "herro" in me.traits', ["hero"], "'herro' in traits"),
        ('"hero" in me.traits', ["heroic; Pack Tactics", "her majesty"], None),
        ('"cold" in me.traits or "bold" in me.traits', ["cold", "bold"], None),
        ('"aura 1" in me.traits', ["aura 1", "aura 2"], None),
        ('choose(me, "spell", ["bolt", "blast"]) == "blast"', ["beast"], None),
    ],
)
def test_a_trait_that_the_rules_and_the_sheet_spell_differently(
    tmp_path, caplog, test, cells, told
):
    path = written(tmp_path, HITS, turn(f"me.lost = int({test})"), head=HEAD)
    rows = [{"fighter": f"Vex {n}", "hit points": 5, "traits": x} for n, x in enumerate(cells)]
    so.stats(system=path, catalogue=pd.DataFrame(rows))
    if told:
        assert re.search(rf"mine.py, line \d+: this looks for {told}", caplog.text)
    else:
        assert "looks for" not in caplog.text


def test_a_listed_weapon_that_is_only_shipped_is_pointed_out(tmp_path, caplog):
    fighters = pd.DataFrame([{"fighter": "Vex", "hit points": 5, "weapons": "club; sword"}])
    weapons = pd.DataFrame([{"weapon": "club", "damage": 2}])
    so.stats(system=written(tmp_path, HITS, head=HEAD), catalogue=[fighters, weapons])
    assert "row 1 (fighter 'Vex'): 'sword' is in none of your sheets" in caplog.text
    assert "Likewise" not in caplog.text


def test_a_misspelt_header_is_pointed_out(tmp_path, caplog):
    sheet = pd.DataFrame([{"fighter": "Vex", "hit points": 5, "rags": 3}])
    so.stats(system=written(tmp_path, HITS, head=HEAD), catalogue=sheet)
    assert "'rags' (is it mine.rages?)" in caplog.text


def test_too_many_statuses(tmp_path):
    more = "".join(f"\n    s{n} = Status(){' #!' * (n == 498)}" for n in range(600))
    head = HEAD.replace("rounds=10)", f"rounds=10){more}")
    assert_told(written(tmp_path, HITS, head=head), "1,000 fields")


def test_a_learner_cannot_choose_among_fighters_and_other_things(tmp_path):
    line = "me.lost = choose(me, 'patient', [None, *fight.allies]) is me #!"
    path = written(tmp_path, HITS, turn(line), head=HEAD)
    assert_told(path, "cannot be mixed", so.duel, sides="2v1", trials=10, training=10)


def test_a_weapon_that_is_like_no_other_is_met_with_the_users_own(tmp_path):
    sheet = pd.DataFrame({"weapon": ["glaive"], "damage": [3]})
    with pytest.raises(so.InputError, match=r"or try 'glaive'\.$"):
        so.duel(system=written(tmp_path, HITS, head=HEAD), catalogue=sheet, weapon="zweihander")
