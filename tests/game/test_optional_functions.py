"""Each function that a game may add, in a game whose answer is plain."""

import pytest
from pytest import approx

import plainly
import shootout as so
from game.playing import attack, chances, exact, stats, written

# Five attacks drop a fighter.
STEADY = attack("""
    foe.lost += weapon.bonus
    foe.harmed, foe.down = True, foe.lost >= foe.hit_points
    return True
""")
BLEEDS = attack("foe.down = foe.bleeding = True\nreturn True")
HALF_DIE = """
    def bleed(me):
        me.lost += 1
        me.dead, me.bleeding = me.lost == 3 and roll("d2") == 1, me.lost < 3
"""
FRAIL = {"civilian.mine.hit_points": 2}


def attacks_needed(path, **options):
    return chances(plainly.fight(system=path, armour="none", exact=True, **options), "attacks")


def duel(path, **options):
    return plainly.duel(system=path, armour="none", trials=200, **options).frame.iloc[0]


@pytest.mark.parametrize(
    ("turn", "turns"),
    [
        ("fight.attack(fight.foe)", {5: 1}),
        ("for _ in range(3): fight.attack()", {2: 1}),
        ("while not fight.foe.down: fight.attack()", {1: 1}),
        ("if fight.attack(): fight.attack()", {3: 1}),
        ("for _ in range(roll('d2') * 2 + 1): fight.attack()", {1: 1 / 2, 2: 1 / 2}),
        ("me.marked = not me.marked\n    if not me.marked: fight.attack()", {10: 1}),
        ("fight.attack(me), fight.attack(None)", {0: 1}),
    ],
)
def test_a_turn_says_how_often_to_attack(tmp_path, turn, turns):
    path = written(tmp_path, STEADY, f"def turn(me, fight):\n    {turn}")
    assert attacks_needed(path) == approx(turns)


def test_a_turn_says_whom_to_attack(tmp_path):
    def first_casualties(pick):
        turn = f"def turn(me, fight):\n    fight.attack({pick})"
        path = written(tmp_path, STEADY, turn)
        foes = ["average", "civilian"]
        row = duel(path, foe=foes, set=FRAIL, surprise="shooter", max_seconds=1)
        return row.mean_target_casualties

    assert first_casualties("fight.foe") == 0
    assert first_casualties("min(fight.foes, key=lambda foe: foe.hit_points - foe.lost)") == 1
    assert first_casualties("max(fight.foes, key=lambda foe: foe.hit_points - foe.lost)") == 0


def test_a_turn_may_attack_every_foe(tmp_path):
    turn = "def turn(me, fight):\n    for foe in fight.foes:\n        fight.attack(foe)"
    path = written(tmp_path, STEADY, turn)
    row = duel(path, sides="1v4", set=stats("mine", bonus=10), surprise="shooter")
    assert (row.p_win, row.mean_target_casualties, row.mean_shooter_casualties) == (1, 4, 0)


def test_a_turn_may_heal_an_ally(tmp_path):
    healer = """
        class Fighter:
            hit_points: int = 10
            heals: int = 0

        def turn(me, fight):
            if me.heals:
                for ally in fight.allies:
                    ally.lost = max(ally.lost - me.heals, 0) if ally is not me else ally.lost
            elif me.hit_points > 10:
                fight.attack()
    """
    path = written(tmp_path, STEADY, healer)

    def casualties(heals):
        sheet = {"elite.mine.hit_points": 11, "civilian.mine.heals": heals}
        row = duel(path, shooter="elite", foe=["average", "civilian"], set=sheet, max_seconds=48)
        return row.mean_target_casualties

    assert (casualties(0), casualties(1), casualties(2)) == (1, 0, 0)


def test_ready_costs_turns(tmp_path):
    path = written(tmp_path, STEADY, "def ready(me):\n    return roll('d2') == 1")
    assert exact(plainly.fight, path).mean_attacks_when_ended == approx(10)


def test_without_ready_a_stunned_fighter_loses_one_turn(tmp_path):
    stuns = STEADY.replace("return True", "foe.stunned = True\n    return True")
    row = duel(written(tmp_path, stuns), surprise="shooter")
    assert row.p_win == 1
    tires = STEADY.replace("return True", "me.stunned = True\n    return True")
    assert attacks_needed(written(tmp_path, tires)) == approx({9: 1})


@pytest.mark.parametrize(
    ("score", "wins"),
    [("me.hit_points", 0), ("-me.hit_points", 1), ("-me.hit_points / 10", 1)],
)
def test_the_higher_initiative_strikes_first(tmp_path, score, wins):
    path = written(tmp_path, STEADY, f"def initiative(me):\n    return {score}")
    row = duel(path, shooter="civilian", set={"civilian.mine.hit_points": 9})
    assert (row.p_win, row.p_loss) == (wins, 1 - wins)


def test_the_end_of_a_round_may_mend(tmp_path):
    path = written(tmp_path, STEADY, "def end_of_round(me):\n    me.lost -= me.lost > 0")
    assert attacks_needed(path) == approx({9: 1})


def test_bleeding_decides_what_is_fatal(tmp_path):
    assert exact(so.compare, written(tmp_path, BLEEDS)).p_fatal == 0
    row = exact(so.compare, written(tmp_path, BLEEDS, HALF_DIE))
    assert (row.p_kill, row.p_fatal) == approx((0, 1 / 2))


@pytest.mark.parametrize(
    ("care", "delay_s", "survives"),
    [("none", 0, 1 / 2), ("first aid", 0, 15 / 16), ("medic", 0, 1), ("medic", 60, 1 / 2)],
)
def test_treatment_that_comes_in_time_saves_lives(tmp_path, care, delay_s, survives):
    treat = "def treat(me, care):\n    me.bleeding = care != 'medic' and roll('d2') == 1"
    path = written(tmp_path, BLEEDS, HALF_DIE, treat)
    assert exact(so.aftermath, path, care=care, delay_s=delay_s).p_survives == approx(survives)


@pytest.mark.parametrize(("minutes", "wins"), [(0, 0), (5, 0), (6, 1)])
def test_a_rest_between_fights_mends(tmp_path, minutes, wins):
    rest = """
        def initiative(me):
            return me.hit_points

        def rest(me, seconds):
            me.lost = max(me.lost - seconds // 60, 0)
    """
    # Striking first, the hero loses 8 of 11 in each fight, and so must get 6 back.
    foes = {"foes": ["average"]}
    night = {"party": ["elite"], "fight": [foes, foes | {"rest_minutes": minutes}]}
    options = {"system": written(tmp_path, STEADY, rest), "set": {"elite.mine.hit_points": 11}}
    assert plainly.encounter(night, trials=50, **options).frame["p_win"].tolist() == [1, wins]
