"""A chance against grades of armour, and the cliffs where one grade makes the difference."""

from typing import Any

import numpy as np
import pandas as pd

from shootout.charts.captions import SAME, case, chance_of, intervals, lacking, subtitle
from shootout.charts.lettering import width_px, wrapped
from shootout.charts.page import Key, Page, chart
from shootout.charts.panels import GAP, Box, Plot, by_match_up, line_key, marks, percents
from shootout.errors import InputError
from shootout.results.words.finding import Quantity
from shootout.results.words.terms import whole_percent
from shootout.spelling import option_text

FEWEST_GRADES, MOST_GRADES = 3, 40
CLIFF = 0.15  # the least fall that is one
ENDS_PX, FEW_PANELS = 36, 3
THICK: dict[str, Any] = {"lw": 4.5, "solid_capstyle": "round"}


@chart
def armour_ladder(page: Page, measure: str = "down") -> None:
    """The chance of `measure`, with the armours along the axis in the order asked for."""
    chance, frame, words = chance_of(page, measure), page.result.frame, page.words
    grade, armours = pd.factorize(frame["armour"])
    if len(armours) < FEWEST_GRADES:
        raise InputError(
            f"armour_ladder needs {FEWEST_GRADES} armours or more, from the lightest. "
            f"Compare with {option_text('armour', 'none', 'II', 'IIIA', 'IV')}."
        )
    if len(armours) > MOST_GRADES:
        raise InputError(
            f"This chart has room for {MOST_GRADES} armours, not {len(armours):,}. "
            "Pick some with result.where(armour=[...])."
        )
    frame, p = _with_cliffs(page, frame.assign(grade=grade), chance.column), chance.column
    names = [words.phrase("armour", each) for each in armours]
    many = frame["line"].nunique() > FEW_PANELS * len(words.systems)
    across = 2 if many and not page.narrow and _ticks(page, names, 2) else 1
    levels = percents(frame[f"{p}_hi"])
    told = [
        chance.term.definition,
        f"A cliff is a fall of {100 * CLIFF:g} points or more in one step, and over twice the "
        "average of the other steps.",
        intervals(page, "Bands"),
    ]
    cliff = Key("Cliff", THICK | {"color": page.theme.muted})
    page.open(_finding(page, frame, chance), subtitle(page, *told), [*line_key(page), cliff])
    if not (ticks := _ticks(page, names, across)):
        ticks = {at: str(at + 1) for at in range(len(names))}
        listed = "; ".join(f"{at}: {name}" for at, name in enumerate(names, 1))
        page.paragraph(f"Armour {listed}.", page.size - 1, gap=8)

    def draw(cells: pd.DataFrame, box: Box) -> float:
        plot, ends = Plot(page, box, (-0.5, len(names) - 0.5), ticks, levels, right=ENDS_PX), []
        for system in words.systems:
            own, colour = cells[cells["system"] == system], page.colour(system)
            plot.curve(own["grade"], own, p, label=system, **marks(page, system))
            for at, before, after in own.loc[own["cliff"], ["grade", "before", p]].to_numpy():
                step = [at - 1, at], [100 * before, 100 * after]
                plot.axes.plot(*step, color=colour, clip_on=False, label="cliff", **THICK)
                fall = f"{whole_percent(before)} to {whole_percent(after)}"
                plot.figure(f"{words.game(system)}: {fall} at {names[int(at)]}", colour)
            if (gaps := own[p].isna()).any():
                plot.note(lacking(page, [system], "" if gaps.all() else " where there is no mark"))
            for last in own.loc[own["grade"] == len(names) - 1, p].dropna():
                ends.append((100 * last, whole_percent(last), colour))
        plot.label_ends(ends)
        return plot.foot

    by_match_up(page, frame, p, draw, "armour", across)


def _ticks(page: Page, names: list[str], across: int) -> dict[float, str]:
    """The names, if every word of them has room to be level."""
    panel, size = (page.right - page.left + GAP) / across - GAP, page.size - 1.5
    room = (panel - Plot.LEFT - ENDS_PX) / len(names) - 3.5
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
        return words.headline()
    if cliffs.empty:
        return f"No one step of armour makes a cliff in the {chance.term.words}"
    row = cliffs.iloc[int(cliffs["fall"].argmax())]
    fall = f"from {whole_percent(row['before'])} to {whole_percent(row[chance.column])}"
    return (
        f"In {words.game(row['system'])}, the one step to {words.phrase('armour', row['armour'])} "
        f"cuts the {chance.term.words} {fall}{case(page, row, 'armour')}"
    )
