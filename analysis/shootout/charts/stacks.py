"""Bars that are split into shares: of outcomes, of wins, and of options."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import cycle

import numpy as np
import pandas as pd

from shootout.balance.tactics.finding import SIDE_NAMES, once
from shootout.charts.axis import Axis
from shootout.charts.lanes import Lanes, Row
from shootout.charts.lettering import width_px
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_game, check_room
from shootout.charts.theme import SHOOTER, TARGET, Style, ink_on, square
from shootout.combat.replaying import PLAINLY
from shootout.errors import unknown
from shootout.results.words.layouts import heading
from shootout.results.words.summary import in_points
from shootout.results.words.terms import OUTCOMES, PER_HIT, capital, plain, whole_percent

STACK_PX, MAX_BARS = 18, 150
# From the left: each outcome, and the event that it ends at.
BANDS = {"dead": "kill", "down": "down", "stunned": "stun", "hurt": "harm", "unhurt": "hit"}
MIN_SHARE = 0.005  # for an option to have a colour
CHOICES = {"aim_at": "called shot", "arc_m": "sweep, in metres", "burst": "rounds in a burst"}
# They tell options apart, and none is a game's colour.
FILLS = "#e6b655", "#6a51a3", "#7cc3c9", "#b5323c", "#b5d17f", "#7a5c3e", "#f0b3a3", "#c3a5dd"


def _stacked(
    page: Page,
    rows: pd.DataFrame,
    fills: Mapping[str, str],
    gap: float,
    aside: Mapping[str, Callable[[Row], str]] = {},
) -> Lanes:
    """The chances in those columns, end to end, and in per cent where there is room."""
    lanes = Lanes(page, rows, Axis(0, 1, marks={}), aside, lane_px=STACK_PX + gap)
    rows = lanes.rows = lanes.rows.dropna(subset=[*fills])
    starts, size = np.zeros(len(rows)), page.size - 0.5
    for column, fill in fills.items():
        chances = rows[column].to_numpy(float)
        lanes.axes.barh(rows["y"], chances, STACK_PX, starts, color=fill, label=column)
        for start, chance, y in zip(starts, chances, rows["y"], strict=True):
            words, left = whole_percent(round(chance, 9))[:-1], lanes.px(start)
            if width_px(words, size) + 3 <= (width := lanes.px(start + chance) - left):
                page.text(left + width / 2, y, words, size, colour=ink_on(fill), ha="center")
        starts = starts + chances
    return lanes


@chart
def outcomes(page: Page) -> None:
    """A stacked bar for each game and match-up: killed, knocked out, stunned, wounded or unhurt."""
    result, words, theme = page.result, page.words, page.theme
    key = [(OUTCOMES[outcome], square(theme.severity(outcome))) for outcome in BANDS]
    per = PER_HIT * words.leads_per_hit
    whole = "hits." if per or result.per_hit else "attacks. The rest miss."
    page.open(f"Per cent of {whole}", key=key)

    aside: dict[str, Callable[[Row], str]] = {
        capital(words.term(name).heading): partial(_percent, f"p_{name}{per}")
        for name in ("out", "fatal")
        if f"p_{name}" in result.frame
    }
    if per:
        aside[capital(heading(words, words.quantity("down")))] = partial(_percent, "p_down")
    rows = by_game(page, result.frame, words.quantity().column, most=300).assign(p_hit_per_hit=1.0)
    ends = rows[[f"p_{event}{per}" for event in BANDS.values()]].set_axis(list(BANDS), axis=1)
    rows[list(BANDS)] = ends.diff(axis=1).fillna(ends).clip(lower=0)
    lanes = _stacked(page, rows, {each: theme.severity(each) for each in BANDS}, 4, aside)
    track: Style = {"fc": "none", "ec": theme.faint, "lw": 0.7, "clip_on": False, "zorder": 0.9}
    lanes.axes.barh(lanes.rows["y"], 1, STACK_PX, **track)


def _percent(column: str, row: Row) -> str:
    return "" if pd.isna(row[column]) else whole_percent(row[column])


@chart
def wins(page: Page) -> None:
    """A bar for each game and match-up: the shooter's wins, then draws, then the target's."""
    fills = {"p_win": SHOOTER, "p_draw": page.theme.faint, "p_loss": TARGET}
    names = "Shooter's side wins", "Draw", "Target's side wins"
    key = [*zip(names, map(square, fills.values()), strict=True)]
    page.open("Per cent of duels.", key=key + page.interval_key())
    lanes = _stacked(page, by_game(page, page.result.frame, "p_win"), fills, 6)
    rows = lanes.rows
    under = rows["y"] + STACK_PX / 2 + 1.5  # clear of the figures on the bar
    lanes.whiskers(under, rows["p_win_lo"], rows["p_win_hi"])


@chart
def shares(page: Page, choice: str | None = None) -> None:
    """For each choice, or for the one that `choice` names, how it is split among its options."""
    rows = once(page.result.frame)
    if choice is not None and choice not in (known := {*rows["choice"]}):
        raise unknown("choice", choice, known)
    tactics = page.result.options
    choices = [choice] if choice else tactics.loc[tactics["share"] >= MIN_SHARE, "choice"].unique()
    rows = rows[rows["choice"].isin(choices)]
    widths = (rows["share_hi"] - rows["share"]).combine(rows["share"] - rows["share_lo"], max)
    margin = f"The widest margin of error is {in_points(widths.max())}." if len(rows) else ""
    title = "How often good players take each option"
    page.open("Per cent of choices.", margin, title=title, terms=False)
    for name in choices:
        _split(page, name, rows[rows["choice"] == name])


def _split(page: Page, choice: str, rows: pd.DataFrame) -> None:
    words, sides = page.words, SIDE_NAMES[page.result.base_study]

    def label(row: Row) -> str:
        side = sides[row["side"]] * ({*rows["side"]} != {"both"})
        return ", ".join(filter(None, [words.label({k: row[k] for k in words.varied}), side]))

    rows = rows.assign(label=[*map(label, rows.to_dict("records"))])
    bars = rows[["system", "label"]].drop_duplicates()
    bars = bars.sort_values("system", key=lambda own: own.map(words.systems.index), kind="stable")
    check_room(len(bars), MAX_BARS, "bars")
    table = rows.pivot_table("share", ["system", "label"], "option", sort=False, fill_value=0)
    table = table.loc[pd.MultiIndex.from_frame(bars)]
    options = [each for each in rows["option"].unique() if table[each].max() >= MIN_SHARE]
    options.sort(key=lambda each: int(each) if each.isdecimal() else 0)
    inks = cycle(FILLS)
    fills = {e: page.theme.faint if PLAINLY.get(choice, "no") == e else next(inks) for e in options}
    page.paragraph(capital(CHOICES.get(choice, plain(choice))), page.size + 1, gap=2, bold=True)
    page.key([(words.name(option), square(fill)) for option, fill in fills.items()])
    games = bars["system"].map(words.game)
    if bars["label"].any():
        bars = bars.assign(heading=games) if words.systems[1:] else bars
    else:
        bars = bars.assign(label=games)
    # A bare option may have the name of another column, such as "label".
    bars = bars.assign(**{f"p_{option}": table[option].to_numpy() for option in fills})
    _stacked(page, bars, {f"p_{option}": fill for option, fill in fills.items()}, 3)
    page.top += 10
