"""The results that the chart tests draw. They are saved, so that no test has to run trials.

Run this file to make them all again, or give it the names of some.
"""

import lzma
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import shootout as so

KEPT = Path(__file__).with_name("kept")
EXAMPLES = Path(__file__).parents[2] / "examples"
REGIONS = ["head", "face", "torso", "groin", "arms", "legs"]
GRADES = ["none", "IIA", "II", "IIIA"]
PAIR = {"weapon": ["9mm", "AK-47"]}
# With the longest names, and some that a game has no stats for.
LONG = {"weapon": ["8mm Mauser (sporting load)", ".22", "5mm pistol", "00 buck", "club"]}
HITS, EXACT = {"given_hit": True, "exact": True}, {"exact": True}
FEW, BARE, DKON = {"trials": 200, "play": "plain"}, {"armour": "none"}, {"system": "dkon"}
TORSO = {"location": "torso", "given_hit": True}
ODD_NAMES = "<script>", "a|b", "$5 special", "=1+1", r"$\frac$", "村正"
DUELLISTS = "Kessler-Voss Mk IV marksman's rifle", "Chicago typewriter with a drum magazine"

NIGHT = EXAMPLES / "night/night.toml"
FANTASY = Path(so.__file__).parent / "starters" / "fantasy"
BRAWL = {"party": ["soldier, M14, NIJ IV", "civilian, 9mm"], "fight": {"foes": "2 x thug, 9mm"}}
CROWD = {
    "party": [
        {"who": "veteran, Uzi", "name": "Bartholomew Featherstonehaugh the Younger"},
        "11 x police officer, 9mm",
    ],
    "fight": [{"foes": ["12 x thug, AK-47"]}, {"foes": ["6 x thug, 9mm"]}],
}

VEST = {"weapon": ["AK-47", ".22", "9mm"], "armour": "kevlar vest"}
CHANCE = {**VEST, **EXACT, "study": "compare", "measure": "down"}
MEAN = {**VEST, **FEW, "study": "fight", "measure": "attacks", "exact": False}
HANDGUNS = CHANCE | {"weapon": "kind:handgun"}
NOUGHTS = {"weapon": [".22", ".25 ACP"], "location": "torso", "measure": "kill", **EXACT}
NOUGHTS |= {"armour": "NIJ IV", "system": ["dkon", "leadchrome"]}

ODD = "<b>$1 *gun* $2|"
GUNS = pd.DataFrame(
    [
        ("Wasp", 1, 160, 6, 2),
        (ODD, 1, 150, 2, 2),
        ("Bartholomew's double-barrelled equaliser", 1, 90, 3, 2),
        ("Deer rifle", 2, 1200, 6, 4),
        ("Militia rifle", 2, None, 6, 3),
    ],
    columns=["name", "Tier", "price", "leadchrome.pen", "leadchrome.dc"],
).assign(kind="pistol")
GUNMEN = pd.DataFrame(
    [
        ("Urchin", "1/4", ".22", "none"),
        (ODD, "1/2", "9mm", "none"),
        ("Guard", "1", "9mm", "NIJ II"),
        ("Trooper", "2", "M14", "NIJ II"),
        ("Juggernaut", "5", "M14", "NIJ IV + helmet"),
        (DUELLISTS[0], None, "M14", "none"),
    ],
    columns=["name", "Threat", "weapon", "armour"],
).assign(type="fighter")
PATCHED = GUNS.replace({"price": {160: 2000}, "name": {"Militia rifle": "Newcomer"}})
PATCHED.loc[0, "leadchrome.pen"] = 2
QUICK = {"system": "leadchrome", "range_m": 10, "armour": "kevlar vest", **FEW}
FIRST = {"catalogue": GUNS, "weapon": "tier:1", **QUICK}
STARTER = Path(so.__file__).with_name("starters") / "wargame"
WARGAME = {"system": STARTER / "wargame.py", "trials": 300, "training": 0}
WARGAME |= {"catalogue": [STARTER / "units.csv", STARTER / "weapons.csv"]}


def guns(names):
    return [so.Weapon(name=name, dkon={"e_factor": 9}) for name in names]


def solved(goal, asked):
    asked = {name: value for name, value in asked.items() if name != "measure"}
    return so.solve("armour.dkon.projectile", goal, between=(6, 12), **asked)


def findings(kind, asked, goal):
    return {
        f"diff_{kind}": lambda: so.diff(**asked | {"armour": ["none", "kevlar vest"]}),
        f"solve_{kind}": lambda: solved(goal, asked),
        f"disagree_{kind}": lambda: so.disagree(**asked),
        f"rank_{kind}": lambda: so.rank(**asked),
        f"costs_{kind}": lambda: so.rank(**asked, cost="price", group_by="kind"),
        f"stats_{kind}": lambda: so.sensitivity(
            vary="stats", of="weapon", only=["dc", "e_factor"], **asked
        ),
        f"rules_{kind}": lambda: so.sensitivity(
            vary="rules", only=["mode", "ball_stun", "e_factor"], **asked
        ),
    }


def swept():
    axes = {"weapon": "9mm", "armour": ["none", "vest"], "leadchrome.equal_pen_modifier": [-4, -5]}
    with TemporaryDirectory() as store:
        so.sweep.run({"trials": 50, "axes": axes}, store, progress=False)
        return so.sweep.load(store)


QUESTIONS = {
    "hits": lambda: so.compare(weapon=["9mm", ".44 Magnum"], given_hit=True, trials=400),
    "vests": lambda: so.compare(**PAIR, armour=["none", "vest"], **HITS),
    "three": lambda: so.compare(**VEST | BARE, **HITS),
    "ranges": lambda: so.compare(**PAIR, armour=["none", "vest"], range_m=[40, 5, 20], trials=400),
    "far_hits": lambda: so.compare(weapon="9mm", **BARE, range_m=[5, 100], **HITS),
    "tall": lambda: so.compare(armour=["none", "vest"], range_m=range(1, 51), **DKON, **EXACT),
    "regions": lambda: so.compare(weapon=".44 Magnum", **BARE, location=[*REGIONS, None], **HITS),
    "places": lambda: so.compare(weapon="9mm", armour=GRADES, location=["head", "torso"], **HITS),
    "unsure": lambda: so.compare(weapon="9mm", armour=GRADES, **DKON, **TORSO, trials=5),
    "handguns": lambda: so.compare(weapon="kind:handgun", armour="all", given_hit=True, trials=10),
    "odd": lambda: so.compare(weapon=guns(ODD_NAMES), **BARE, **DKON, **HITS),
    "ruled": lambda: so.compare(system="asmrb", rule="asmrb.mortality=false", trials=50),
    "swept": swept,
    "long": lambda: so.compare(**LONG, armour=["none", "I", *GRADES[1:], "III", "IV"], trials=100),
    "long_ranges": lambda: so.compare(**LONG, **BARE, range_m=[2, 10, 25, 100, 300], trials=100),
    "long_regions": lambda: so.compare(**LONG, **BARE, location=REGIONS, given_hit=True, trials=99),
    "long_fights": lambda: so.fight(**LONG, armour="IV", **TORSO, **FEW),
    "long_duels": lambda: so.duel(**LONG, **BARE, target_weapon=PAIR["weapon"], **FEW),
    "long_wounds": lambda: so.aftermath(**LONG, **BARE, care="none", given_hit=True, trials=100),
    "fights": lambda: so.fight(weapon="9mm", **BARE, system="leadchrome", **FEW),
    "endless": lambda: so.fight(weapon="9mm", max_attacks=9, **DKON, **TORSO, **FEW),
    "duel": lambda: so.duel(weapon=".25", target_weapon="AK-47", **DKON, trials=200, training=0),
    "duellists": lambda: so.duel(
        weapon=guns(DUELLISTS), target_weapon=guns(DUELLISTS), **DKON, **FEW
    ),
    "wounds": lambda: so.aftermath(**BARE, care="none", times_s=[0, 60, 3600], trials=200),
    "one_time": lambda: so.aftermath(**BARE, **DKON, times_s=[60], trials=50),
    "no_attack": lambda: so.compare(weapon="fist", armour=GRADES, range_m=[1, 2], **DKON, **FEW),
    "no_hit": lambda: so.compare(weapon="fist", location=REGIONS, given_hit=True, **BARE, **DKON),
    "no_fight": lambda: so.fight(weapon="fist", **DKON, **FEW),
    "no_duel": lambda: so.duel(weapon="fist", target_weapon="fist", **DKON, **FEW),
    "no_wound": lambda: so.aftermath(weapon="fist", **DKON, **FEW),
    "night": lambda: so.encounter(NIGHT, **FEW),
    "day": lambda: so.encounter(FANTASY / "day.toml", system=FANTASY / "fantasy.py", **FEW),
    "gangs": lambda: so.encounter(NIGHT, gang=[30, 2], gang_in=3, system="leadchrome", **FEW),
    "unlike": lambda: so.encounter(BRAWL, **DKON, **FEW | {"trials": 3000}),
    "alike": lambda: so.encounter(BRAWL | {"party": ["2 x soldier, 9mm"]}, **DKON, **FEW),
    "two_nights": lambda: so.encounter([NIGHT, BRAWL], **DKON, **FEW),
    "dim": lambda: so.encounter(BRAWL | {"light": "dim"}, gang=[1, 2], **FEW),
    "crowd": lambda: so.encounter(CROWD, gang=[2, 90], **FEW),  # 90 is too many for twelve
    **findings("chance", CHANCE, "down<0.1"),
    **findings("mean", MEAN, "attacks>8"),
    **findings("long", HANDGUNS, "down<0.1"),
    "diff_noughts": lambda: so.diff(**NOUGHTS),
    "disagree_noughts": lambda: so.disagree(**NOUGHTS),
    "rank_noughts": lambda: so.rank(**NOUGHTS),
    "rules_noughts": lambda: so.sensitivity(vary="rules", only="sixths", **NOUGHTS),
    "duellist": lambda: so.sensitivity(weapon="9mm", **BARE, system="asmrb", only="dex", **FEW),
    "audit": so.audit,
    "tactics": lambda: so.tactics(weapon="9mm", **DKON, trials=300),
    "roles": lambda: so.roles(BRAWL, candidate="veteran, Uzi", trials=200, training=0),
    "rate": lambda: so.rate(DUELLISTS[0], by="threat", catalogue=GUNMEN, **FEW),
    "tournament": lambda: so.tournament(catalogue=GUNS, group_by="tier", **QUICK),
    "price": lambda: so.price(catalogue=GUNS, **QUICK),
    "unit_prices": lambda: so.price(of="fighter", **WARGAME),
    "army": lambda: so.army(budget=500, limit="Tank=1", **WARGAME),
    "fix": lambda: so.rebalance(**FIRST, may_change="pen"),
    "no_fix": lambda: so.rebalance(**FIRST, goal=["undominated", "Wasp drops in 2 s"], steps=1),
    "patch": lambda: so.patch_notes(GUNS, PATCHED, group_by="tier", **QUICK),
    "no_patch": lambda: so.patch_notes(GUNS, GUNS, **QUICK),
    "new_rules": lambda: so.patch_notes(
        "leadchrome", EXAMPLES / "flat-tasks.toml", **FIRST | {"system": None}
    ),
}


@cache
def kept(name):
    with TemporaryDirectory() as folder:
        path = Path(folder, "result.json")
        path.write_bytes(lzma.decompress((KEPT / f"{name}.json.xz").read_bytes()))
        return so.load(path)


@cache
def figure(name, chart=None, **options):
    """Shared among tests, so none may change it."""
    return kept(name).plot(chart=chart, **options)


if __name__ == "__main__":
    for name in sys.argv[1:] or QUESTIONS:
        saved = QUESTIONS[name]().render("json").encode()
        (KEPT / f"{name}.json.xz").write_bytes(lzma.compress(saved))
