"""The match-ups on which the games are furthest apart."""

import pandas as pd

from shootout.catalogue import Spec, checked
from shootout.charts.figures import (
    DOTS_PX,
    Scale,
    clear_corner,
    ends,
    game_dot_key,
    game_dots,
    missing_dots,
    varied,
)
from shootout.charts.lanes import Lane, Lanes
from shootout.charts.page import SMALL_PT, Page, chart

MOST_MATCH_UPS = 150


@chart
def gaps(page: Page, top: int = 15) -> None:
    """Each game's figure on one line, for the `top` match-ups with the widest gaps."""
    top = int(checked(Spec("", int, least=1, most=MOST_MATCH_UPS), top, "top"))
    frame, words, scale = page.result.frame, page.words, Scale(page)
    rows = frame.head(top)
    some = f"The widest {len(rows)} of {len(frame):,} match-ups." if len(frame) > top else ""
    page.open(words.headline(), scale.subtitle(some), game_dot_key(page))

    place, labels = page.match_ups(rows, "gap", top, varied(page, frame) or ["weapon"])
    figures = pd.concat(
        rows[ends(f"{scale.column}_{system}")]
        .astype(float)
        .set_axis(ends(scale.column), axis=1)
        .assign(system=system, place=place, hollow=False)
        for system in words.systems
    )
    lanes = Lanes(
        page,
        [Lane("", label) for label in labels],
        scale.limits(figures[ends(scale.column)]),
        scale.unit,
        ticks=scale.ticks,
        lane_px=DOTS_PX,
        aside=["Gap, points" if scale.quantity.is_chance else "Gap"],
    )
    clear_corner(lanes)
    game_dots(lanes, scale, figures.assign(y=lanes.y[figures["place"]]))
    for y, gap, least in zip(lanes.y[place], rows["gap"], rows["gap_lo"], strict=True):
        lanes.put(0, y, scale.quantity.change(gap) if least > 0 or not gap else "unsure")

    page.top += 8
    missing_dots(page, [s for s in words.systems if rows[f"{scale.column}_{s}"].isna().any()])
    pairs = page.result.details["agreement"].dropna().to_dict("records")
    if taus := [f"{words.games([p['system'], p['other']])}, {p['tau']:.2f}" for p in pairs]:
        agreement = "How alike they order the weapons, from 1 (the same) to -1 (reversed)"
        page.paragraph(f"{agreement}: {'; '.join(taus)}.", SMALL_PT, gap=0)
