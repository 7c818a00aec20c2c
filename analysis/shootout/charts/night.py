"""How a party fares: fight by fight, against gangs of each size, and character by character."""

from collections.abc import Sequence

import pandas as pd

from shootout.charts.axis import Axis, of_chances
from shootout.charts.bars import bars
from shootout.charts.captions import first_to_last, say_gaps, span
from shootout.charts.page import Page, chart
from shootout.charts.panels import ENDS_PX, Plot, band_key, panels
from shootout.charts.rows import by_game, match_ups
from shootout.errors import InputError
from shootout.results.words.terms import series
from shootout.spelling import option_text

CHANCES = {"p_win": "Party wins", "p_any_death": "A death", "p_wipe": "A wipe"}
CURVES = {"p_win": "The party wins", "p_any_death": "A character dies"}
FATES = {"p_falls": "Falls", "p_dies": "Dies"}
MAX_GROUPS, MAX_CURVES = 100, 60


@chart
def night(page: Page) -> None:
    """The chance of winning, of a death and of a wipe, up to the end of each fight."""
    wipe = page.words.term("wipe").definition
    page.open("Each chance counts from the start of the night.", wipe, key=page.interval_key())
    bars(page, by_game(page, page.result.frame, "p_any_death", MAX_GROUPS), CHANCES)


@chart
def difficulty(page: Page) -> None:
    """The chance of winning, and of a death, against the size of the gang."""
    if "gang" not in page.result.varied:
        raise InputError(
            f"difficulty needs several sizes of gang. Give {option_text('gang', 2, 4, 6)}."
        )
    whole = page.result.whole_night
    frame = whole.frame.dropna(subset="gang")  # the gang as listed has no place on the scale
    keys = [key for key in whole.varied if key != "gang"]
    page.open(
        f"Counted {whole.span}. The figures are from the smallest gang to the largest.",
        key=page.game_key(page.game_line) + band_key(page),
        title=_favoured(page, frame, keys),
    )
    ticks = {float(size): f"{size:g}" for size in frame["gang"].unique()}
    x = Axis(min(ticks), max(*ticks, min(ticks) + 1), "number of foes", marks=ticks)
    match_up, labels = match_ups(page, frame, "p_any_death", MAX_CURVES, keys)
    for at, label in enumerate(labels):
        for place in panels(page, [*CURVES.values()], len(CURVES), heading=label):
            cells, column = frame[match_up == at], list(CURVES)[place]
            plot = Plot(page, x, of_chances(1), 140, ENDS_PX)
            plot.game_lines(cells, "gang", column, first_to_last)
            say_gaps(page, cells, column, why=False)  # which may be the night's, and not a game's


@chart
def fates(page: Page) -> None:
    """Each character's chance of falling and of dying, over the whole night."""
    whole = page.result.whole_night
    frame, keys = whole.characters, whole.varied
    about = f"Counted {whole.span}. To fall is to be knocked out, left helpless or killed."
    page.open(about, key=page.interval_key(), title=_likeliest(page, frame, keys), terms=False)
    if len(frame):
        bars(page, by_game(page, frame, "p_dies", MAX_GROUPS, [*keys, "character"]), FATES)
    say_gaps(page, whole.frame, "p_win", why=False)


def _favoured(page: Page, frame: pd.DataFrame, keys: Sequence[str]) -> str:
    """The largest gang tried that the party surely beats more often than not."""
    rows = frame.dropna(subset="p_win")
    favoured = rows["p_win_lo"] > 0.5
    if keys or favoured.all() or not favoured.groupby(rows["system"], observed=True).any().all():
        return ""
    most = rows[favoured].groupby("system", sort=False, observed=True)["gang"].max()
    tried = rows.groupby("system", sort=False, observed=True)["gang"].max()
    sizes = most.map("{:g}".format).mask(most == tried, most.map("{:g} or more".format)).to_dict()
    where = (
        f"{size} in {page.words.games([str(system) for system in sizes if sizes[system] == size])}"
        for size in dict.fromkeys(sizes.values())
    )
    return f"Of the gangs tried, the largest that the party usually beats is {series(where)}"


def _likeliest(page: Page, frame: pd.DataFrame, keys: Sequence[str]) -> str:
    """Someone is named only where their interval clears all the others'."""
    if frame.empty:
        return ""
    cases = frame.groupby([*keys, "system"], sort=False, dropna=False, observed=True)
    ranked = (own.sort_values("p_dies", ascending=False) for _, own in cases)
    clear = (own for own in ranked if own["p_dies_lo"].iloc[0] > own["p_dies_hi"].iloc[1:].max())
    sure = pd.DataFrame([own.iloc[0] for own in clear])
    if sure.empty:
        return f"A character's chance of dying is {span(frame['p_dies'])}"
    name = sure["character"].mode()[0]
    own = sure[sure["character"] == name]
    where = f"{len(own)} of {cases.ngroups} cases" if keys else page.words.games([*own["system"]])
    return f"The likeliest to die is {page.words.own(name)} in {where}, at {span(own['p_dies'])}"
