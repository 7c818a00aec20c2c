"""Exact fights, beside icepool."""

from fractions import Fraction
from time import process_time

import numpy as np

import shootout as so
from baselines import FIGHT
from timing import at_least, best_times, like_baseline, verdict
from twins import fights as twins

# The twins' stats for a 9mm, and how many attacks they follow.
EXACT = {
    "asmrb": ({"dc": 4, "piercing": 3, "speed_class": 1, "stun_mod": 1}, 100),
    "leadchrome": ({"pen": 4, "dc": 2}, 3),
    "dkon": ({"e_factor": 9}, 100),
}


def exact() -> None:
    print("An exact fight, in seconds")
    for system in EXACT:
        _beside_icepool(system)


def _beside_icepool(system: str) -> None:
    stats, attacks = EXACT[system]
    asked = {"hit_chance": 0.5, "max_attacks": attacks, **FIGHT, **like_baseline(system)}

    def solved() -> list[float]:
        return so.fight(exact=True, threads=1, progress=False, **asked).frame["p_down_by"].item()

    ours, began = best_times(3, ours=solved)["ours"], process_time()
    theirs = getattr(twins, system)(attacks=attacks, hit_chance=Fraction(1, 2), **stats)
    rival, gap = process_time() - began, np.abs(np.array(theirs, float) - solved()).max()
    print(
        f"  {system:<11}{attacks} attacks: {ours:.3f}, icepool {rival:.2f}: "
        f"{at_least(rival / ours, 50)}; the same chances to 1e-9: {verdict(gap < 1e-9)}"
    )
