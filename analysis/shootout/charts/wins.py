"""Who wins each duel."""

import numpy as np

from shootout.charts.captions import intervals, subtitle
from shootout.charts.lanes import Lanes
from shootout.charts.page import Key, Page, chart
from shootout.results.words.terms import whole_percent

MOST_ROWS = 150
BAR_PX = 18
SHOOTER, TARGET = "#6a51a3", "#e6b655"  # neither is a game's colour


@chart
def wins(page: Page) -> None:
    """A bar for each game and match-up: the shooter's wins, then draws, then the target's."""
    theme = page.theme
    bands = {
        "win": ("Shooter's side wins", SHOOTER),
        "draw": ("Draw", theme.faint),
        "loss": ("Target's side wins", TARGET),
    }
    key = [Key(label, {"color": fill}) for label, fill in bands.values()]
    page.open(
        favourite(page), subtitle(page, "Per cent of duels.", intervals(page, "Whiskers")), key
    )
    lanes, rows = Lanes.of_games(
        page,
        page.result.frame,
        "p_win",
        (0, 100),
        most=MOST_ROWS,
        ticks=None,
        lane_px=BAR_PX + 6,
    )
    rows = lanes.not_covered(rows)
    starts = np.zeros(len(rows))
    for name, (_, fill) in bands.items():
        shares = 100 * rows[f"p_{name}"].to_numpy(float)
        lanes.axes.barh(rows["y"], shares, BAR_PX, starts, color=fill, label=name)
        for start, share, y in zip(starts, shares, rows["y"], strict=True):
            lanes.within(start, start + share, y, whole_percent(share / 100)[:-1], fill)
        starts = starts + shares
    under = rows["y"] + BAR_PX / 2 + 1.5  # clear of the figures on the bar
    lanes.axes.hlines(under, 100 * rows["p_win_lo"], 100 * rows["p_win_hi"], theme.ink, lw=1.2)


def favourite(page: Page) -> str:
    """For a title. A side has the edge only where the intervals do not meet."""
    rows, words = page.result.frame.dropna(subset="p_win"), page.words
    if rows.empty:
        return words.headline()
    ahead = {
        "shooter's": rows[rows["p_win_lo"] > rows["p_loss_hi"]],
        "target's": rows[rows["p_loss_lo"] > rows["p_win_hi"]],
    }
    where = {
        side: f"{len(own)} of {len(rows)} cases" if words.varied else words.games([*own["system"]])
        for side, own in ahead.items()
        if len(own)
    }
    if not where:
        return "Neither side has a sure edge"
    (side, cases), *other = where.items()
    also = "".join(f", and the {side} in {cases}" for side, cases in other)
    return f"The {side} side has a sure edge in {cases}{also}"
