"""How many attacks it takes to drop someone."""

import numpy as np

from shootout.charts.captions import clocks, subtitle
from shootout.charts.lanes import Lanes
from shootout.charts.page import Page, chart
from shootout.charts.theme import ink_on
from shootout.errors import unknown
from shootout.results.words.terms import DROP, amount, series, whole_percent

UNITS = {"attacks": "attacks", "rounds": "rounds fired", "seconds": "seconds"}
AIMS = {"down": "drop the target", "dead": "kill the target", "disabled": "disable the target"}
BAR_PX = 8
WIDEST_EVEN = 40  # the longest fight over the shortest, on an even scale


@chart
def shots(page: Page, by: str = "attacks") -> None:
    """The median "attacks", "rounds" or "seconds", on a bar from 10 to 90% of fights."""
    if by not in UNITS:
        raise unknown("span", by, UNITS)
    result, counts = page.result, page.result.rows(by)
    low, median, high = (f"{name}_{by}" for name in ("p10", "median", "p90"))
    frame = result.frame.assign(**result.percentile(low, counts[counts["value"] > 0], 0.1))
    endless = (frame[high].isna() & frame["not_covered"].isna()).any()
    outlasted = f"still going after {cap(page)} attacks"
    outlasted += ", or in which the attacker fell first" * bool(frame["p_attacker_falls"].any())
    told = [
        "The number is the median, and the bar runs from 10% to 90% of fights.",
        f"An arrow, or ∞, is for fights {outlasted}." if endless else "",
        DROP if page.words.shared.get("until") == "down" else "",
        median_noise(page, median),
        clocks(page) if by == "seconds" else "",
    ]
    page.open(how_long(page, by), subtitle(page, *told))

    figures = frame[[low, median, high]].to_numpy(float)
    least, most = np.nanmin(figures, initial=1), np.nanmax(figures, initial=2)
    by_ratio = most > WIDEST_EVEN * least  # else one long fight would squash the rest
    place = np.log if by_ratio else np.positive
    start = place(least) if by_ratio else 0
    whole = place(most) - start
    limits, edge = (start - 0.07 * whole, start + 1.15 * whole), start + 1.1 * whole
    ranked = frame.assign(rank=frame[median].fillna(2 * most).where(frame["not_covered"].isna()))
    unit = f"{UNITS[by]}, on a log scale" if by_ratio else UNITS[by]
    lanes, rows = Lanes.of_games(page, ranked, "rank", limits, unit, aside=["10% to 90%"])
    if by_ratio:
        steps = (1,) if page.narrow else (1, 3)
        ticks = [step * 10**n for n in range(6) for step in steps if step * 10**n <= most]
        lanes.axes.set_xticks(place(ticks), [f"{tick:,}" for tick in ticks])
    elif by != "seconds":  # there are no half attacks
        ticks = [int(tick) for tick in lanes.axes.get_xticks() if tick % 1 == 0]
        lanes.axes.set_xticks(ticks, map(str, ticks))
    rows = lanes.not_covered(rows)
    for row in rows.to_dict("records"):
        y, colour = row["y"], page.colour(row["system"])
        if np.isnan(row[median]):
            never, falls = whole_percent(row["p_never"]), whole_percent(row["p_attacker_falls"])
            if row["p_attacker_falls"] > row["p_never"]:
                lanes.remark(y, f"the attacker falls first in {falls}", f"{falls} fall first")
            else:
                lanes.remark(y, f"{never} of fights never end", f"{never} never end")
        else:
            first, last = place(row[low]), edge if np.isnan(row[high]) else place(row[high])
            lanes.axes.barh(y, last - first, BAR_PX, first, color=colour, alpha=0.4)
            if np.isnan(row[high]):
                lanes.axes.plot(edge, y, ">", color=colour, ms=7, clip_on=False)
            pill = {"boxstyle": "round,pad=0.22", "fc": colour, "lw": 0}
            at, words = (lanes.px(place(row[median])), y), amount(row[median])
            page.text(*at, words, page.size - 1, True, ink_on(colour), ha="center", bbox=pill)
        ends = ("∞" if np.isnan(row[end]) else amount(row[end]) for end in (low, high))
        lanes.put(0, y, "\N{EN DASH}".join(dict.fromkeys(ends)))


def how_long(page: Page, by: str) -> str:
    """The finding of a fight, for a title."""
    words, frame = page.words, page.result.frame
    rows = frame[frame["not_covered"].isna()]
    aim = AIMS.get(words.shared.get("until", ""), "end the fight")
    medians = rows[f"median_{by}"].dropna()
    if medians.empty:
        return words.headline(by) if rows.empty else f"Most fights fail to {aim}"
    if not words.varied and len(medians) == len(rows) > 1:
        games = zip(medians, rows["system"], strict=True)
        each = series(f"{amount(median)} in {words.game(system)}" for median, system in games)
        return f"The median number of {UNITS[by]} to {aim} is {each}"
    span = " to ".join(dict.fromkeys(map(amount, (medians.min(), medians.max()))))
    unit = by.removesuffix("s") if span == "1" else UNITS[by]
    never = len(rows) - len(medians)
    but = f", but in {never} of {len(rows)} cases most fights fail to" if never else ""
    return f"It typically takes {span} {unit} to {aim}{but}"


def median_noise(page: Page, median: str) -> str:
    frame = page.result.frame
    if (frame[median].notna() & frame[f"{median}_hi"].isna()).any():
        return "The luck of the dice leaves some medians with no upper bound."
    gaps = frame[[f"{median}_lo", f"{median}_hi"]].sub(frame[median], axis=0).abs()
    widest = gaps.fillna(0).to_numpy().max(initial=0)
    return f"Medians are good to ±{amount(widest)}, for {page.result.noise}." if widest else ""


def cap(page: Page) -> str:
    return series(sorted(page.result.cells["max_attacks"].unique().astype(int)), "or")
