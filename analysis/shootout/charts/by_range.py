"""How a chance falls off with range."""

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from shootout.charts.curves import MOST_PANELS, bands, match_ups, say_lacking
from shootout.charts.style import TEXT_PT, chance_of, colour, rows_of, systems_in
from shootout.errors import InputError
from shootout.results import Comparison
from shootout.spelling import option_text

MARKERS = "os^Dv"  # so that a line shows where it lies on another


def by_range(result: Comparison, event: str = "hit", figure: Figure | None = None) -> Figure:
    """The chance of `event` against range: a panel for each match-up, a line for each system."""
    p = chance_of(result, event)
    if "range_m" not in result.varied:
        raise InputError(
            f"by_range needs several ranges. Compare with {option_text('range_m', 5, 25, 100)}."
        )
    each = "hits" if result.per_hit else "attacks"
    caption = f"Per cent of {each} on a fresh target{bands(result)}. {result.setting()}"
    headline = f"The chance of '{event}', by range"
    figure, panels = match_ups(result, headline, caption, [], figure, "range_m")
    frame = result.frame.assign(panel=rows_of(result, MOST_PANELS, "range_m")[0])
    systems, ranges = systems_in(result), frame["range_m"]
    near, far = ranges.min(), ranges.max()

    for axes, (_, cells) in zip(panels, frame.sort_values("range_m").groupby("panel"), strict=True):
        lacking = []
        for place, system in enumerate(systems):
            own, base = cells[cells["system"] == system], colour(result, system)
            x, marker = own["range_m"], MARKERS[place % len(MARKERS)]
            low, middle, high = (100 * own[p + end] for end in ("_lo", "", "_hi"))
            axes.fill_between(x, low, high, color=base, alpha=0.25, lw=0)
            axes.plot(x, middle, color=base, lw=1.4, marker=marker, ms=4, mfc="none", mew=0.8)
            if len(gaps := x[middle.isna()]):
                span = " to ".join(f"{end:g}" for end in sorted({gaps.min(), gaps.max()}))
                where = "" if len(gaps) == len(x) else f" at {span} m"
                lacking.append(system + where)
        if lacking:
            say_lacking(axes, lacking)
        if 0 < 10 * near <= far:
            axes.set_xscale("log")
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 3) if far < 1000 * near else (1,)))
            axes.xaxis.set_major_formatter("{x:g}")
            axes.minorticks_off()
        axes.set_xlim(near / 1.08, far * 1.08)
        axes.set_ylim(-3, 103)
        axes.set_xlabel("range, m", size=TEXT_PT - 1)
        axes.set_ylabel(axes.get_ylabel() and f"% of {each}", size=TEXT_PT - 1)
    return figure
