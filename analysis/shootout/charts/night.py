"""How a party fares: fight by fight, against gangs of each size, and character by character."""

from collections.abc import Sequence

import pandas as pd

from shootout.charts.axis import Axis, of_chances
from shootout.charts.bars import bars
from shootout.charts.captions import first_to_last, say_gaps, span
from shootout.charts.page import Page, chart
from shootout.charts.panels import ENDS_PX, Plot, band_key, panels
from shootout.charts.rows import by_game, by_heading, check_room, match_ups
from shootout.errors import InputError
from shootout.results.members import field_of
from shootout.results.provenance import has_deaths
from shootout.results.words.terms import capital, plain, series, whole_percent
from shootout.spelling import option_text

CHANCES = {"p_win": "Party wins", "p_tie": "A tie", "p_any_death": "A death", "p_wipe": "A wipe"}
CURVES = {"p_win": "The party wins", "p_any_death": "A character dies"}
FATES = {"p_falls": "Falls", "p_dies": "Dies"}
MAX_GROUPS, MAX_CURVES = 100, 60


@chart
def night(page: Page) -> None:
    """The chance of winning, of a death and of a wipe, up to the end of each fight."""
    wipe = page.words.term("wipe").definition
    about = f"Each chance counts from the start of the {page.words.trial}."
    page.open(about, wipe, key=page.interval_key())
    titles = {f"p_{name}": CHANCES[f"p_{name}"] for name in page.result.chances}
    bars(page, by_game(page, page.result.frame, "p_any_death", MAX_GROUPS), titles)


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
    titles = [*CURVES.values()][: 1 + has_deaths(whole.provenance)]
    for at, label in enumerate(labels):
        for place in panels(page, titles, len(titles), heading=label):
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
    title, titles = _likeliest(page, frame, keys), FATES
    if not has_deaths(whole.provenance):
        about, title = f"Counted {whole.span}.", "Each character's chance of falling"
        titles = {"p_falls": FATES["p_falls"]}
    page.open(about, key=page.interval_key(), title=title, terms=False)
    if len(frame):
        bars(page, by_game(page, frame, [*titles][-1], MAX_GROUPS, [*keys, "character"]), titles)
    say_gaps(page, whole.frame, "p_win", why=False)


@chart
def resources(page: Page) -> None:
    """What each character deals, heals and spends in each fight, and has left after it."""
    result, words = page.result, page.words
    if not result.spending:
        raise InputError("resources needs a game file whose State counts something.")
    frame = result.resources.dropna(subset=result.spending, how="all")
    check_room(len(frame), MAX_GROUPS, "characters in all its fights")
    keys = [key for key in ["system"] * bool(words.systems[1:]) + result.varied if key != "fight"]
    cases = (words.label({key: row[key] for key in keys}) for row in frame.to_dict("records"))
    headings = [
        f"{capital(fight)}{f' ({case})' * bool(case)}"
        + f", which {whole_percent(reached)} of {words.trial}s reach" * (reached < 0.99)
        for fight, case, reached in zip(
            result.fight_names(frame), cases, frame["p_reached"], strict=True
        )
    ]
    about = f"Each bar is an average for one fight alone, among the {words.trial}s that reach it."
    title = "What each character deals, spends and has left, fight by fight"
    page.open(about, key=page.interval_key(), title=title, terms=False)
    rows = frame.assign(heading=headings, label=frame["character"].map(words.own))
    columns = [each for each in result.spending if frame[each].any()]
    if columns:
        titles = {column: capital(plain(field_of(column))) for column in columns}
        bars(page, by_heading(page, rows, columns[0]), titles, columns, "{:,.1f}".format)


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
