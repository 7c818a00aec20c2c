"""A chance against grades of armour, and the cliffs where one grade makes the difference."""

import numpy as np
import pandas as pd

from shootout.charts.axis import Axis, of_chances
from shootout.charts.captions import SAME, case, chance_of, say_gaps
from shootout.charts.lettering import width_px, wrapped
from shootout.charts.page import Page, chart
from shootout.charts.panels import GAP, Plot, band_key, by_match_up
from shootout.charts.rows import check_room
from shootout.charts.theme import Style
from shootout.errors import InputError
from shootout.results.words import Quantity
from shootout.results.words.terms import whole_percent
from shootout.spelling import option_text

MIN_GRADES, MAX_GRADES = 3, 40
CLIFF = 0.15  # the least fall that is one
END_PX, FEW_PANELS = 36, 3
THICK: Style = {"lw": 4.5, "solid_capstyle": "round"}


@chart
def armour_ladder(page: Page, measure: str = "down") -> None:
    """The chance of `measure`, with the armours along the axis in the order asked for."""
    chance, frame, words = chance_of(page, measure), page.result.frame, page.words
    grade, armours = pd.factorize(frame["armour"])
    if len(armours) < MIN_GRADES:
        raise InputError(
            f"armour_ladder needs {MIN_GRADES} armours or more, from the lightest. "
            f"Compare with {option_text('armour', 'none', 'II', 'IIIA', 'IV')}."
        )
    check_room(len(armours), MAX_GRADES, "armours", "armour=[...]")
    frame, p = _with_cliffs(page, frame.assign(grade=grade), chance.column), chance.column
    cliff = "Cliff", THICK | {"color": page.theme.muted}
    page.open(
        f"A cliff is a fall of {100 * CLIFF:g} points or more in one step, and over twice the "
        "average of the other steps.",
        key=[*page.game_key(page.game_line), cliff, *band_key(page)],
        title=_finding(page, frame, chance),
        measure=measure,
    )

    names, y = [words.phrase("armour", each) for each in armours], of_chances(frame[f"{p}_hi"])
    many = frame["line"].nunique() > FEW_PANELS * len(words.systems)
    across = 2 if many and not page.narrow and _ticks(page, names, y, 2) else 1
    if not (ticks := _ticks(page, names, y, across)):
        ticks = dict(enumerate(page.numbered("Armour", names, page.size - 1)))
    for cells in by_match_up(page, frame, p, "armour", across):
        plot = Plot(page, Axis(-0.5, len(names) - 0.5, marks=ticks), y, right=END_PX)
        plot.game_lines(cells, "grade", p, _last)
        for system, at, *fall in cells.loc[cells["cliff"], ["system", "grade", "before", p]].values:
            ink, said = page.colour(system), " to ".join(map(whole_percent, fall))
            plot.axes.plot([at - 1, at], fall, color=ink, clip_on=False, label="cliff", **THICK)
            page.small(f"{words.game(system)}: {said} at {names[at]}", colour=ink)
        say_gaps(page, cells, p)


def _last(chances: "pd.Series[float]") -> str:
    return "" if np.isnan(chances.iloc[-1]) else whole_percent(chances.iloc[-1])


def _ticks(page: Page, names: list[str], y: Axis, across: int) -> dict[float, str]:
    """The names, if every word of them has room to be level."""
    panel, size = (page.width + GAP) / across - GAP, page.size - 1.5
    room = (panel - y.label_px(size) - END_PX) / len(names) - 3
    if any(width_px(word, size) > room for name in names for word in name.split()):
        return {}
    return {at: wrapped(name, room, size) for at, name in enumerate(names)}


def _with_cliffs(page: Page, frame: pd.DataFrame, p: str) -> pd.DataFrame:
    """Marks each cell that lies at the foot of one."""
    keys = ["system", *(key for key in page.words.varied if key != "armour")]
    line = frame.groupby(keys, sort=False, dropna=False, observed=True).ngroup()
    frame = frame.assign(line=line).iloc[np.lexsort((frame["grade"], line))]
    lines = frame.groupby("line")
    before = lines[p].shift()
    fall, sure = before - frame[p], lines[f"{p}_lo"].shift() > frame[f"{p}_hi"]
    steps = fall.abs().groupby(frame["line"])
    others = ((steps.transform("sum") - fall.abs()) / (steps.transform("count") - 1)).fillna(0)
    cliff = sure & (lines["grade"].diff() == 1) & (fall >= CLIFF) & (fall > 2 * others + SAME)
    return frame.assign(before=before, fall=fall, cliff=cliff).sort_index()


def _finding(page: Page, frame: pd.DataFrame, chance: Quantity) -> str:
    cliffs, words = frame[frame["cliff"]], page.words
    if frame[chance.column].isna().all():
        return ""
    if cliffs.empty:
        return f"No one step of armour makes a cliff in the {chance.term.words}"
    row = cliffs.iloc[int(cliffs["fall"].argmax())]
    fall = f"from {whole_percent(row['before'])} to {whole_percent(row[chance.column])}"
    return (
        f"In {words.game(row['system'])}, the one step to {words.phrase('armour', row['armour'])} "
        f"cuts the {chance.term.words} {fall}{case(page, row, 'armour')}"
    )
