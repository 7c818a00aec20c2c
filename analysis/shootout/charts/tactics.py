"""What each option is worth to good players, and how often they take it."""

from itertools import cycle

import pandas as pd

from shootout.balance.tactics.finding import SIDE_NAMES, once, option_name
from shootout.charts.axis import Axis, ends
from shootout.charts.lanes import STACK_PX, Lanes, Row
from shootout.charts.page import Page, chart
from shootout.charts.rows import check_room
from shootout.charts.theme import square
from shootout.combat.replaying import PLAINLY
from shootout.errors import unknown
from shootout.notes import listed
from shootout.results.words.summary import in_points
from shootout.results.words.terms import capital, plain, whole_percent

MAX_BARS, MAX_UNUSED = 150, 16
MIN_SHARE = 0.005  # for an option to have a colour
CHOICES = {"aim_at": "called shot", "arc_m": "sweep, in metres", "burst": "rounds in a burst"}
# They tell options apart, and none is a game's colour.
FILLS = "#e6b655", "#6a51a3", "#7cc3c9", "#b5323c", "#b5d17f", "#7a5c3e", "#f0b3a3", "#c3a5dd"


@chart
def ban_costs(page: Page) -> None:
    """A bar for what each option's ban costs, beside how often the option is taken."""
    rows = page.result.options.dropna(subset="ban_cost")
    rows = rows.assign(
        heading=[capital(page.result.whose(page.words, row)) for row in rows.to_dict("records")],
        label=[*map(option_name, rows["choice"], rows["option"])],
    )
    is_used = (rows["share"] > 0) | (rows["ban_cost"] != 0)
    rows, unused = rows[is_used], rows[~is_used]
    check_room(len(rows), MAX_BARS, "options")
    rows = rows.assign(group=pd.factorize(rows["heading"])[0])
    rows = rows.sort_values(["group", "ban_cost", "share"], ascending=[True, False, False])
    rows[ends("ban_cost")] *= 100
    figures = rows[ends("ban_cost")].to_numpy(float)
    axis = Axis(figures.min(initial=0), 1.02 * figures.max(initial=5), "Cost of a ban, in points")
    page.open(key=page.interval_key())
    aside = {"Cost": _cost, "Taken": lambda row: whole_percent(row["share"])}
    Lanes(page, rows, axis, aside, lane_px=20).bars("ban_cost")
    page.top += 6
    for heading, own in unused.groupby("heading", sort=False):
        page.small(
            f"Never taken by {heading[0].lower()}{heading[1:]}: {listed(own['label'], MAX_UNUSED)}."
        )


def _cost(row: Row) -> str:
    return f"{row['ban_cost']:z.1f}".replace("-", "\N{MINUS SIGN}")


@chart
def shares(page: Page, choice: str | None = None) -> None:
    """For each choice, or for the one that `choice` names, how it is split among its options."""
    rows = once(page.result.frame)
    if choice is not None and choice not in (known := {*rows["choice"]}):
        raise unknown("choice", choice, known)
    tactics = page.result.options
    choices = [choice] if choice else tactics.loc[tactics["share"] >= MIN_SHARE, "choice"].unique()
    rows = rows[rows["choice"].isin(choices)]
    widths = (rows["share_hi"] - rows["share"]).combine(rows["share"] - rows["share_lo"], max)
    margin = f"The widest margin of error is {in_points(widths.max())}." if len(rows) else ""
    title = "How often good players take each option"
    page.open("Per cent of choices.", margin, title=title, terms=False)
    for name in choices:
        _split(page, name, rows[rows["choice"] == name])


def _split(page: Page, choice: str, rows: pd.DataFrame) -> None:
    words, sides = page.words, SIDE_NAMES[page.result.base_study]

    def label(row: Row) -> str:
        side = sides[row["side"]] * ({*rows["side"]} != {"both"})
        return ", ".join(filter(None, [words.label({k: row[k] for k in words.varied}), side]))

    rows = rows.assign(label=[*map(label, rows.to_dict("records"))])
    bars = rows[["system", "label"]].drop_duplicates()
    bars = bars.sort_values("system", key=lambda own: own.map(words.systems.index), kind="stable")
    check_room(len(bars), MAX_BARS, "bars")
    table = rows.pivot_table("share", ["system", "label"], "option", sort=False, fill_value=0)
    table = table.loc[pd.MultiIndex.from_frame(bars)]
    options = [each for each in rows["option"].unique() if table[each].max() >= MIN_SHARE]
    options.sort(key=lambda each: int(each) if each.isdecimal() else 0)
    inks = cycle(FILLS)
    fills = {e: page.theme.faint if PLAINLY.get(choice, "no") == e else next(inks) for e in options}
    page.paragraph(capital(CHOICES.get(choice, plain(choice))), page.size + 1, gap=2, bold=True)
    page.key([(words.name(option), square(fill)) for option, fill in fills.items()])
    games = bars["system"].map(words.game)
    if bars["label"].any():
        bars = bars.assign(heading=games) if words.systems[1:] else bars
    else:
        bars = bars.assign(label=games)
    lanes = Lanes(page, bars, Axis(0, 1, marks={}), lane_px=STACK_PX + 3)
    lanes.stack({option: (table[option], fill) for option, fill in fills.items()})
    page.top += 10
