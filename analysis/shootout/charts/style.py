"""What all charts share: width, colours, the headline and the small print."""

import re
from collections.abc import Iterable, Sequence
from textwrap import fill, wrap
from typing import Any

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from shootout.charts.saving import DRAWN, Chart, Drawn
from shootout.errors import InputError, unknown
from shootout.results.finding import Finding
from shootout.results.grid import Grid
from shootout.results.result import Result
from shootout.results.tables import key_text, printable

WIDTH_IN = 7  # 700 px at 100 dpi
TALL_IN = 10
TEXT_PT, SMALL_PT = 9, 7.5
KEY_IN = 0.24
LABEL, SHORTEST = 52, 20  # characters in a row's label, and in a name that is cut short
PHRASES = {
    **dict.fromkeys(("weapon", "armour", "target"), "{1}"),
    "target_weapon": "against {1}",
    "range_m": "{1} m",
}
GREY = "#555555"
# Okabe and Ito's palette, which the colour-blind can tell apart.
COLOURS = {"asmrb": "#0072B2", "leadchrome": "#D55E00", "dkon": "#009E73"}
SPARE_COLOURS = "#CC79A7", "#E69F00", "#56B4E9", "#000000"
LACKING: dict[str, Any] = {"size": TEXT_PT - 2, "color": GREY, "style": "italic", "va": "center"}
BACKED: dict[str, Any] = {"bbox": {"fc": "white", "alpha": 0.8, "lw": 0, "pad": 0.5}, "zorder": 5}
# Layout would take an unclipped line with no points to lie at the figure's corner.
UNCLIPPED: dict[str, Any] = {"clip_on": False, "in_layout": False}


def colour(result: Result | Finding, system: str) -> str:
    others = [name for name in result.provenance["systems"] if name not in COLOURS]
    return COLOURS.get(system) or SPARE_COLOURS[others.index(system) % len(SPARE_COLOURS)]


def shade(base: str, by: float) -> tuple[float, float, float]:
    """From black at -1, through the colour itself at 0, to white at 1."""
    red, green, blue = (part + abs(by) * ((by > 0) - part) for part in to_rgb(base))
    return red, green, blue


def title_of(result: Result | Finding, system: str) -> str:
    return text(result.provenance["systems"][system]["title"])


def name_panel(axes: Axes, result: Result | Finding, system: str) -> None:
    axes.set_title(title_of(result, system), size=TEXT_PT + 1, color=colour(result, system))


def text(words: object) -> str:
    """Matplotlib would read a pair of dollar signs as mathematics."""
    return printable(words).replace("$", r"\$")


def row_label(keys: dict[Any, Any], width: int = LABEL) -> str:
    """If it is longer than `width`, the longest names give way."""
    stated = {k: v for k, v in keys.items() if "." not in k or pd.notna(v)}  # else another system's
    words = [
        PHRASES.get(k, "{0} {1}").format(_last_name(k, keys), key_text(v))
        for k, v in stated.items()
    ]
    room = max(map(len, words), default=0)
    while room > SHORTEST and sum(min(len(word), room) + 2 for word in words) - 2 > width:
        room -= 1
    return text(", ".join(w if len(w) <= room else w[: room - 1] + "…" for w in words))


def _last_name(key: str, keys: Iterable[str]) -> str:
    """Of a sweep's dotted axis, where that leaves no doubt whose it is."""
    last, lasts = key.rpartition(".")[2], [each.rpartition(".")[2] for each in keys]
    return key if lasts.count(last) > 1 or key.startswith(("target.", "shooter.")) else last


def wrapped(labels: Iterable[str], width: int) -> tuple[list[str], int]:
    """The labels in lines of this width, and the most lines that one takes."""
    filled = [fill(label, width) for label in labels]
    return filled, max(label.count("\n") + 1 for label in filled)


def rows_of(
    result: Grid, most: int, apart: str = "", width: int = LABEL
) -> tuple["pd.Series[int]", list[str]]:
    """Cells that differ only by system, or by `apart`, share a row.

    Gives each cell's row, and the labels.
    """
    varied = [key for key in result.varied if key != apart]
    varied = varied or ["sides" if result.replaced else "weapon"]
    row_of = result.cells.groupby(varied, sort=False, dropna=False, observed=True).ngroup()
    rows = result.cells.loc[~row_of.duplicated(), varied].to_dict("records")
    if len(rows) > most:
        raise InputError(
            f"This chart has room for {most} match-ups, not {len(rows):,}. "
            "Ask for fewer, or pick some with result.where(...)."
        )
    labels = [row_label(row, width) for row in rows]
    if len(set(labels)) < len(labels):  # shortening must not make two names one
        labels = [row_label(row, 2 * width) for row in rows]
    return row_of, [_with_vitals(result, label) for label in labels]


def region_name(result: Grid | Finding, system: str, region: str) -> str:
    """What the system's own book calls it."""
    variant = result.provenance["systems"][system].get("variant") or {}
    return "vitals" if (variant.get("parent", system), region) == ("asmrb", "groin") else region


def _with_vitals(result: Grid | Finding, words: str) -> str:
    """For words that all systems share. Of those shipped, only ASMRB has this region at all."""
    if not (found := re.search(r"(?i)\blocation groin\b", words)):
        return words
    names = {region_name(result, system, "groin") for system in result.provenance["systems"]}
    return (
        words.replace(found[0], found[0].replace("groin", "vitals")) if "vitals" in names else words
    )


def chance_of(result: Result, event: str) -> str:
    """The column that holds this event's chance."""
    names = list(result.frame.columns)
    events = [name[2:] for name in names if name.startswith("p_") and f"{name}_lo" in names]
    if event not in events:
        raise unknown("event", event, events)
    return f"p_{event}"


def systems_in(result: Result | Finding) -> list[str]:
    """Those that have rows, in the order in which they were asked for."""
    return sorted(result.frame["system"].unique(), key=list(result.provenance["systems"]).index)


def system_key(result: Result | Finding) -> list[Artist]:
    systems = systems_in(result)
    return [Patch(color=colour(result, name), label=title_of(result, name)) for name in systems]


def new_chart(
    result: Result | Finding,
    headline: str,
    caption: str,
    key: Sequence[Artist],
    height_in: float,
    figure: Figure | None,
) -> Figure:
    """A figure with its words in place, and `height_in` left for the axes."""
    small_print = result.method()
    if house_rules := result.house_rules():
        small_print += f" Leans on our house rules. {'. '.join(house_rules)}."
    blocks: list[tuple[list[str], float, dict[str, Any]]] = [
        (wrap(text(headline), 72), 11, {"weight": "bold"}),
        (wrap(text(_with_vitals(result, caption)), 100), 8.5, {"color": GREY}),
    ]
    caveats = [line for each in result.caveats() for line in wrap(text(each), 116)]
    footer = wrap(text(small_print), 116)
    top_in = (
        0.12
        + KEY_IN * bool(key)
        + sum(len(lines) * size * 1.3 / 72 + 0.04 for lines, size, _ in blocks)
    )
    footer_in = 0.12 + len(footer) * SMALL_PT * 1.3 / 72
    bottom_in = footer_in + len(caveats) * SMALL_PT * 1.3 / 72
    if figure is None:
        figure = Chart(figsize=(WIDTH_IN, top_in + height_in + bottom_in))
    figure.set_label(printable(f"{headline}. {caption}"))  # its title in a file, and its alt text
    DRAWN[figure] = Drawn(result.provenance)
    whole_in = figure.get_figheight()
    room = (0, bottom_in / whole_in, 1, 1 - (top_in + bottom_in) / whole_in)
    figure.set_layout_engine("constrained", rect=room)

    at_in = 0.08
    for lines, size, style in blocks:
        figure.text(0.012, 1 - at_in / whole_in, "\n".join(lines), size=size, va="top", **style)
        at_in += len(lines) * size * 1.3 / 72 + 0.04
    figure.legend(
        handles=key,
        loc="upper left",
        bbox_to_anchor=(0, 1 - at_in / whole_in),
        ncols=max(len(key), 1),
        frameon=False,
        fontsize=TEXT_PT - 1,
        handlelength=1.6,
        columnspacing=1.2,
        handletextpad=0.4,
        borderaxespad=0.2,
    )
    if caveats:  # darker than the small print, since they change how the figures read
        figure.text(
            0.012, (footer_in - 0.04) / whole_in, "\n".join(caveats), size=SMALL_PT, va="bottom"
        )
    figure.text(0.012, 0.06 / whole_in, "\n".join(footer), size=SMALL_PT, color=GREY, va="bottom")
    return figure


def tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=TEXT_PT - 1)


def label_top_too(axes: Axes) -> None:
    """Whoever starts on a chart taller than a screen cannot see the scale at its foot."""
    if axes.figure.bbox.height / axes.figure.dpi > TALL_IN:
        axes.tick_params(axis="x", labeltop=True)


def as_shown(finding: Finding, frame: pd.DataFrame, *others: str) -> pd.DataFrame:
    """With its figures, chances or means, in the columns named for `p`, and those and `others`
    in the reader's unit."""
    told = finding.told
    frame = frame.rename(columns=lambda name: re.sub(rf"^{told['column']}(?=_|$)", "p", name))
    figures = [name for name in frame if re.fullmatch("p(_.*)?", str(name)) or name in others]
    return frame.assign(
        **{str(name): told["times"] * frame[name].astype(float) for name in figures}
    )


def figure_range(finding: Finding) -> tuple[float, float | None]:
    return 0, 100 if finding.told["times"] == 100 else None
