"""Encounters: nights of three fights, four against eight, as a whole call on two threads."""

from functools import partial
from time import process_time

import shootout as so
from shootout.systems.registry import SYSTEMS
from timing import best_times, peak_mb, verdict

TRIALS, MANY = 100_000, 1_000_000
MOST_S, MOST_GROWTH = 10, 1.1
# The party is strong, since a night that is lost early is quickly played.
VETERAN = {"who": "elite, M14, NIJ IV + helmet", "sidearm": "9mm", "cover": "most"}
FIGHT = {"range_m": 25, "rest_minutes": 10, "care": "first aid"}
NIGHT = {
    **FIGHT,
    "party": [
        VETERAN | {"who": f"3 x {VETERAN['who']}", "ammunition": 60},
        VETERAN | {"name": "medic", "first_aid": "medic"},
    ],
    "fight": [
        {"foes": ["8 x civilian, .22 Long Rifle"]},
        {"foes": ["4 x civilian, 9mm", "4 x thug, knife"]},
        {"foes": ["veteran, Uzi", "7 x thug, 9mm"]},
    ],
}


def nights() -> None:
    print(f"{TRIALS:,} nights of three fights, four against eight, in seconds on two threads")
    for system in SYSTEMS:
        asked = {"system": system, "threads": 2, "progress": False}
        run = partial(so.encounter, NIGHT, trials=TRIALS, **asked)
        times = best_times(2, whole=partial(run, fight=3), each=run)
        began = process_time()
        run(fight=3)
        busy = process_time() - began
        reach = so.encounter(NIGHT, fight=2, trials=10_000, **asked).frame["p_win"].item()
        few, many = (
            peak_mb(f"so.encounter({NIGHT}, fight=3, trials={trials}, **{asked})")
            for trials in (TRIALS, MANY)
        )
        print(
            f"  {system:<11}{times['whole']:.1f} ({verdict(times['whole'] < MOST_S)}) with "
            f"{busy:.1f} of processor time, or "
            f"{times['each']:.1f} with a row for each fight; {reach:.0%} reach the third; "
            f"{few:.0f} MB, and {many:.0f} MB for {MANY:,} ({verdict(many < MOST_GROWTH * few)})"
        )
