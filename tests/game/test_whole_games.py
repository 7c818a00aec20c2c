"""Resources, statuses, acting out of turn, place and endings, each in a game with no luck."""

import re

import numpy as np
import pandas as pd
import pytest

import shootout as so
from game.playing import written
from shootout.runtime.plain import play_plainly
from shootout.runtime.playing import Simulator
from shootout.studies.question import ask

HEAD = """\
from shootout.game import SHORT_REST, Dice, Status, Uses, choose, may, roll

class Weapon:
    damage: int = 1

class Fighter:
    hit_points: int = 10
    speed: int = 0
    {fighter}

class State:
    lost: int
    marks: int
    {state}

def initiative(me):
    return me.speed

def hurt(foe, amount):
    foe.lost += amount
    foe.down = foe.lost >= foe.hit_points
    return True
"""
ATTACK = "def attack(me, foe, weapon, at):\n    return hurt(foe, weapon.damage)"
ROWS = {"A": {"speed": 9}, "B": {"speed": 5}, "C": {"speed": 1}}


@pytest.fixture
def played(tmp_path):
    """One trial's measures, which must be the same compiled and in plain Python."""

    def play(*rules, study="duel", fighter="", state="", rows=(), **options):
        game = written(tmp_path, *rules, head=HEAD.format(fighter=fighter, state=state))
        named = {name: ROWS.get(name, {}) | dict(rows).get(name, {}) for name in {*ROWS, *rows}}
        sheet = pd.DataFrame([{"name": n, "type": "fighter", **row} for n, row in named.items()])
        usual = {"shooter": "A", "target": "B", "armour": "none"} if "night" not in options else {}
        asked = {"system": game, "catalogue": sheet, "play": "plain", **usual, **options}
        job = ask(asked, study).cases()[0].plan().job
        row = Simulator(job, 1).rows(np.arange(1))[0].tolist()
        assert row == play_plainly(job, 1, 0)
        return {each.name: value for each, value in zip(job.measures, row, strict=False)}

    return play


def test_uses_come_back_when_they_should_and_add_up_over_a_night(played):
    rules = """
    def turn(me, fight):
        me.marks += me.quick + 10 * me.keen + 100 * me.slow + 1000 * me.deep
        me.quick = me.keen = me.slow = me.deep = 0
        fight.attack()
    """
    backs = {"quick": "turn", "keen": "fight", "slow": "short rest", "deep": "long rest"}
    uses = "; ".join(f"{name} = Uses(1, {back!r})" for name, back in backs.items())
    fights = [{"foes": ["B"], "rest_minutes": minutes} for minutes in (0, 5, 60, 480)]
    rows = {"A": {"hit_points": 99}, "B": {"hit_points": 2}}
    night = {"party": ["A"], "fight": fights}
    row = played(ATTACK, rules, study="encounter", fighter=uses, rows=rows, night=night)
    assert row["character_1_marks"] == 8 + 10 * 4 + 100 * 3 + 1000 * 2
    assert (row["character_1_slow_spent"], row["character_1_deep_spent"]) == (3, 2)
    assert (row["character_1_damage_dealt"], row["character_1_hit_points_left"]) == (8, 95)


def test_spending_what_is_not_there_is_named(played):
    rules = "def turn(me, fight):\n    me.slots -= 1\n    fight.attack()"
    with pytest.raises(so.InputError, match=r"line \d+: there are none left"):
        played(ATTACK, rules, fighter="slots = Uses(2)")


@pytest.mark.parametrize(
    ("status", "turns"),
    [
        ("rounds=3", 3),
        ('until="my next turn"', 0),
        ('until="end of my next turn"', 1),
        ('until="source\'s next turn"', 1),
        ('until="end of round"', 1),
        ("", 9),
    ],
)
def test_a_status_lasts_as_long_as_it_says(status, turns, played):
    rules = """
    def turn(me, fight):
        if fight.round == 1 and me.speed == 9:
            fight.foe.hexed = True
        me.marks += me.hexed and me.hexed_by == fight.foe
        fight.attack()
    """
    assert played(ATTACK, rules, state=f"hexed = Status({status})")["target_1_marks"] == turns


@pytest.mark.parametrize(("ends_with", "turns"), [("", 5), ("source", 2), ("focused", 1)])
def test_a_status_can_end_with_its_source(ends_with, turns, played):
    rules = """
    def turn(me, fight):
        if me.speed == 9:
            me.focused = fight.round == 1
            if me.focused:
                fight.allies[1].blessed = True
        me.marks += me.blessed
        fight.attack(fight.foes[0])
    """
    state = f"focused: bool; blessed = Status(ends_with={ends_with!r})"
    rows = {"A": {"hit_points": 2}, "C": {"hit_points": 7}}
    row = played(ATTACK, rules, state=state, rows=rows, ally=["A", "B"], foe="C")
    assert row["shooter_2_marks"] == turns


def test_ripostes_nest_three_deep_and_take_further_arguments(played):
    rules = """
    def attack(me, foe, weapon, at, extra=0):
        me.marks += 1 + extra
        foe.fight.attack(me, extra=10 * extra or 10)
        return True
    """
    row = played(rules, max_seconds=6)
    assert (row["shooter_1_marks"], row["target_1_marks"]) == (1 + 100 + 1 + 10 + 1,) * 2


def test_a_fighter_acts_around_their_turn_and_after_those_of_others(played):
    rules = """
    def start_of_turn(me):
        me.marks = 10 * me.marks + 1
    def end_of_turn(me):
        me.marks = 10 * me.marks + 2
    def after_turn(me, other):
        me.marks = 10 * me.marks + other.speed
    """
    row = played(ATTACK, rules, ally=["A", "C"], foe="B", max_seconds=6)
    assert (row["shooter_1_marks"], row["target_1_marks"]) == (1251, 9121)


def test_a_row_lists_weapons_and_the_rules_see_the_defenders(played):
    rules = """
    def attack(me, foe, weapon, at):
        me.marks = 10 * len(me.weapons) + foe.weapon.damage
        return hurt(foe, weapon.damage)
    def turn(me, fight):
        fight.attack(fight.foe, max(me.weapons, key=lambda each: each.damage))
    """
    gear = {
        name: {"type": "weapon", "damage": n} for name, n in (("fist", 1), ("axe", 5), ("rod", 3))
    }
    rows = {"A": {"weapons": "fist; axe; rod"}, "B": {"weapons": "rod"}, **gear}
    row = played(rules, rows=rows)
    assert (row["attacks"], row["shooter_1_marks"], row["shooter_1_lost"]) == (3, 33, 3)


def test_stats_may_be_sets_lists_and_tables(played):
    rules = """
    def attack(me, foe, weapon, at):
        me.marks = ("Brave" in me.traits) + 10 * sum(me.slots) + 100 * me.wards.get("fire", 7)
        me.marks += 1000 * len(me.wards) + 10000 * max(roll(each) for each in me.blows)
        return hurt(foe, 10)
    """
    stats = "traits: set[str] = set(); slots: list[int] = [4]; "
    stats += "wards: dict[str, int] = {}; blows: list[Dice] = ['1']"
    rows = {
        "A": {
            "traits": "quick, brave",
            "slots": "1; 2",
            "wards": "Fire: 5; ice 2",
            "blows": "2; 3d1",
        }
    }
    assert played(rules, fighter=stats, rows=rows)["shooter_1_marks"] == 32531
    assert played(rules, fighter=stats, shooter="B", target="C")["shooter_1_marks"] == 10740


def test_fighters_move_and_an_area_takes_those_who_are_near(played):
    rules = """
    def turn(me, fight):
        if me.speed == 9 and fight.approach(fight.foes[0], 4):
            me.marks = 10 * fight.round + len(fight.within(3))
            for foe in fight.around(fight.foes[0], 2):
                hurt(foe, 10)
    """
    night = {"party": ["A"], "fight": [{"foes": ["B", {"who": "2 x C", "range_m": 20}]}]}
    row = played(ATTACK, rules, study="encounter", night=night, max_seconds=12)
    assert (row["character_1_marks"], row["foes_dropped"]) == (22, 2)


def test_a_fight_goes_on_while_somebody_may_rise(played):
    rules = """
    def may_rise(me):
        return me.marks < 2
    def start_of_turn(me):
        if me.down and me.marks < 2:
            me.marks, me.lost, me.down = me.marks + 1, 0, False
    """
    assert played(ATTACK, rules, rows={"B": {"hit_points": 1}})["attacks"] == 5


@pytest.mark.parametrize(("score", "result"), [("me.speed", 0), ("-me.speed", 1), ("0", 4)])
def test_a_game_may_be_won_on_points(score, result, played):
    row = played(ATTACK, f"ROUNDS = 3\ndef points(me):\n    return {score}")
    assert (row["result"], row["attacks"]) == (result, 6)


@pytest.mark.parametrize(("when", "first"), [("once", 3), ("each round", 1)])
def test_initiative_is_found_once_or_each_round(when, first, played):
    rules = f"""
    INITIATIVE = {when!r}
    def initiative(me):
        return me.speed * (1 if me.fight.round == 1 else -1)
    def turn(me, fight):
        me.marks += me.lost == fight.foe.lost
        fight.attack()
    """
    assert played(ATTACK, rules, max_seconds=18)["shooter_1_marks"] == first


def test_a_pool_keeps_and_rerolls(tmp_path):
    rules = """
    def attack(me, foe, weapon, at):
        foe.lost = roll("d6", times=me.speed, keep=2, reroll=1)
        foe.marks = roll("d6", times=2, keep=-1)
        return True
    """
    icepool = pytest.importorskip("icepool")
    game = written(tmp_path, rules, head=HEAD.format(fighter="", state=""))
    result = so.compare(system=game, exact=True, set={"average.mine.speed": 4})
    highest = icepool.d6.reroll([1], depth=1).pool(4).highest(2).sum().mean()
    assert result.distribution("lost")["mean"][0] == pytest.approx(float(highest))
    assert result.distribution("marks")["mean"][0] == pytest.approx(91 / 36)


def test_a_status_stays_ended_though_its_source_concentrates_again_at_once(played):
    rules = """
    def turn(me, fight):
        if me.speed == 9 and fight.round < 3:
            me.focused = False
            me.focused = True
            (fight.foe if fight.round == 1 else me).hexed = True
        me.marks += me.hexed
        fight.attack()
    """
    row = played(ATTACK, rules, state='focused: bool; hexed = Status(ends_with="focused")')
    assert (row["shooter_1_marks"], row["target_1_marks"], row["shooter_1_focused"]) == (9, 1, 1)


def test_falling_back_beyond_the_first_range_costs_nobody_a_turn(played):
    rules = """
    def turn(me, fight):
        me.marks += 1
        fight.attack()
        fight.withdraw(fight.foe, 5)
    """
    night = {"party": ["A"], "fight": [{"foes": [{"who": "B", "arrives": 2}]}]}
    row = played(ATTACK, rules, study="encounter", night=night)
    assert (row["character_1_marks"], row["character_1_hit_points_left"]) == (10, 1)


@pytest.mark.parametrize(("options", "turns"), [({}, 4), ({"max_seconds": 600}, 2)])
def test_a_game_that_is_won_on_points_has_the_time_for_its_rounds(options, turns, played):
    rules = "ROUNDS, ROUND_S = 4, 300\ndef points(me):\n    return me.speed"
    assert played(ATTACK, rules, **options)["target_1_lost"] == turns


@pytest.mark.parametrize(("top", "bonus"), [('INITIATIVE = "once"', "0"), ("", "me.fight.round")])
def test_play_is_solved_whatever_the_rules_make_of_the_round(top, bonus, tmp_path):
    rules = f"""
    {top}
    def attack(me, foe, weapon, at):
        needed = choose(me, "blow", [6, 4]) - ({bonus} == 1)
        return roll("d6") >= needed and hurt(foe, 10)
    """
    game = written(tmp_path, rules, head=HEAD.format(fighter="", state=""))
    (wins,) = so.duel(system=game, foe_play="plain", exact=True).frame["p_win"]
    # The lots settle who strikes first, for the whole duel.
    mine, theirs = (1 / 2, 1 / 6) if top else (2 / 3, 1 / 3)
    later = (1 / 2) / (1 - (1 / 2) * (5 / 6))  # for one who strikes first, from the second round
    ahead = mine + (1 - mine) * (1 - theirs) * later
    behind = (1 - theirs) * (mine + (1 - mine) * (5 / 6) * later)
    assert wins == pytest.approx((ahead + behind) / 2)


@pytest.mark.parametrize(
    ("options", "pin", "marks"),
    [
        ("[each.value for each in Guard]", "2", 2),
        ("Guard", "high", 2),
        ("[Move('jab', 1), Move('cut', 3)]", "cut", 3),
    ],
)
def test_members_of_an_enum_and_named_rows_are_options(options, pin, marks, played):
    taken = "target" if "each" in options else "target.value"
    rules = f"""
    import enum, typing
    Guard = enum.Enum("Guard", ["LOW", "HIGH"])
    class Move(typing.NamedTuple):
        name: str
        value: int
    OPTIONS = {options}
    def turn(me, fight):
        target = choose(me, "target", OPTIONS)
        me.marks = {taken}
        fight.attack()
    """
    assert played(ATTACK, rules, pin=f"target={pin}")["shooter_1_marks"] == marks


def test_explain_puts_each_roll_and_each_ending_in_its_place(tmp_path):
    rules = """
    def turn(me, fight):
        me.hexed = True
        me.marks = choose(me, "target", [7, 8])
        fight.attack()
    def rest(me, seconds):
        me.lost = 0
    """
    head = HEAD.format(fighter='hit_points_dice: Dice = "d2+2"', state="hexed = Status(rounds=1)")
    game, night = written(tmp_path, ATTACK, rules, head=head), {"party": ["average"]}
    night["fight"] = [{"foes": ["average"], "surprise": "party", "rest": "short"}] * 2
    told = str(so.explain("encounter", system=game, night=night, rolled=True, play="plain"))
    assert "== Fight 2" in told
    assert "chooses target: 7" in told
    assert len(re.findall(r"ROLL \w+\+2: \d$", told, re.MULTILINE)) == 3
    endings = re.findall(r"^(.+)'s turn\n  (.+) is no longer hexed", told, re.MULTILINE)
    assert endings
    assert all(actor == bearer for actor, bearer in endings)


def test_a_round_ends_only_for_those_who_have_arrived(played):
    rules = "def end_of_round(me):\n    me.marks += 1"
    party = ["A", {"who": "B", "arrives": 3}]
    night = {"party": party, "fight": [{"foes": ["C"]}]}
    row = played(ATTACK, rules, study="encounter", night=night)
    assert row["character_1_marks"] - row["character_2_marks"] == 2
