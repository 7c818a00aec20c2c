"""What one attack does, with the games on one scale."""

import numpy as np

from shootout.charts.lanes import Lanes
from shootout.charts.page import Key, Page, chart
from shootout.results.words.layouts import heading
from shootout.results.words.terms import OUTCOMES, PER_HIT, capital, whole_percent

# From the left: each outcome, and the event that it ends at.
BANDS = {"dead": "kill", "down": "down", "stunned": "stun", "hurt": "harm", "unhurt": "hit"}
BAR_PX = 18


@chart
def outcomes(page: Page) -> None:
    """A stacked bar for each game and match-up: killed, knocked out, stunned, wounded or unhurt."""
    result, words, theme = page.result, page.words, page.theme
    key = [Key(OUTCOMES[outcome], {"color": theme.severity(outcome)}) for outcome in BANDS]
    per = PER_HIT * words.leads_per_hit
    whole = "hits." if per or result.per_hit else "attacks. The rest miss."
    subtitle = f"{words.asked()} Per cent of {whole}"
    page.open(words.headline(), f"{subtitle} {words.margin(words.quantity())}", key)

    names = [name + per for name in ("out", "fatal") if f"p_{name}" in result.frame]
    asides = [words.quantity(name) for name in (*names, *["down"] * bool(per))]
    heads = [capital(heading(words, each).removesuffix(" per hit")) for each in asides]
    by = words.quantity().column
    lanes, rows = Lanes.of_games(
        page, result.frame, by, (0, 100), ticks=None, lane_px=BAR_PX + 4, aside=heads
    )
    rows = lanes.not_covered(rows).assign(p_hit_per_hit=1.0).dropna(subset=f"p_down{per}")
    lanes.axes.barh(rows["y"], 100, BAR_PX, fc="none", ec=theme.faint, lw=0.7, clip_on=False)
    starts = np.zeros(len(rows))
    for outcome, event in BANDS.items():
        ends, fill = 100 * rows[f"p_{event}{per}"].to_numpy(float), theme.severity(outcome)
        lanes.axes.barh(rows["y"], ends - starts, BAR_PX, starts, color=fill, label=outcome)
        for start, end, y in zip(starts, ends, rows["y"], strict=True):
            lanes.within(start, end, y, whole_percent((end - start) / 100)[:-1], fill)
        starts = ends
    for column, aside in enumerate(asides):
        for y, chance in rows[["y", aside.column]].dropna().to_numpy():
            lanes.put(column, y, whole_percent(chance))
