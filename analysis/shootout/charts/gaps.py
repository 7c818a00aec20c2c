"""The match-ups on which the games are furthest apart."""

import pandas as pd

from shootout.catalogue import Spec, checked
from shootout.charts.axis import ends, of_figures
from shootout.charts.dots import DOTS_PX, game_dots, missing_dots
from shootout.charts.lanes import Lanes, Row
from shootout.charts.page import Page, chart
from shootout.charts.rows import match_ups, varied

TOP = Spec("", int, least=1, most=150)


@chart
def gaps(page: Page, top: int = 15) -> None:
    """Each game's figure on one line, for the `top` match-ups with the widest gaps."""
    frame, words, quantity = page.result.frame, page.words, page.words.quantity()
    rows, column = frame.head(int(checked(TOP, top, "top"))), quantity.column
    some = f"The widest {len(rows)} of {len(frame):,} match-ups." * (len(frame) > len(rows))
    page.open(some, key=page.game_key(page.game_dot))

    def size(row: Row) -> str:
        return quantity.change(row["gap"]) if row["gap_lo"] > 0 or not row["gap"] else "unsure"

    place, labels = match_ups(page, rows, "gap", len(rows), varied(page, frame) or ["weapon"])
    rows = rows.assign(label=place.map(labels.__getitem__)).iloc[place.argsort()]
    figures = pd.concat(
        rows[ends(f"{column}_{system}")].set_axis(ends(column), axis=1).assign(system=system)
        for system in words.systems
    ).astype(dict.fromkeys(ends(column), float))
    axis = of_figures(quantity, figures[ends(column)])
    aside = {"Gap, points" if quantity.is_chance else "Gap": size}
    lanes = Lanes(page, rows[["label", "gap", "gap_lo"]], axis, aside, lane_px=DOTS_PX)
    game_dots(lanes, quantity, figures.join(lanes.rows["y"]).assign(hollow=False))
    missing_dots(page, [s for s in words.systems if rows[f"{column}_{s}"].isna().any()])
    pairs = page.result.details["agreement"].dropna().to_dict("records")
    if taus := [f"{words.games([p['system'], p['other']])}, {p['tau']:.2f}" for p in pairs]:
        agreement = "How alike they order the weapons, from 1 (the same) to -1 (reversed)"
        page.small(f"{agreement}: {'; '.join(taus)}.")
