"""Boils traced trees down, and lets chance flow through the states that they join.

A tree gives a state two things. Its edges are the chances of the states that it leads to, which
make a Markov chain. Its questions are for walking with real dice: each is one throw, and what
comes of each run of its totals. Equal questions are kept once, whatever state asks them.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint64

from shootout.engine.array_types import Fields, Floats, Ints, Records, Words
from shootout.engine.kernels.chain.interning import HALF, LOW, ONE, Interner, has_room, number_of
from shootout.engine.kernels.chain.moves import UNTRACED
from shootout.engine.kernels.table import NO_CUT
from shootout.engine.states import LINK
from shootout.engine.tracer import LEAF, TooManyPaths, weigh

MOST_PUSHES = 2**25  # in a hand: chance may go round for ever, as after a hit that never comes


class Graph(NamedTuple):
    states: Records
    targets: Ints  # by edge
    chances: Floats
    edges: Ints  # one number: how many there are
    # A question is a throw, then each run's top total with its answer: twice the next question's
    # number, or twice a state's and 1.
    questions: Interner
    asked: Floats  # by question: about how often, in a trial
    traced: Ints  # by kind of state
    paths: Ints  # that those had


HELD = np.dtype(
    [
        *((name, "i8") for name in ("hand", "queued", "ends", "logged")),
        ("counts", "u8"),  # of attacks and beats before this hand, if all trials have the same
        ("hands", "f8"),  # that a trial has played, on average
    ]
)
LOG = np.dtype([("ending", "i4"), ("counts", "u8"), ("chance", "f8")], align=True)


class Flow(NamedTuple):
    held: Records  # one record: how far it has got
    queue: Ints  # a ring
    stuck: Ints
    ends: Ints  # the links and endings that chance has reached in this hand
    log: Records
    schedule: Ints
    attackers: int
    least: float
    thrifty: bool


class Trees(NamedTuple):
    """Room to trace in."""

    nodes: Records
    ends: Ints  # by tree
    reached: Floats  # by node
    answers: Ints
    stack: Ints
    edge_to: Ints  # by state: the latest edge that led to it


def add_trees(graph: Graph, trees: Trees, traced: Ints, totals: Floats, pools: Words) -> int:
    """Gives how many of the traced states there was room for."""
    first, walked = 0, len(graph.asked) > 0
    for index in range(len(traced)):
        state, end = graph.states[traced[index]], trees.ends[index]
        if graph.edges[0] + end - first > len(graph.targets):
            return index
        if walked and not has_room(graph.questions, (end - first) // 2, 2 * (end - first)):
            return index
        weigh(trees.nodes, totals, first, end, trees.reached)
        add_edges(graph, trees, state, first, end)
        state["body"] = add_questions(graph, trees, state, first, end, pools) if walked else 0
        graph.traced[state["kind"]] += 1
        graph.paths[state["kind"]] += (end - first + 1) // 2
        first = end
    return len(traced)


def add_edges(graph: Graph, trees: Trees, state: Fields, first: int, end: int) -> None:
    size = state["first"] = graph.edges[0]
    for index in range(first, end):
        if trees.nodes[index]["what"] == LEAF:
            target = trees.nodes[index]["other"]
            edge = trees.edge_to[target]
            if not state["first"] <= edge < size or graph.targets[edge] != target:
                edge = trees.edge_to[target] = size
                graph.targets[edge], graph.chances[edge], size = target, 0, size + 1
            graph.chances[edge] += trees.reached[index]
    state["end"] = graph.edges[0] = size


def add_questions(
    graph: Graph, trees: Trees, state: Fields, first: int, end: int, pools: Words
) -> int:
    nodes, answers, inner = trees.nodes, trees.answers, -1
    answers[first] = 0
    for index in range(first, end):
        node = nodes[index]
        if node["what"] != LEAF:
            for child in (index + 1, int64(node["other"])):
                answers[child] = inner * same_throw(node, nodes[child])
    for index in range(end - 1, first - 1, -1):
        if nodes[index]["what"] == LEAF:
            answers[index] = 2 * nodes[index]["other"] + 1
        elif answers[index] != inner:
            known = graph.questions.size[0]
            answer = answers[index] = question_at(graph.questions, trees, index, pools)
            if answer & 1 == 0:
                before = graph.asked[answer >> 1] if answer >> 1 < known else 0.0
                graph.asked[answer >> 1] = before + state["pending"] * trees.reached[index]
    return int(answers[first])


def same_throw(node: Fields, other: Fields) -> Any:
    alike = (node["what"] == other["what"]) & (node["nth"] == other["nth"])
    return alike & (node["face"] == other["face"]) & (node["cell"] == other["cell"])


def question_at(questions: Interner, trees: Trees, head: int, pools: Words) -> int:
    """Gathers the nodes that ask about one throw. If they all come to the same, it is not asked."""
    nodes, words, node = trees.nodes, questions.words, trees.nodes[head]
    first = uint64(questions.bounds[questions.size[0]])
    words[first] = pools[node["cell"], node["what"]] | uint64(node["nth"] | node["face"] << 16)
    end, at, depth = first + ONE, head, 0
    while True:
        while same_throw(node, nodes[at]):
            trees.stack[depth], depth, at = at, depth + 1, at + 1
        top = nodes[trees.stack[depth - 1]]["cut"] if depth else NO_CUT
        answer = uint64(trees.answers[at])
        if end > first + ONE and words[end - ONE] & LOW == answer:
            end -= ONE
        words[end], end = uint64(top) << HALF | answer, end + ONE
        if depth == 0:
            return int(int64(answer)) if end - first == 2 else 2 * number_of(questions, end)
        depth -= 1
        at = nodes[trees.stack[depth]]["other"]


def pour(graph: Graph, flow: Flow) -> int:
    """Move pending chance on, hand after hand, from the states in the queue. Gives how many states
    it then waits for, which are now the queue: those must be traced, or the log emptied, first."""
    held = flow.held[0]
    while held["queued"]:
        if held["logged"] + len(flow.ends) > len(flow.log):
            return 0
        push(graph, flow, held)
        if held["queued"]:
            return int(held["queued"])
        next_hand(graph, flow, held)
    return 0


def push(graph: Graph, flow: Flow, held: Fields) -> None:
    """As far as chance goes in this hand."""
    states, queue, taken, stuck = graph.states, flow.queue, 0, 0
    while taken < held["queued"]:
        number, taken = queue[taken & len(queue) - 1], taken + 1
        state = states[number]
        if taken > MOST_PUSHES:
            raise TooManyPaths
        if state["kind"] >= LINK:
            flow.ends[held["ends"]] = number
            held["ends"] += 1
        elif state["body"] == UNTRACED:
            flow.stuck[stuck], stuck = number, stuck + 1
        else:
            chance, state["pending"], state["queued"] = state["pending"], 0, 0
            for edge in range(uint64(state["first"]), uint64(state["end"])):
                reach(graph, flow, held, graph.targets[edge], chance * graph.chances[edge])
    for index in range(stuck):
        queue[index] = flow.stuck[index]
    held["queued"] = stuck


def reach(graph: Graph, flow: Flow, held: Fields, number: Any, chance: float) -> None:
    """Chance waits at a state until there is `least`, times its likely paths if it is untraced."""
    state = graph.states[uint64(number)]
    state["pending"] += chance
    kind, least = state["kind"], flow.least
    if state["queued"] or state["pending"] < least * (kind < LINK):
        return
    costly = flow.thrifty and kind < LINK and state["body"] == UNTRACED
    if costly and state["pending"] * (graph.traced[kind] + 1) < least * (graph.paths[kind] + 1):
        return
    state["queued"], flow.queue[held["queued"] & len(flow.queue) - 1] = 1, number
    held["queued"] += 1


def next_hand(graph: Graph, flow: Flow, held: Fields) -> None:
    """Log the chance of each ending, and pass that of each link on."""
    added, attack = uint64(0), held["hand"] // flow.attackers
    for number in flow.ends[: held["ends"]]:
        state = graph.states[number]
        chance, state["pending"], state["queued"] = state["pending"], 0, 0
        if state["kind"] != LINK:
            entry = flow.log[held["logged"]]
            entry["ending"], entry["counts"], entry["chance"] = number, held["counts"], chance
            held["logged"] += 1
        elif attack < flow.schedule.shape[1]:
            added, held["hands"] = state["added"], held["hands"] + chance
            first = state["onward"][flow.schedule[state["actor"], attack]]
            reach(graph, flow, held, first, chance)
    held["ends"], held["hand"], held["counts"] = 0, held["hand"] + 1, held["counts"] + added
