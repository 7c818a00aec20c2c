"""What moves a figure most: its stats, or our rulings."""

from functools import partial

import numpy as np
import pandas as pd

from shootout.charts.axis import ends, of_changes, of_figures
from shootout.charts.captions import signed
from shootout.charts.lanes import Lanes, Row
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_game, by_heading, check_room, match_ups, varied
from shootout.charts.theme import PALE, dot, square
from shootout.errors import InputError, unknown
from shootout.results.words.terms import capital, plain, stat_name

MAX_STATS, MAX_RULINGS = 150, 25
BAR_PX = 8
# Each step of a stat: whether it is raised, and whether by a single point.
RUNGS = {"least": (False, False), "most": (True, False), "down": (False, True), "up": (True, True)}


@chart
def tornado(page: Page, measure: str | None = None) -> None:
    """A bar for each stat or ruling. Of a duel's stats, `measure` may be win or survive."""
    question = page.words.question
    of_stats = question["vary"] == "stats"
    measured = list(page.result.told["measures"]) if of_stats else [question["measure"]]
    if measure is not None and measure not in measured:
        raise unknown("measure of this finding", measure, measured)
    if of_stats:
        _stats(page, measure or measured[0], is_first=measure in (None, measured[0]))
    else:
        _rulings(page)


def _stats(page: Page, measure: str, is_first: bool) -> None:
    words, muted, quantity = page.words, page.theme.muted, page.words.quantity(measure)
    check_room(len(page.result.frame), MAX_STATS, "stats")
    key = [(f"{game}, 1 higher", style) for game, style in page.game_key()]
    key.append(("1 lower", square(muted)))
    if (span := words.question["span"]) > 1:
        key.append((f"Pale: by up to {span}", square(muted, PALE)))
    page.open(
        "Each stat is moved alone.",
        quantity.term.definition,
        key=key + page.interval_key(),
        title="" if is_first else f"What a point of each stat does to the {quantity.term.words}",
        terms=False,  # the usual margin is the average's, which is narrower than those of the bars
    )

    def text(rung: str, row: Row) -> str:
        by = row[f"{measure}_{rung}"]
        return "" if not row["moves"] else "at limit" if pd.isna(by) else signed(quantity, by)

    rows, steps = _stat_rows(page, f"{measure}_per_point"), [f"{measure}_{r}" for r in RUNGS]
    rows = rows.assign(moves=rows[steps].astype(float).fillna(0).any(axis=1))
    heads = {} if page.narrow else {"1 lower": "down", "1 higher": "up"}
    aside = {
        h: partial(text, rung) for h, rung in (heads | {"Average a point": "per_point"}).items()
    }
    axis = of_changes(quantity, rows[[column for step in steps for column in ends(step)]])
    lanes = Lanes(page, rows, axis, aside, lane_px=22)
    lanes.axes.axvline(0, color=muted, lw=0.8)
    unused = f"no rule of this {words.trial} uses it", "never used", "unused"
    for y, is_read in lanes.rows.loc[~rows["moves"], ["y", "read"]].to_numpy():
        lanes.remark(y, *(("changed no outcome", "no effect") if is_read else unused))
    rows = lanes.rows = lanes.rows[rows["moves"]]
    for step, (raised, single) in zip(steps, RUNGS.values(), strict=True):
        y, inks = rows["y"] + (-BAR_PX if raised else BAR_PX) / 2, rows["ink"] if raised else muted
        lanes.bars(step, BAR_PX, single, y=y, color=inks, alpha=1 if single else PALE)


def _stat_rows(page: Page, by: str) -> pd.DataFrame:
    """Under a heading for each match-up and game."""
    frame, words = page.result.frame, page.words
    match_up, labels = match_ups(page, frame, None, MAX_STATS, varied(page, frame))
    cases = zip(frame["system"].map(words.game), match_up.map(labels.__getitem__), strict=True)
    names = [
        words.own(words.labels.get(stat) or capital(stat_name(system, stat)))
        + " (derived)" * (role == "derived")
        for system, stat, role in frame[["system", "stat", "role"]].to_numpy()
    ]
    rows = frame.assign(heading=[": ".join(filter(None, case)) for case in cases], label=names)
    games = frame["system"].map(words.systems.index)
    return by_heading(page, rows.iloc[np.lexsort((games, match_up))], by)


def _rulings(page: Page) -> None:
    frame, words, quantity = page.result.frame, page.words, page.words.quantity()
    moving = frame[frame["change"] != 0]
    rows = moving.head(MAX_RULINGS)
    page.open(
        f"Of the single changes tried, {len(moving) or 'none'} of {len(frame)} moved it.",
        "Each bar is of the match-up that moves most." if len(rows) else "",
        f"The largest {len(rows)} are shown." if len(rows) < len(moving) else "",
        key=page.game_key() + page.interval_key() if len(rows) else [],
    )
    axis = of_changes(quantity, rows.filter(ends("change")), room=0.12)
    if rows.empty:
        rows = pd.DataFrame({"label": map(words.game, words.systems), "change": 0})
        lanes = Lanes(page, rows, axis)
        lanes.axes.plot(rows["change"], lanes.rows["y"], **dot(page.theme.muted))
        lanes.values(["change"], lambda _: ["no ruling tried moves it", "unmoved"])
        return

    def wordings(row: Row) -> list[str]:
        by, where = signed(quantity, row["change"]), words.label({key: row[key] for key in keys})
        return [f"{by} ({where})", by] if where else [by]

    keys, flips = varied(page, frame), rows["weapon_flips"] + rows["system_flips"]
    names = [words.own(capital(_ruling(page, *each))) for each in rows[["switch", "value"]].values]
    rows = rows.assign(label=names, label_ink=rows["system"].map(page.colour))
    aside = {"Rankings reversed": lambda row: f"{row['flips']:,}" if row["flips"] else ""}
    rows = by_heading(page, rows.assign(flips=flips), "change")
    lanes = Lanes(page, rows, axis, aside if flips.any() else {}, lane_px=20)
    lanes.axes.axvline(0, color=page.theme.muted, lw=0.8)
    lanes.bars("change", 13)
    lanes.bar_values("change", wordings)


@chart
def spread(page: Page) -> None:
    """A dot for each figure, on a bar of all that any one changed ruling makes of it."""
    if "spread" not in page.result.details:
        raise InputError("The spread chart is of rulings. Run sensitivity with vary='rules'.")
    frame, words, muted = page.result.details["spread"], page.words, page.theme.muted
    # The finding's own rows lack a game that had no ruling to try, but it has figures here.
    words.systems = [name for name in words.provenance["systems"] if name in set(frame["system"])]
    key = [("With our rulings", dot(muted)), ("With any one ruling changed", square(muted, PALE))]
    page.open(key=key + page.interval_key())

    quantity, frame = words.quantity(), frame.assign(width=frame["most"] - frame["least"])
    marks = [*ends(quantity.column), "least", "most"]
    aside = {"With our rulings": lambda row: quantity.text(row[quantity.column])}
    axis = of_figures(quantity, frame[marks], room=0.3)
    lanes = Lanes(page, by_game(page, frame, "width", keys=varied(page, frame)), axis, aside)
    for ink, own in lanes.rows.groupby("ink", sort=False):
        figure, low, high, least, most = own[marks].to_numpy(float).T
        lanes.axes.barh(own["y"], most - least, 12, least, color=ink, alpha=PALE)
        lanes.axes.plot(figure, own["y"], **dot(str(ink)))
        lanes.whiskers(own["y"], low, high)
    lanes.values(marks, lambda row: _wordings(page, row))


def _wordings(page: Page, row: Row) -> list[str]:
    """The longest first, which names the ruling that moves it furthest."""
    if not row["width"]:
        return ["no ruling tried moves it", "unmoved"]
    quantity = page.words.quantity()
    least, most = (quantity.text(row[end]) for end in ("least", "most"))
    span = f"{least} to {most}" if least != most else "barely moves"
    end = max("least", "most", key=lambda each: abs(row[each] - row[quantity.column]))
    switch, _, reading = row[f"{end}_by"].partition(" = ")
    return [f"{span} ({_ruling(page, switch, reading)})", span]


def _ruling(page: Page, switch: str, reading: object) -> str:
    name = page.words.own(switch) if switch in page.words.labels else plain(switch)
    return f"{name} = {str(reading).replace('_', ' ')}"
