"""How a party fares: fight by fight, against gangs of each size, and character by character."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from shootout.charts.captions import first_to_last, intervals, spread, subtitle
from shootout.charts.lanes import TALL, Lanes
from shootout.charts.lettering import line_px, width_px
from shootout.charts.page import SMALL_PT, Page, chart
from shootout.charts.panels import Box, Panel, Plot, lay_out, line_key, marks
from shootout.errors import InputError
from shootout.results.words.terms import series, term, whole_percent
from shootout.spelling import option_text

CHANCES = {"p_win": "Party wins", "p_any_death": "A death", "p_wipe": "A wipe"}
FATES = {"p_falls": "Falls", "p_dies": "Dies"}
MOST_GROUPS, MOST_CURVES = 100, 60
BAR_PX, GAP = 15, 10  # the gap between two columns is in per cent of one
ENDS_PX = 80


@chart
def night(page: Page) -> None:
    """The chance of winning, of a death and of a wipe, up to the end of each fight."""
    told = "Each chance counts from the start of the night.", term("wipe").definition
    page.open(_odds(page), subtitle(page, *told, intervals(page, "Whiskers")))
    _bars(page, page.result.frame, CHANCES, "p_any_death", page.words.varied)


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
    told = (
        f"Counted {whole.span}.",
        "The figures are from the smallest gang to the largest.",
        intervals(page, "Bands"),
    )
    page.open(_favoured(page, frame, keys), subtitle(page, *told), line_key(page))
    ticks = {float(size): f"{size:g}" for size in frame["gang"].unique()}
    limits = min(ticks), max(*ticks, min(ticks) + 1)

    def draw(cells: pd.DataFrame, column: str, box: Box) -> float:
        plot, ends = Plot(page, box, limits, ticks, right=ENDS_PX, height=140), []
        plot.unit("number of foes")
        for system, own in cells.sort_values("gang").groupby("system", observed=True):
            plot.curve(own["gang"].to_numpy(float), own, column, **marks(page, system))
            if len(known := own[column].dropna()):
                ends.append((100 * known.iloc[-1], first_to_last(known), page.colour(system)))
        plot.label_ends(ends)
        plot.note(_left_out(page, cells, " at some sizes"))
        return plot.foot

    match_up, labels = page.match_ups(frame, "p_any_death", MOST_CURVES, keys)
    panels = {"p_win": "The party wins", "p_any_death": "A character dies"}
    groups = [
        (label, [Panel(t, partial(draw, frame[match_up == at], c)) for c, t in panels.items()])
        for at, label in enumerate(labels)
    ]
    lay_out(page, groups, len(panels))


@chart
def fates(page: Page) -> None:
    """Each character's chance of falling and of dying, over the whole night."""
    whole = page.result.whole_night
    frame = whole.characters
    told = f"Counted {whole.span}. To fall is to be knocked out, left helpless or killed."
    page.open(
        _likeliest(page, frame, whole.varied), subtitle(page, told, intervals(page, "Whiskers"))
    )
    if len(frame):
        _bars(page, frame, FATES, "p_dies", [*whole.varied, "character"])
    page.paragraph(_left_out(page, whole.cells, " in some cases" * bool(whole.varied)), SMALL_PT)


def _bars(
    page: Page, frame: pd.DataFrame, heads: Mapping[str, str], by: str, keys: Sequence[str]
) -> None:
    """A column of bars for each chance, on tracks that stand for 100%."""
    starts = {column: place * (100 + GAP) for place, column in enumerate(heads)}
    top, limits = page.top, (0, max(starts.values()) + 100)
    page.top += line_px(page.size)
    lanes, rows = Lanes.of_games(
        page, frame, by, limits, most=MOST_GROUPS, keys=keys, ticks=None, lane_px=BAR_PX + 6
    )
    for level in rows.loc[rows[by].isna(), "y"]:
        lanes.remark(level, "not covered")
    rows, levels = rows.dropna(subset=by), [top]
    if page.top - top > TALL:
        levels.append(page.top)
        page.top += line_px(page.size)
    inks, y = [page.colour(system) for system in rows["system"]], rows["y"].to_numpy()
    for column, start in starts.items():
        for level in levels:
            at = lanes.px(start + 50), level + 0.8 * line_px(page.size)
            page.text(*at, heads[column], bold=True, ha="center", va="baseline")
        low, share, high = (100 * rows[column + end].to_numpy(float) for end in ("_lo", "", "_hi"))
        lanes.axes.barh(y, 100, BAR_PX, start, color=page.theme.faint, alpha=0.5)
        lanes.axes.barh(y, share, BAR_PX, start, color=inks, label=column)
        lanes.axes.hlines(y + BAR_PX / 2 + 1.5, start + low, start + high, page.theme.ink, lw=1.2)
        for chance, level, ink in zip(rows[column], y, inks, strict=True):
            words, end, size = whole_percent(chance), start + 100 * chance, page.size - 0.5
            if chance > 0.5 and width_px(words, size) + 3 <= lanes.px(end) - lanes.px(start):
                lanes.within(start, end, level, words, ink)
            else:
                page.text(lanes.px(end) + 3, level, words, size)


def _left_out(page: Page, cells: pd.DataFrame, where: str) -> str:
    """The reason may be the night's own, such as too many fighters, and not a game's."""
    games = page.words.games([*cells.dropna(subset="not_covered")["system"].unique()])
    return f"{games}: not covered{where}. The result's notes say why." if games else ""


def _odds(page: Page) -> str:
    whole = page.result.whole_night
    rows = whole.frame.dropna(subset="p_win")
    if rows.empty:
        return page.words.headline()
    win, death = spread(rows["p_win"]), spread(rows["p_any_death"])
    return f"The party's chance to win is {win} {whole.span}, and that of a death is {death}"


def _favoured(page: Page, frame: pd.DataFrame, keys: Sequence[str]) -> str:
    """The largest gang tried that the party surely beats more often than not."""
    rows = frame.dropna(subset="p_win")
    favoured = rows["p_win_lo"] > 0.5
    if keys or favoured.all() or not favoured.groupby(rows["system"], observed=True).any().all():
        return _deaths(page, rows)
    most = rows[favoured].groupby("system", sort=False, observed=True)["gang"].max()
    tried = rows.groupby("system", sort=False, observed=True)["gang"].max()
    sizes = most.map("{:g}".format).mask(most == tried, most.map("{:g} or more".format)).to_dict()
    where = (
        f"{size} in {page.words.games([str(system) for system in sizes if sizes[system] == size])}"
        for size in dict.fromkeys(sizes.values())
    )
    return f"Of the gangs tried, the largest that the party usually beats is {series(where)}"


def _deaths(page: Page, rows: pd.DataFrame) -> str:
    if rows.empty:
        return page.words.headline()
    sizes = dict.fromkeys((rows["gang"].min(), rows["gang"].max()))
    chances = {size: spread(rows.loc[rows["gang"] == size, "p_any_death"]) for size in sizes}
    each = (f"{chance} against a gang of {size:g}" for size, chance in chances.items())
    return f"The chance of a death is {', and '.join(each)}"


def _likeliest(page: Page, frame: pd.DataFrame, keys: Sequence[str]) -> str:
    """Someone is named only where their interval clears all the others'."""
    if frame.empty:
        return page.words.headline()
    cases = frame.groupby([*keys, "system"], sort=False, dropna=False, observed=True)
    ranked = (own.sort_values("p_dies", ascending=False) for _, own in cases)
    sure = pd.DataFrame(
        [
            own.iloc[0]
            for own in ranked
            if own["p_dies_lo"].iloc[0] > own["p_dies_hi"].iloc[1:].max()
        ]
    )
    if sure.empty:
        return f"A character's chance of dying is {spread(frame['p_dies'])}"
    name = sure["character"].mode()[0]
    own = sure[sure["character"] == name]
    where = f"{len(own)} of {cases.ngroups} cases" if keys else page.words.games([*own["system"]])
    return f"The likeliest to die is {page.words.own(name)} in {where}, at {spread(own['p_dies'])}"
