"""Lays a chain's questions out as the table that the chain kernel walks."""

from typing import Any

import numpy as np
from numpy import int64, uint64

from shootout.engine.kernels import table
from shootout.engine.kernels.chain import Chain
from shootout.engine.kernels.flow import ANY_TOTAL
from shootout.engine.kernels.linker import Linker
from shootout.engine.kernels.moves import UNTRACED
from shootout.engine.kernels.store import HALF, LOW, Store
from shootout.engine.kernels.walk import (
    EXIT,
    LOST,
    MOST_AHEAD,
    OVER,
    RARE,
    ROW_BITS,
    STOP,
    THROW,
    Course,
)
from shootout.engine.states import BEAT_SHIFT, ENDING, LINK
from shootout.engine.tracer import TooManyPaths

MOST_ENTRIES = 2**23
USUAL = 0.04  # a throw is rolled ahead if it is asked for so often, beside the most usual


def lay_out(chain: Chain, linker: Linker) -> tuple[Course, Any]:
    """The course, and the state at each of its exits. Raises TooManyPaths."""
    questions, states = chain.graph.questions, chain.states
    size = questions.size[0]
    named, throw_of = np.unique(questions.words[questions.bounds[:size]], return_inverse=True)
    throws, asked = named.view(THROW), np.bincount(throw_of, chain.graph.asked[:size])
    asked = asked * (throws["face"] == 0)
    order = np.argsort(-asked, kind="stable")
    throws, throw_of = throws[order], np.argsort(order)[throw_of]
    ahead = min(np.count_nonzero(asked > USUAL * asked.max(initial=0)), MOST_AHEAD)

    cuts = np.zeros(len(throws), table.THROW)
    cuts["cuts"] = table.NO_CUT
    if not linker.kernel(gather_cuts)(questions, throw_of, cuts):
        raise TooManyPaths
    rare = throw_of >= ahead
    widths = cuts["count"][throw_of] + 1
    places = np.cumsum(widths + rare) - widths
    entries = np.empty(widths.sum() + rare.sum(), np.uint32)
    if len(entries) > MOST_ENTRIES:
        raise TooManyPaths
    entries[places[rare] - 1] = throw_of[rare]

    ends = np.flatnonzero(states["kind"] >= LINK).astype(np.int32)
    of_question = np.where(rare, RARE + places, places << ROW_BITS | throw_of).astype(np.uint32)
    of_state = np.full(len(states), STOP + LOST, np.uint32)
    of_state[ends] = STOP + 1 + np.arange(len(ends))
    linker.kernel(fill)(questions, states, throw_of, cuts, places, of_question, of_state, entries)

    exits = np.zeros(1 + len(ends), EXIT)
    links = states["kind"][ends] != ENDING
    exits["added"][1:], exits["onward"] = states["added"][ends], OVER
    linked, links_of = exits[1:], states[ends[links]]
    linked["hand"][links], linked["actor"][links] = links_of["hand"], links_of["actor"]
    linked["onward"][links] = of_state[links_of["onward"]]
    limit = np.uint64((chain.limits.beats or 2**32 - 1) << BEAT_SHIFT)
    course = Course(entries, exits, chain.schedule, limit, throws, cuts)
    return course, np.concatenate([ends[:1], ends]), ahead


def gather_cuts(questions: Store, throw_of: Any, throws: Any) -> bool:
    """False if a throw has too many."""
    for question in range(len(throw_of)):
        for run in range(questions.bounds[question] + 1, questions.bounds[question + 1] - 1):
            if not table.add_cut(throws[throw_of[question]], int64(questions.words[run] >> HALF)):
                return False
    return True


def fill(
    questions: Store,
    states: Any,
    throw_of: Any,
    throws: Any,
    places: Any,
    of_question: Any,
    of_state: Any,
    entries: Any,
) -> None:
    """Give each traced state the entry of its first question, and each question its row."""
    for number in range(len(states)):
        state = number
        while states[state]["body"] != UNTRACED and states[state]["body"] & 1:
            state = states[state]["body"] >> 1
        body = states[state]["body"]
        of_state[number] = of_state[state] if body == UNTRACED else of_question[body >> 1]
    for question in range(len(throw_of)):
        throw, run = throws[throw_of[question]], questions.bounds[question] + 1
        for kind in range(throw["count"] + 1):
            while questions.words[run] >> HALF < uint64(min(throw["cuts"][kind], ANY_TOTAL)):
                run += 1
            answer = int64(questions.words[run] & LOW)
            entry = of_state[answer >> 1] if answer & 1 else of_question[answer >> 1]
            entries[places[question] + kind] = entry
