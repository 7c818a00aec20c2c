"""Words for how a rebalance's goals came out, and for what stands in their way."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from shootout.balance.armoury.forecasts import A_MISS
from shootout.balance.armoury.listing import Armoury
from shootout.balance.armoury.search import Search
from shootout.notes import Level, NoteKind
from shootout.spelling import option_text

MAX_TOLD = 3

OUTCOME = NoteKind("outcome", Level.DECISIVE, "For “{goal}” in {game}: {each}.")
MOVE = NoteKind("move", Level.DETAIL, "{name} from {before} to {after}")
MISS = NoteKind(
    "miss", Level.DETAIL, "{game}: {name}'s {figure} is {now}, and not {least} to {most}."
)
NOT_YET = NoteKind("not_yet", Level.WARNING, "Not yet met in {miss}")
IN_THE_WAY = NoteKind("in_the_way", Level.WARNING, "In the way in {miss} {why}.")
TWINS = NoteKind(
    "twins",
    Level.DECISIVE,
    "In {game}, it should {gain} to make two {of}s alike in every stat. To permit that, add {how}.",
)
ADVICE = NoteKind(
    "come_nearer",
    Level.DECISIVE,
    "To come nearer, let stats move further with {span}, raise {within}, add a stat to "
    "{may_change}, or leave out what is in the way.",
)


def outcomes(figures: pd.DataFrame, armoury: Armoury) -> Iterator[str]:
    """For goals such as a time or a match-up, whose figures the table of changes cannot show."""
    for (system, goal), rows in figures.groupby(["system", "goal"], sort=False):
        each = (
            MOVE(name=row[armoury.of], **{end: _text(row, row[end]) for end in ("before", "after")})
            for _, row in rows.iterrows()
        )
        yield OUTCOME(goal=goal, game=armoury.analysis.game(system), each=each)


def obstacles(
    search: Search, figures: pd.DataFrame, locked: Sequence[str], armoury: Armoury, stopped: bool
) -> Iterator[str]:
    """For the figures that are furthest out of their bounds. A search that was stopped has not
    shown why."""
    misses, arena = search.aims.misses(figures["after"].to_numpy()), search.arena
    for place in np.argsort(-misses, kind="stable")[: min((misses > 0).sum(), MAX_TOLD)]:
        row = figures.iloc[place]
        figure = "time" if row["figure"] == "seconds" else row["figure"]
        now, least, most = (_text(row, row[name]) for name in ("after", "least", "most"))
        miss = MISS(
            game=arena.game, name=row[arena.of], figure=figure, now=now, least=least, most=most
        )
        if stopped:
            yield NOT_YET(miss=miss)
        else:
            why = _why(search, place, row, row[arena.of] in locked, armoury)
            yield IN_THE_WAY(miss=miss, why=why)
    if search.better_with_twins():
        gain = "meet the goal" if misses.any() else "take fewer changes"
        yield TWINS(game=arena.game, gain=gain, of=arena.of, how=option_text("allow_twins", True))


def advice() -> str:
    return ADVICE(**{name: option_text(name) for name in ("span", "within", "may_change")})


def _why(search: Search, aim: int, row: pd.Series, locked: bool, armoury: Armoury) -> str:
    if locked:
        return "It is locked"
    if (reach := search.reach(aim)) is None:
        return "The search did not get to it"
    if row["after_lo"] <= row["most"] and row["after_hi"] >= row["least"]:
        return "That is within the luck of the dice"
    low = row["after"] < row["least"]
    furthest = max(reach[1], row["after"]) if low else min(reach[0], row["after"])
    if furthest >= row["least"] if low else furthest <= row["most"]:
        miss = max(row["least"] - row["after"], row["after"] - row["most"])
        if miss < search.aims.unit[aim] / A_MISS:
            return "Short of a full fix, so small a miss was not worth another change"
        return "The changes that would mend it put another out, or make it another's twin"
    why = f"No allowed change to it takes that past about {_text(row, furthest, 0)}"
    why += ", with the tiers kept in order" * (row[search.arena.of] in search.held_back)
    if len(figures := search.by_situation(aim)) > 1:
        situation = (min if low else max)(figures, key=figures.__getitem__)
        label = armoury.label(search.arena.situations[situation])
        why += f". It is {'lowest' if low else 'highest'} here: {label} "
        why += f"({_text(row, figures[situation], 0)})"
    return why


def _text(row: pd.Series, figure: float, places: int = 1) -> str:
    return f"{figure:.3g} s" if row["figure"] == "seconds" else f"{figure:.{places}%}"
