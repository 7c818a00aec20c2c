"""How Shootout 0.1.0 made these results. It simulated, or left blank, what is now solved."""

from pathlib import Path

import shootout as so

ONE = {"system": "dkon", "armour": "none", "trials": 500, "seed": 5}
BURST = ONE | {"weapon": ["Uzi", ".44 Magnum"], "burst": 3}
LONG = BURST | {"burst": 13, "exact": True}
RESULTS = {
    "rank": lambda: so.rank(**BURST),
    "shot": lambda: so.disagree(
        **ONE | {"system": ["asmrb", "dkon"], "weapon": ["12-gauge 00 buck", "9mm"]}
    ),
    "rulings": lambda: so.sensitivity(vary="rules", only="neck", **BURST),
    "solve-burst": lambda: so.solve("range_m", "down>0.3", between=(5, 50), **BURST),
    "solve-fight": lambda: so.solve(
        "weapon.dkon.e_factor", "attacks<4", between=(8, 12), study="fight", weapon="9mm", **ONE
    ),
    "exact-burst": lambda: so.compare(**BURST | {"burst": 2, "exact": True}),
    "exact-blank": lambda: so.compare(**LONG),
    "diff-blank": lambda: so.diff(**LONG | {"armour": ["none", "kevlar vest"]}, change="armour"),
}

if __name__ == "__main__":
    for name, study in RESULTS.items():
        study().save(Path(__file__).parent / "results" / f"{name}.json")
