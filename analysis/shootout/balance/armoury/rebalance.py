"""The fewest and smallest changes to a list that meet its designer's goals."""

import logging
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from shootout.balance.armoury.arena import Arena, name_of
from shootout.balance.armoury.changes import allowed, single_changes
from shootout.balance.armoury.forecasts import Plan
from shootout.balance.armoury.goals import Aim, Aims, aims_of, names_entries, selected
from shootout.balance.armoury.listing import Armoury, ask_of_list
from shootout.balance.armoury.obstacles import advice, obstacles, outcomes
from shootout.balance.armoury.ratings import Z, share_of
from shootout.balance.armoury.search import Search
from shootout.balance.armoury.twins import Twins
from shootout.balance.armoury.writing import Outputs
from shootout.balance.figures import columns
from shootout.catalogue.names import listed
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.results.tables import key_text
from shootout.results.words.terms import whole_percent
from shootout.spelling import how_to_show
from shootout.studies.arguments import Several, several
from shootout.studies.progress import progress
from shootout.studies.signatures import takes_options

CHANGE = ["stat", "before", "after"]
METHOD = "The figures come from fresh dice, and not from those on which the changes were chosen."


@takes_options
def rebalance(
    *,
    of: str | None = None,
    goal: Several[str] | None = None,
    may_change: Several[str] | None = None,
    group_by: str | None = None,
    within: float = 0.1,
    lock: Several[str] | None = None,
    span: int = 3,
    allow_twins: bool = False,
    steps: int | None = None,
    out: Any = None,
    overwrite: bool = False,
    **options: Any,
) -> Finding:
    """The fewest whole-number changes, and then the smallest, that meet every goal.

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
            armoury.notes.append(f"Left out: {arena.game}, which has none of the stats to change.")
            continue
        aims = aims_of(goals, armoury, arena, within)
        twins = None if allow_twins else Twins(arena, stats[arena.system])
        for places, own in _apart(aims, arena):
            entries = [arena.entries[place] for place in places]
            singles = [
                []
                if place in locked
                else [*single_changes(arena, arena.entries[place], stats[arena.system], span)]
                for place in places
            ]
            names = [name_of(arena.entries[place]) for place in places if place in locked]
            searches.append((Search(arena, entries, own, singles, twins), names))
    if not searches:
        raise InputError(
            f"The goal bounds nothing that {listed(a.game for a in armoury.arenas)} can play."
        )
    taken = _run([search for search, _ in searches], steps, question.run.progress)

    changes, figures, others, notes = [], [], [], list[str]()
    for search, locked_names in searches:
        figures.append(_confirmed(search, search.best, armoury))
        search.arena.rest_on(search.confirmed(search.best)[1])
        changes.append(_changes(search, search.best, figures[-1], armoury))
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
        notes.insert(
            0, f"Undecided: the search was stopped after {taken} steps. These are its best so far."
        )
    if others:
        notes.append(
            "Where the goal is met, other changes would do too. To see them, "
            f"{how_to_show('alternatives')}."
        )
    found = armoury.finding(
        f"The least change that meets the goal: {'; '.join(goals)}",
        *(frame, _shown(frame, of, group_by)),
        notes=[*dict.fromkeys(notes), METHOD],
        arguments={
            **{"goal": goals, "may_change": stated or None, "group_by": armoury.group_by},
            **{"within": within, "lock": locks or None, "span": span, "allow_twins": allow_twins},
            "steps": taken,
        },
        details={
            "goals": goal_rows,
            "alternatives": alternatives[[*first, *frame.columns.drop(first[:2])]],
        },
    )
    return outputs.write(found, question, _settings([search for search, _ in searches]))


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


def _run(searches: Sequence[Search], most: int | None, show: bool) -> int | None:
    """The steps that were taken, if that is not all of them. The searches take turns, so that each
    has something to show if they are stopped."""
    taken, running = 0, {search.steps(): search.most_steps for search in searches}
    with progress(sum(running.values()), "steps", show) as advance:
        try:
            while running and taken != most:
                for each in islice([*running], None if most is None else most - taken):
                    if next(each, "over") == "over":
                        advance(running.pop(each))
                    else:
                        advance(1)
                        running[each] -= 1
                    taken += 1
        except KeyboardInterrupt:
            logging.getLogger("shootout").warning(
                "Stopped. Confirming the best so far; Ctrl-C again quits."
            )
    return taken if running else None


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
            "figure": [
                "seconds"
                if aim.timed
                else f"best against {names[aim.against[0]]}"
                if aim.best
                else "win rate"
                for aim in aims.each
            ],
            "least": aims.least.round(6),
            "most": aims.most.round(6),
            "before": before.round(6),
            **columns("after", estimate),
            "met": (aims.misses(after) == 0) & ~aims.stalled(now),
        }
    )


def _changes(search: Search, plan: Plan, figures: pd.DataFrame, armoury: Armoury) -> pd.DataFrame:
    of, system = search.arena.of, search.arena.system
    rows = [
        (system, armoury.tiers.get(name), name, change.stat, change.before, change.after)
        for name, form in zip(search.names, search.changes(plan), strict=True)
        for change in form
    ]
    frame = pd.DataFrame(rows, columns=["system", "tier", of, *CHANGE])
    rates = figures[figures["figure"] == "win rate"].drop_duplicates(of).set_index(of)
    for name, column in {
        "_before": "before",
        "": "after",
        "_lo": "after_lo",
        "_hi": "after_hi",
    }.items():
        frame[f"win_rate{name}"] = frame[of].map(rates[column]).astype(float)
    if not any(isinstance(each, str) for each in frame["after"]):
        frame = frame.astype({"before": float, "after": int})
    return frame.assign(fits=bool(figures["met"].all()))


def _shown(frame: pd.DataFrame, of: str, group_by: str | None) -> pd.DataFrame:
    shown = (
        frame[["system", *(["tier"] if group_by else []), of, *CHANGE]].astype(object).map(key_text)
    )
    if frame["win_rate"].notna().any():
        old, new = (frame[end].map(whole_percent) for end in ("win_rate_before", "win_rate"))
        shown["win rate"] = (old + " to " + new).where(frame["win_rate"].notna(), "")
    return shown


def _settings(searches: Sequence[Search]) -> Iterator[tuple[str, int | str]]:
    for search in searches:
        for entry, form in zip(search.entries, search.changes(search.best), strict=True):
            yield from ((f"{entry[0].name}.{change.path}", change.after) for change in form)
