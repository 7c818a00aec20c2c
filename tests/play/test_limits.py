"""Mistakes in choices, pins and bans."""

import pytest

import shootout as so
from play.matches import GAMES, POTIONS, pair
from shootout.runtime.graph import Budget

RULES = """
from shootout.game import choose, may

class State:
    lost: int

def attack(me, foe, weapon, at):
    {}
    foe.down = True
    return True
"""


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("blow=smsh", "smash"),
        ("blw=smash", "blow"),
        ("smash", "CHOICE=OPTION"),
        ("stance=aimed", "Unknown choice"),
    ],
)
def test_an_unknown_pin_is_refused(limit, message):
    with pytest.raises(so.InputError, match=message):
        so.duel(system=str(POTIONS), pin=limit)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('choose(me, "n", range(me.lost))', "line 8: there is nothing to choose from"),
        ('while may(me, "on") or not me.lost: pass', "never end"),
    ],
)
def test_a_faulty_choice_is_named(line, message, tmp_path):
    (game := tmp_path / "mine.py").write_text(RULES.format(line))
    with pytest.raises(so.InputError, match=message):
        so.duel(system=str(game), trials=10)


def test_a_game_that_is_too_big_to_solve_says_so(monkeypatch):
    monkeypatch.setattr("shootout.runtime.solving.WITH_CHOICES", Budget(2**14, 2**20))
    with pytest.raises(so.InputError, match="too many states"):
        so.duel(**pair(GAMES / "pig.py"), exact=True)


def test_a_gunfight_is_too_big_to_solve():
    with pytest.raises(so.InputError, match="too many states"):
        so.duel(system="leadchrome", exact=True, play="plain")
