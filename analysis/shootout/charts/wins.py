"""Who wins each duel."""

from shootout.charts.axis import Axis
from shootout.charts.lanes import STACK_PX, Lanes
from shootout.charts.page import Page, chart
from shootout.charts.rows import by_game
from shootout.charts.theme import square

SHOOTER, TARGET = "#6a51a3", "#e6b655"  # neither is a game's colour


@chart
def wins(page: Page) -> None:
    """A bar for each game and match-up: the shooter's wins, then draws, then the target's."""
    bands = {
        "p_win": ("Shooter's side wins", SHOOTER),
        "p_draw": ("Draw", page.theme.faint),
        "p_loss": ("Target's side wins", TARGET),
    }
    key = [(label, square(fill)) for label, fill in bands.values()]
    page.open("Per cent of duels.", key=key + page.interval_key())
    rows = by_game(page, page.result.frame, "p_win")
    lanes = Lanes(page, rows, Axis(0, 1, marks={}), lane_px=STACK_PX + 6)
    rows = lanes.rows
    lanes.stack({column: (rows[column], fill) for column, (_, fill) in bands.items()})
    under = rows["y"] + STACK_PX / 2 + 1.5  # clear of the figures on the bar
    lanes.whiskers(under, rows["p_win_lo"], rows["p_win_hi"])
