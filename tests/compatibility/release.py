"""Records a release: what it stores from the users' files in a folder.

    python tests/compatibility/release.py tests/compatibility/0.3.0

Start the folder with copies of the last release's users' files, and add what is new to them.
"""

import sys
from pathlib import Path

import shootout as so
from shootout.systems import registry

# The changelog's upgrade step, for rounds that [d] does not list.
DKON = registry.find("dkon").with_switches({"unlisted_rounds": "formula"})
BOOKS = ["asmrb", "leadchrome", DKON]
BRIEFLY = {"training": 500}


def studies(folder, **play):
    """Each study as a user would ask it, with their own catalogue, sheet and rules."""
    own = {"catalogue": [folder / "catalogue.toml", folder / "sheet.csv"], "trials": 200, "seed": 5}
    one = own | {"weapon": "Hand Cannon", "armour": "Duster", "target": "Ganger"}
    two = one | {"weapon": ["Hand Cannon", "Zip Gun"]}
    systems = [*BOOKS, folder / "rules.toml"]
    night = {"system": DKON, "trials": 200, "seed": 5, **play}
    game = {"system": folder / "game.py", "trials": 200, "seed": 5, **play}
    gear = game | {"catalogue": folder / "gear.csv", "armour": "none"}
    return {
        "compare": lambda: so.compare(**two, system=systems, rule="asmrb.mortality=false"),
        "exact": lambda: so.compare(**one, exact=True, given_hit=True, system="dkon"),
        "fight": lambda: so.fight(**one, max_attacks=6),
        "duel": lambda: so.duel(**one, target_weapon="Zip Gun", sides="1v2", system="dkon"),
        "aftermath": lambda: so.aftermath(**one, times_s=[0, 60], system="dkon"),
        "diff": lambda: so.diff(**two),
        "rank": lambda: so.rank(**two, system="dkon"),
        "encounter": lambda: so.encounter(folder / "night.toml", **night),
        "game": lambda: so.duel(**gear, weapon="Longsword", shooter="Hero", sides="2v3", dark=True),
        "tournament": lambda: so.tournament(**gear),
        "price": lambda: so.price(**gear),
        "rebalance": lambda: so.rebalance(**gear, may_change="damage", span=1),
        "patch_notes": lambda: so.patch_notes(
            "leadchrome", folder / "rules.toml", **two | {"armour": "none", "range_m": 10}
        ),
        "tactics": lambda: so.tactics(**gear, weapon="Longsword", shooter="Hero", target="Ogre"),
        "army": lambda: so.army(budget=60, **gear, weapon="Dirk"),
        "rate": lambda: so.rate(by="level", **gear, weapon="Dirk"),
        "roles": lambda: so.roles(folder / "night.toml", **night),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "results").mkdir()  # fails if this release is recorded already
    for name, study in studies(folder, **BRIEFLY).items():
        study().save(folder / "results" / f"{name}.json")
    so.sweep.run(folder / "sweep.toml", folder / "store", system=BOOKS)
    so.sweep.load(folder / "store").save(folder / "results/sweep.json")
    (folder / "store/runner.lock").unlink(missing_ok=True)
