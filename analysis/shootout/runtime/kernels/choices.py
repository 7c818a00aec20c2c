"""Plays trials that pause at each choice, answers by a policy, and notes what paid.

A policy has a row for each option of each choice, by who makes it. A row has a table for each
number that the player sees, and a table has a weight for each bin of that number. An option's score
is its prior and a weight from each table. Its chance grows with the exponent of its score.
"""

from math import exp, log2, sqrt
from typing import Any

import numpy as np
from numpy import int64, uint64

from shootout.runtime.kernels.making import call, helper, kernel
from shootout.runtime.kernels.trials import STEP, count_row, uniform
from shootout.runtime.offers import MAX_ABOUT, MAX_OPTIONS, MAX_SEEN
from shootout.runtime.trial import SCORE_WORD, SECRET

BINS, EXACT_BINS = 32, 20
# From -1 up. Past the exact ones, three bins span each doubling.
BIN_OF = np.array(
    [
        *range(EXACT_BINS + 1),
        *(EXACT_BINS + 1 + int(3 * log2(n / EXACT_BINS)) for n in range(EXACT_BINS, 203)),
    ],
    np.uint8,
)
NAMES, PRIORS, ABOUT = (MAX_SEEN + n * MAX_OPTIONS for n in range(3))  # words of an Offer
MAX_CHOICES, ENDLESS = 1_000_000, 1  # in a trial, and the answer for more
DOUBT = 1.0  # a prior that is far below the best counts for less, so that its option is still tried
UNLIKELY = 12.0  # so far below the best score, an option is never taken
MIXER = int64(0x9E3779B97F4A7C15 - 2**64)

# A row of a secret choice has an odd key.
SLOT = np.dtype([(name, "i8") for name in ("key", "first", "tables")])  # of a row
USED = np.dtype([(name, "i8") for name in ("tables", "rows", "options", "bins", "choices")])
# An option that was weighed. Its bins are those of the choice, and then its own.
WEIGHED = np.dtype(
    [
        *((name, "i4") for name in ("first", "seen", "own", "shared", "tables", "place", "play")),
        *((name, "i2") for name in ("side", "is_taken")),
        ("chance", "f8"),
    ]
)


@helper
def _bin(number: int) -> int:
    return int(BIN_OF[uint64(min(max(number + 1, 0), len(BIN_OF) - 1))])


@helper
def _row(key: int, tables: int, slots: Any, used: Any, room: int) -> int:
    """Its first table. A new row is added if there is room, and is otherwise all noughts."""
    place = (key ^ key >> 29) * MIXER >> 32
    while True:
        place = place + 1 & len(slots) - 1
        slot = slots[uint64(place)]
        if slot["key"] == key:
            return int(slot["first"])
        if slot["first"] == 0:
            if used["tables"] + tables > room or 2 * used["rows"] >= len(slots):
                return 0
            slot["key"], slot["first"], slot["tables"] = key, used["tables"], tables
            used["tables"] += tables
            used["rows"] += 1
            return int(slot["first"])


@helper
def _weigh(frame: Any, floats: Any, policy: Any, notes: Any, play: int) -> None:
    """Notes each option of the choice at which the program waits, with odds in place of chances."""
    slots, weights, players, sharpness, room = policy
    weighed, bins, all_used = notes
    count, side, offer, used = frame[2], frame[3], frame[7], all_used[0]
    shared, own = frame[6] // MAX_OPTIONS, frame[6] % MAX_OPTIONS
    if used["options"] + count > len(weighed) or used["bins"] + shared + count * own > len(bins):
        used["options"] = used["bins"] = 0
    options, seen, mine = weighed[used["options"] :][:count], used["bins"], weights[players[side]]
    used["options"] += count
    used["bins"] += shared + count * own
    for column in range(shared):
        bins[uint64(seen + column)] = (1 + column) * BINS + _bin(frame[uint64(offer + column)])
    choice = ((frame[4] * MIXER + frame[5]) * MIXER + shared * MAX_OPTIONS + own) * MIXER
    choice = 2 * choice + (frame[1] == SECRET)
    likeliest = best = -1e300
    for place in range(count):
        likeliest = max(likeliest, floats[uint64(offer + PRIORS + place)])
    for place in range(count):
        option, key = options[uint64(place)], choice + 2 * frame[uint64(offer + NAMES + place)]
        option["first"] = first = _row(key, 1 + shared + own, slots, used, room) * BINS
        option["seen"], option["own"], option["shared"] = seen, seen + shared + place * own, shared
        option["tables"], option["place"], option["play"] = 1 + shared + own, place, play
        option["side"], option["is_taken"] = side, 0
        behind = likeliest - floats[uint64(offer + PRIORS + place)]
        score = mine[uint64(first)] - 2 * (sqrt(DOUBT * (DOUBT + behind)) - DOUBT)
        for column in range(shared):
            score += mine[uint64(first + bins[uint64(seen + column)])]
        for column in range(own):
            number = frame[uint64(offer + ABOUT + place * MAX_ABOUT + column)]
            bins[uint64(option["own"] + column)] = at = (1 + shared + column) * BINS + _bin(number)
            score += mine[uint64(first + at)]
        option["chance"], best = score, max(best, score)
    sharp = 1.0 if frame[1] == SECRET else sharpness[side]
    for place in range(count):
        behind = sharp * (best - options[uint64(place)]["chance"])
        options[uint64(place)]["chance"] = exp(-behind) if 0 < behind < UNLIKELY else not behind


@helper
def _taken(options: Any, luck: float) -> int:
    total, taken = 0.0, 0
    for place in range(len(options)):
        total += options[uint64(place)]["chance"]
    for place in range(len(options)):
        option = options[uint64(place)]
        option["chance"] /= total
        if luck >= 0 and option["chance"] > 0:
            taken, luck = place, luck - option["chance"]
    options[uint64(taken)]["is_taken"] = 1
    return taken


@helper
def _credit(notes: Any, scores: Any, learns: Any, lessons: Any) -> None:
    """Each play of a trial is judged against the others, which had the same dice. For each weight,
    `lessons` gains the gradient of its side's score, and the information behind that."""
    weighed, bins, used = notes
    total = 0.0
    for score in scores:
        total += score
    for option in weighed[: used[0]["options"]]:
        chance, first = option["chance"], option["first"]
        surprise, information = option["is_taken"] - chance, chance * (1 - chance)
        if abs(surprise) < 1e-3 or not learns[option["side"]]:
            continue
        score = scores[option["play"]]
        gain = (score - (total - score) / (len(scores) - 1)) * (1 - 2 * option["side"]) * surprise
        for table in range(option["tables"]):
            is_shared = table <= option["shared"]
            place = (
                option["seen"] + table if is_shared else option["own"] + table - option["shared"]
            )
            at = uint64(first + (bins[uint64(place - 1)] if table else 0))
            lessons[at, 0] += gain
            lessons[at, 1] += information


@kernel
def play_choosing(
    program: Any,
    frame: Any,
    key: int,
    trials: Any,
    counts: Any,
    others: Any,
    stop: Any,
    policy: Any,
    notes: Any,
    learning: Any,
) -> tuple[int, int]:
    """As `play_trials`. While it learns, it plays each trial once for each of its `plays`, and
    counts no rows. `scores` gets each trial's, and `notes` keeps the last trial's options.

    A player who `has_habits` has the same luck each time that a trial asks the same of them."""
    scores, plays, has_habits, learns, lessons, floats = learning
    used, listed = notes[2][0], 0
    for number in range(len(trials)):
        dice = key + trials[number] * STEP
        used["options"] = used["bins"] = 0
        for play in range(len(plays)):
            frame[0] = choices = 0
            pause = call(program, frame, dice)
            while pause > 0 and choices < MAX_CHOICES and not stop[0]:
                habit = (frame[3] * MIXER + frame[4]) * MIXER + frame[5]
                occasion = habit if has_habits and frame[1] != SECRET else choices
                luck = uniform(dice, play * MAX_CHOICES + occasion)
                _weigh(frame, floats, policy, notes, play)
                frame[1] = _taken(notes[0][used["options"] - frame[2] : used["options"]], luck)
                frame[0], choices = pause, choices + 1
                pause = call(program, frame, dice)
            if pause or stop[0]:
                return listed, min(pause, ENDLESS)
            scores[number] = plays[play] = floats[SCORE_WORD]
            used["choices"] += choices
        if len(plays) > 1:
            _credit(notes, plays, learns, lessons)
        else:
            listed = count_row(frame, counts, others, listed)
    return listed, 0
