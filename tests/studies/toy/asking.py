"""Asks every analysis about the toy study and the toy option. Run by test_extending.py."""

import inspect
import sys
from dataclasses import replace

from pytest import approx
from typer.testing import CliRunner

import d20
import shootout as so
from shootout import registry
from shootout.cli import app

registry.STUDIES["graze"] = "graze"


def prepare(matchup, rules):
    plain = d20.prepare(matchup, rules)
    harder = plain.at.armour_class + matchup.scene.wind
    return plain._replace(at=plain.at._replace(armour_class=harder))


def graze(wind, die):
    """A d20 against 10, and damage under the 6 hit points."""
    return (11 - wind) / 20 * min(5 / die, 1)


WINDY = replace(d20.SYSTEM, prepare=prepare, scene_rules={"wind": None})
CALM = replace(WINDY, name="calm", prepare=d20.prepare)
D4, D10 = (so.Weapon(name=f"d{n}", d20={"die": n}) for n in (4, 10))
asked = {"study": "graze", "system": WINDY, "armour": "none", "exact": True}

found = so.diff(**asked, weapon=D4, wind=[0, 5]).frame
assert found["difference"][0] == approx(graze(5, 4) - graze(0, 4))

found = so.solve("wind", "graze>0.32", **asked, weapon=D4).frame
assert (found["least"][0], found["most"][0]) == (0, 4)

found = so.rank(**asked, weapon=[D10, D4], wind=3)
assert list(found.frame["p"]) == approx([graze(3, 4), graze(3, 10)])
assert so.reproduce(found, WINDY)

found = so.disagree(**asked | {"system": [WINDY, CALM]}, weapon=["9mm", "M14"], wind=3).frame
assert list(found["gap"]) == approx([graze(0, 8) - graze(3, 8)] * 2)

found = so.sensitivity(**asked, weapon=D10, wind=3, of="weapon", span=2).frame
assert found["graze_most"][0] == approx(graze(3, 12) - graze(3, 10))

found = so.sensitivity(**asked, weapon=D4, wind=3, vary="rules", only="base_class").frame
assert sorted(found["change"]) == approx([-0.05, 0.05])

axes = {"system": WINDY, "weapon": D4, "armour": "none", "wind": {"from": 0, "to": 2}}
so.sweep.run({"study": "graze", "exact": True, "axes": axes}, sys.argv[1], progress=False)
found = so.sweep.load(sys.argv[1])
assert list(found.frame["p_graze"]) == approx([graze(wind, 4) for wind in range(3)])
assert "graze, %" in found.render() and so.reproduce(found, WINDY)

assert "wind" in inspect.signature(so.fight).parameters and "wind: A cross" in so.rank.__doc__
assert "--wind" in CliRunner().invoke(app, ["duel", "--help"]).stdout
assert "no rule for wind" in repr(so.compare(wind=1, exact=True, system=["dkon", WINDY]))
print("All asked.")
