"""What one attack does, with the games on one scale."""

from functools import partial

import pandas as pd

from shootout.charts.axis import Axis
from shootout.charts.lanes import STACK_PX, Lanes, Row
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_game
from shootout.charts.theme import square
from shootout.results.words.layouts import heading
from shootout.results.words.terms import OUTCOMES, PER_HIT, capital, whole_percent

# From the left: each outcome, and the event that it ends at.
BANDS = {"dead": "kill", "down": "down", "stunned": "stun", "hurt": "harm", "unhurt": "hit"}


@chart
def outcomes(page: Page) -> None:
    """A stacked bar for each game and match-up: killed, knocked out, stunned, wounded or unhurt."""
    result, words, theme = page.result, page.words, page.theme
    key = [(OUTCOMES[outcome], square(theme.severity(outcome))) for outcome in BANDS]
    per = PER_HIT * words.leads_per_hit
    whole = "hits." if per or result.per_hit else "attacks. The rest miss."
    page.open(f"Per cent of {whole}", key=key)

    names = [name + per for name in ("out", "fatal") if f"p_{name}" in result.frame]
    aside = {
        capital(heading(words, each).removesuffix(" per hit")): partial(_percent, each.column)
        for each in map(words.quantity, (*names, *["down"] * bool(per)))
    }
    rows = by_game(page, result.frame, words.quantity().column, most=300)
    lanes = Lanes(page, rows, Axis(0, 1, marks={}), aside, lane_px=STACK_PX + 4)
    rows = lanes.rows = lanes.rows.assign(p_hit_per_hit=1.0).dropna(subset=f"p_down{per}")
    lanes.axes.barh(rows["y"], 1, STACK_PX, fc="none", ec=theme.faint, lw=0.7, clip_on=False)
    ends = rows[[f"p_{event}{per}" for event in BANDS.values()]].set_axis(list(BANDS), axis=1)
    shares = ends.diff(axis=1).fillna(ends).clip(lower=0)
    lanes.stack({outcome: (shares[outcome], theme.severity(outcome)) for outcome in BANDS})


def _percent(column: str, row: Row) -> str:
    return "" if pd.isna(row[column]) else whole_percent(row[column])
