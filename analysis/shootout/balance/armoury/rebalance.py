"""The believable changes to the fewest entries of a list that meet its designer's goals."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from shootout.balance.armoury.arena import Arena, name_of
from shootout.balance.armoury.changes import (
    Allowed,
    Bounds,
    Change,
    Form,
    allowed,
    peers_of,
    single_changes,
)
from shootout.balance.armoury.forecasts import Plan
from shootout.balance.armoury.goals import Aim, Aims, aims_of, names_entries, selected
from shootout.balance.armoury.listing import OF, OF_DUELS, Armoury, ask_of_list
from shootout.balance.armoury.obstacles import advice, obstacles, outcomes
from shootout.balance.armoury.order import Order
from shootout.balance.armoury.ratings import Z, share_of
from shootout.balance.armoury.rebalance_words import CHANGE, Rebalance
from shootout.balance.armoury.repricing import new_prices
from shootout.balance.armoury.search import Search
from shootout.balance.armoury.twins import Twins
from shootout.balance.armoury.writing import WRITING, Outputs
from shootout.balance.figures import columns
from shootout.balance.stopping import STEPS, STOPPED, stoppable, take_steps
from shootout.errors import InputError
from shootout.notes import Level, NoteKind, listed
from shootout.options import GROUP_BY, ONE, option
from shootout.spelling import how_to_show
from shootout.studies.arguments import Several, several
from shootout.studies.signatures import command

FRESH_DICE = NoteKind(
    "fresh_dice",
    Level.METHOD,
    "The figures come from fresh dice, and not from those on which the changes were chosen.",
)
NO_STATS = NoteKind(
    "no_stats", Level.WARNING, "Left out: {game}, which has none of the stats to change."
)
ALTERNATIVES = NoteKind(
    "alternatives",
    Level.DECISIVE,
    "Where the goal is met, other changes would do too. To see them, {how}.",
)
BELIEVABLE = NoteKind(
    "believable",
    Level.DETAIL,
    "A stat may move by a third, or towards that of the entries nearest in price. A magazine or a "
    "rate of fire may be halved or grow by a third, and a price may be halved or doubled.",
)
REPRICED = NoteKind(
    "repriced",
    Level.DECISIVE,
    "A new price makes up for what is still uneven in: {names}. By our own rule, twice the odds "
    "of winning cost twice as much.",
)

OPTIONS = (
    OF,
    option("goal", None, "even (the default), undominated, 'Viper wins 60%', 'Viper drops in 6 s' "
           "or 'shotguns beat rifles at 5 m'. Give several to meet them all.",
           form="text", metavar="GOAL"),
    option("may_change", None, "A stat that may change, with any limits: dc, or pen=2..8. Default: "
           "a fighter's own, or those of wounds and handling; and the price.",
           form="text", metavar="STAT"),
    GROUP_BY,
    option("within", 0.1, "How far a win rate may be from its goal, where 0.1 is ten points. For a "
           "time it is a share of that time.", 0.001, 0.5, **ONE),
    option("lock", None, "An entry or a group that must not change.", form="text", metavar="NAME"),
    option("span", None, "Let each stat move this far, or to its limits. Default: only as far as "
           "is believable.", 1, 20, **ONE),
    option("allow_twins", False, "Let two entries become alike in every stat.", **ONE),
    STEPS,
    *WRITING,
)  # fmt: skip


@command(Rebalance, OPTIONS, OF_DUELS)
@stoppable()
def rebalance(
    *,
    of: str | None = None,
    goal: Several[str] | None = None,
    may_change: Several[str] | None = None,
    group_by: str | None = None,
    within: float = 0.1,
    lock: Several[str] | None = None,
    span: int | None = None,
    allow_twins: bool = False,
    steps: int | None = None,
    out: Any = None,
    overwrite: bool = False,
    **options: Any,
) -> Rebalance:
    """Believable changes to the fewest entries that meet every goal, with tiers kept in order.

    The frame has a row for each change. `details` has each figure that a goal bounds, before and
    after, under "goals"; and other changes that would do, under "alternatives". Ctrl-C ends the
    search, and keeps the best that it has found.

    Example:
        >>> guns = ["9mm Parabellum", ".45 ACP", ".44 Magnum"]
        >>> rebalance(weapon=guns, may_change="dc", system="leadchrome", range_m=10).frame
    """
    outputs = Outputs(out, overwrite, options)
    question, of = ask_of_list(options, of)
    armoury = Armoury("rebalance", question, of, group_by)
    goals, locks, stated = (
        [*map(str, several(v, ""))] if v else [] for v in (goal, lock, may_change)
    )
    goals, stats = goals or ["even"], allowed(stated, armoury.arenas)
    searches: list[tuple[Search, list[str]]] = []
    for arena in armoury.arenas:
        locked = {place for text in locks for place in selected(text, armoury, arena)}
        if not stats[arena.system]:
            armoury.notes.append(NO_STATS(game=arena.game))
            continue
        aims, tiers = aims_of(goals, armoury, arena, within), armoury.fields(arena.entries)
        twins = None if allow_twins else Twins(arena, stats[arena.system])
        is_for_all = not any(map(names_entries, goals))  # or the designer asks for an exception
        order = Order(arena, tiers) if is_for_all and len(tiers) > 1 else None
        free = _singles(arena, tiers, stats[arena.system], span, is_for_all)
        for places, own in _apart(aims, arena):
            entries = [arena.entries[place] for place in places]
            singles = [[] if place in locked else free[place] for place in places]
            names = [name_of(arena.entries[place]) for place in places if place in locked]
            searches.append((Search(arena, entries, own, singles, twins, order), names))
    if not searches:
        raise InputError(
            f"The goal bounds nothing that {listed(a.game for a in armoury.arenas)} can play."
        )
    work = {search.steps(): search.most_steps for search, _ in searches}
    taken = take_steps(work, steps, question.run.progress)

    changes, figures, others, notes = [], [], [], list[str]()
    settings: list[tuple[str, int | str]] = []
    for search, locked_names in searches:
        figures.append(_confirmed(search, search.best, armoury))
        search.arena.rest_on(search.confirmed(search.best)[1])
        priced = new_prices(search.arena, figures[-1], stats[search.arena.system])
        prices = {name: each for name, each in priced if name not in locked_names and taken is None}
        notes += [REPRICED(names=[*prices])] if prices else []
        changes.append(_changes(search, search.best, figures[-1], armoury, prices))
        settings += _settings(search, prices)
        notes += obstacles(search, figures[-1], locked_names, armoury, taken is not None)
        for number, plan in enumerate(search.others, 1):
            own_rows = _changes(search, plan, _confirmed(search, plan, armoury), armoury)
            others.append(own_rows.assign(alternative=number))
    frame, goal_rows = (pd.concat(parts, ignore_index=True) for parts in (changes, figures))
    alternatives = pd.concat(others or [frame[:0].assign(alternative=0)], ignore_index=True)
    first = ["system", "tier", "alternative"]
    if taken is None and len(goal_rows.query("after < least or after > most")):
        notes.append(advice())
    notes[:0] = outcomes(goal_rows[goal_rows["goal"].map(names_entries).astype(bool)], armoury)
    if taken is not None:
        notes.insert(0, STOPPED(steps=taken))
    if others:
        notes.append(ALTERNATIVES(how=how_to_show("alternatives")))
    if span is None:
        notes.append(BELIEVABLE())
    arguments: dict[str, Any] = {"goal": goals, "may_change": stated or None}
    arguments |= {"group_by": armoury.group_by, "within": within, "lock": locks or None}
    arguments |= {"span": span, "allow_twins": allow_twins, "steps": taken}
    alternatives = alternatives[[*first, *frame.columns.drop(first[:2])]]
    details = {"goals": goal_rows, "alternatives": alternatives}
    found = armoury.finding(
        Rebalance, frame, [*dict.fromkeys(notes), FRESH_DICE()], arguments, details
    )
    return outputs.write(found, question, settings, stopped=taken is not None)


def _singles(
    arena: Arena,
    tiers: Mapping[str, Sequence[int]],
    stats: Sequence[Allowed],
    span: int | None,
    among_peers: bool,
) -> list[list[Change]]:
    """For each entry, the changes that it may have."""
    rivals = {place: [arena.entries[p] for p in own] for own in tiers.values() for place in own}
    peers = (peers_of(entry, rivals.get(place, [])) for place, entry in enumerate(arena.entries))
    return [
        [*single_changes(arena, entry, stats, Bounds(span, own, among_peers))]
        for entry, own in zip(arena.entries, peers, strict=True)
    ]


def _apart(aims: Sequence[Aim], arena: Arena) -> Iterator[tuple[list[int], Aims]]:
    """Entries that no aim ties together, such as two tiers, are searched apart."""
    tied = np.zeros((len(arena.entries),) * 2, bool)
    for aim in aims:
        tied[aim.who, [*aim.against]] = True
    _, groups = connected_components(tied, directed=False)
    for group in dict.fromkeys(groups[aim.who] for aim in aims):
        places = np.flatnonzero(groups == group).tolist()
        own = [
            aim._replace(who=places.index(aim.who), against=tuple(map(places.index, aim.against)))
            for aim in aims
            if groups[aim.who] == group
        ]
        yield places, Aims(own, len(places), len(arena.situations))


def _confirmed(search: Search, plan: Plan, armoury: Armoury) -> pd.DataFrame:
    """A row for each aim."""
    arena, aims = search.arena, search.aims
    then, now = search.confirmed(plan)
    (before, _), (after, variance) = aims.figures(then), aims.figures(now)
    timed, names = np.array([aim.timed for aim in aims.each]), search.names
    in_seconds = after, after - Z * np.sqrt(variance), after + Z * np.sqrt(variance)
    estimate = np.where(timed, in_seconds, share_of(after.clip(0, 1), variance)).round(6)
    return pd.DataFrame(
        {
            "system": arena.system,
            "tier": [armoury.tiers.get(names[aim.who]) for aim in aims.each],
            "goal": [aim.goal for aim in aims.each],
            arena.of: [names[aim.who] for aim in aims.each],
            "figure": [aim.figure(names) for aim in aims.each],
            "least": aims.least.round(6),
            "most": aims.most.round(6),
            "before": before.round(6),
            **columns("after", estimate),
            "met": (aims.misses(after) == 0) & ~aims.stalled(now),
        }
    )


def _forms(search: Search, plan: Plan, prices: Mapping[str, Change]) -> list[Form]:
    both = zip(search.names, search.changes(plan), strict=True)
    return [(*form, prices[name]) if name in prices else form for name, form in both]


def _changes(
    search: Search,
    plan: Plan,
    figures: pd.DataFrame,
    armoury: Armoury,
    prices: Mapping[str, Change] = {},
) -> pd.DataFrame:
    of, system = search.arena.of, search.arena.system
    rows = [
        (system, armoury.tiers.get(name), name, change.stat, change.before, change.after)
        for name, form in zip(search.names, _forms(search, plan, prices), strict=True)
        for change in form
    ]
    frame = pd.DataFrame(rows, columns=["system", "tier", of, *CHANGE])
    rates = figures[figures["figure"] == "win rate"].drop_duplicates(of).set_index(of)
    ends = columns("win_rate", ("after", "after_lo", "after_hi"))
    for name, column in {"win_rate_before": "before", **ends}.items():
        frame[name] = frame[of].map(rates[column]).astype(float)
    if not any(isinstance(each, str) for each in frame["after"]):
        frame = frame.astype({"before": float, "after": int})
    return frame.assign(fits=bool(figures["met"].all()))


def _settings(search: Search, prices: Mapping[str, Change]) -> Iterator[tuple[str, int | str]]:
    for entry, form in zip(search.entries, _forms(search, search.best, prices), strict=True):
        yield from ((f"{entry[0].name}.{change.path}", change.after) for change in form)
