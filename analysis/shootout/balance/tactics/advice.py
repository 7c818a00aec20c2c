"""Rules of thumb. Each is the one test of one cue that best foretells when an option is taken."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.balance.tactics.watching import Cue, Sighting
from shootout.results.words.terms import capital

MIN_TRIALS = 30  # on each side of a split
MOSTLY = 0.75  # of the time, the option is taken where a rule says so, and left where it does not
MAX_MISTAKES = 0.5  # of those that are made with no test at all
NEARLY_ALWAYS = 0.9
# What a fighter does for want of anything else.
IDLE = {("action", "attack"), ("aim_at", "anywhere"), ("weapon", "main")}
ALWAYS_OPEN = "stance", "aim_at"  # though an option that is no good is not even offered
SAID = {
    ("stance", "snap"): "take snap shots",
    ("stance", "aimed"): "aim first",
    ("stance", "set"): "Set first",
    ("stance", "braced"): "Brace",
    ("burst", "1"): "fire single shots",
    ("double_fire", "yes"): "use Double Fire",
    ("suppress", "yes"): "use suppressive fire",
    ("first aid", "yes"): "give first aid",
    ("retreat", "yes"): "retreat",
    ("dodge", "yes"): "Dodge",
}
SAID_OF_ANY = {
    "burst": "fire bursts of {}",
    "aim_at": "go for the {}",
    "arc_m": "sweep your fire across {} m",
    "action": "{}",
    "target": "attack {}",
    "weapon": "use the {}",
}


class Advice(NamedTuple):
    choice: str
    option: str
    advice: str
    followed: float  # how often good play takes the option where the sentence says to
    otherwise: float  # and elsewhere


def is_idle(choice: str, option: str) -> bool:
    return option == "no" or (choice, option) in IDLE


def doing(choice: str, option: str) -> str:
    """As an order."""
    if (choice, option) in SAID:
        return SAID[choice, option]
    if option == "yes":
        return choice
    return SAID_OF_ANY.get(choice, "choose {} as the {}").format(option, choice)


def advice_on(choice: str, sightings: Sequence[Sighting]) -> Iterator[Advice]:
    """From one side's sightings of one choice. A burst's length is a detail, so all are one."""
    sightings = [each for each in sightings if not each.is_free]
    options = dict.fromkeys(each.taken for each in sightings if not is_idle(choice, each.taken))
    groups = {option: {option} for option in sorted(options)}
    if choice == "burst" and "1" in {name for each in sightings for name in each.offered}:
        groups = {"any": {*options} - {"1"}}
    used = set[tuple[Cue, float]]()
    for option, group in sorted(groups.items(), key=lambda each: each[0] == "snap"):
        own = [e for e in sightings if not group.isdisjoint(e.offered) or choice in ALWAYS_OPEN]
        trial = np.array([each.trial for each in own])
        taken = np.array([each.taken in group for each in own])
        if len({*trial}) < MIN_TRIALS:
            continue
        order = "fire bursts" if option == "any" else doing(choice, option)
        if split := _best_split(own, taken, trial):
            cue, edge, holds, when = split
            if (cue, edge) not in used:  # or it is the other half of a rule already given
                used.add((cue, edge))
                rates = float(taken[holds].mean()), float(taken[~holds].mean())
                yield Advice(choice, option, capital(f"{order} {when}."), *rates)
        elif taken.mean() >= NEARLY_ALWAYS:
            said = capital(f"{order} whenever you can.")
            yield Advice(choice, option, said, float(taken.mean()), np.nan)


def _best_split(
    sightings: Sequence[Sighting], taken: NDArray[np.bool_], trial: NDArray[np.int64]
) -> tuple[Cue, float, NDArray[np.bool_], str] | None:
    """Its cue and edge, where it holds, and that in words. None unless it is strong."""
    best, fewest = None, MAX_MISTAKES * min(taken.sum(), (~taken).sum())
    for cue in dict.fromkeys(cue for each in sightings for cue in each.cues):
        unseen = 0 if cue.is_name else np.nan
        values = np.array([each.cues.get(cue, unseen) for each in sightings], float)
        levels, level = np.unique(values, return_inverse=True)
        if len(levels) == 1 or not np.isfinite(levels).all():
            continue
        # By edge: how many choices lie at or below it, and how many of those took the option.
        below, yes = np.bincount(level).cumsum()[:-1], np.bincount(level, taken).cumsum()[:-1]
        wrong = yes + (len(taken) - below) - (taken.sum() - yes)
        for is_high, mistakes in ((True, wrong), (False, len(taken) - wrong)):
            edge = int(mistakes.argmin())
            holds = (level > edge) == is_high
            is_strong = taken[holds].mean() >= MOSTLY and taken[~holds].mean() <= 1 - MOSTLY
            trials = min(len(np.unique(trial[side])) for side in (holds, ~holds))
            if is_strong and trials >= MIN_TRIALS and mistakes[edge] < fewest:
                when = (cue.high if is_high else cue.low).format(f"{levels[edge + is_high]:g}")
                best, fewest = (cue, float(levels[edge]), holds, when), mistakes[edge]
    return best
