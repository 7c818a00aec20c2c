"""How many trials `diff` saves by playing before and after on the same dice."""

from typing import Any

import numpy as np

from shootout.balance.diff_sides import split
from shootout.balance.paired import Tally, play_off
from shootout.studies.registry import study_named

TRIALS = 200_000
MAGNUM = {"weapon": ".44 Magnum", "armour": "kevlar vest"}
DIFFS: dict[str, tuple[str, dict[str, Any]]] = {
    "+1 OCV, down": ("compare", {**MAGNUM, "set": ".44 Magnum.asmrb.ocv=2"}),
    "a ruling, down": ("compare", {**MAGNUM, "rule": "leadchrome.equal_pen_modifier=-5"}),
    "9mm to .44, down": ("compare", {"weapon": ["9mm Parabellum", ".44 Magnum"], "armour": "none"}),
    "a vest, attacks": ("fight", {**MAGNUM, "armour": ["none", "kevlar vest"]}),
    "a vest, win": ("duel", {**MAGNUM, "armour": ["none", "kevlar vest"]}),
}


def variance(tally: Any) -> float:
    return float(np.cov(tally.bins, fweights=tally.counts))


def pairing() -> None:
    print("Pairing: trials that independent runs need for each paired trial (variance ratio)")
    for name, (study, options) in DIFFS.items():
        sides = split(study_named(study), None, None, options | {"trials": TRIALS})
        pairs = zip(sides.before.cases(), sides.after.cases(), strict=True)
        tallies = [Tally(before.plan(), after.plan(), sides.metric) for before, after in pairs]
        play_off(tallies, sides.after.run, 0, lambda trials: None)
        ratios = [
            f"{each.jobs[0].system.name} "
            f"{sum(map(variance, each.counts[:2])) / variance(each.counts[2]):.1f}x"
            for each in tallies
        ]
        print(f"  {name:18} {', '.join(ratios)}")


if __name__ == "__main__":
    pairing()
