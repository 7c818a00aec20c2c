"""Colours and fonts. A chart is drawn and saved under these alone, whatever style is in force."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.font_manager import fontManager

# For Chinese, Japanese and Korean names, as each platform calls its font.
WIDE_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "Source Han Sans", "WenQuanYi Zen Hei"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
    *("PingFang SC", "Hiragino Sans", "Apple SD Gothic Neo", "Arial Unicode MS"),
)
SEVERITIES = "dead", "down", "stunned", "hurt", "unhurt"
SHIPPED = "asmrb", "leadchrome", "dkon"  # each always has the same colour
SHOOTER, TARGET = "#6a51a3", "#e6b655"  # neither is a game's colour
PALE = 0.3
Style = dict[str, Any]  # a Line2D's


class Theme(NamedTuple):
    paper: str
    ink: str
    muted: str  # for what is read second
    faint: str  # for grid lines and empty bars
    games: tuple[str, ...]  # Okabe and Ito's, which the colour-blind can tell apart
    severities: tuple[str, ...]  # in the order of SEVERITIES

    def game(self, system: object, systems: Iterable[str]) -> str:
        """Its colour, among the systems of one result."""
        if system in SHIPPED:
            return self.games[SHIPPED.index(system)]
        others, spare = [s for s in systems if s not in SHIPPED], self.games[len(SHIPPED) :]
        return spare[others.index(str(system)) % len(spare)]

    def severity(self, outcome: str) -> str:
        return self.severities[SEVERITIES.index(outcome)]

    def ramp(self) -> LinearSegmentedColormap:
        """The severities' colours, from the one most like the paper."""
        *hurts, unhurt = self.severities
        on_dark = ink_on(self.paper) == "#ffffff"
        colours = [unhurt, *hurts] if on_dark else ["#f6f3ef", *hurts[::-1]]
        return LinearSegmentedColormap.from_list("severity", colours)

    def rc(self) -> dict[Any, Any]:
        papers = "figure.facecolor", "axes.facecolor", "savefig.facecolor"
        muted = "axes.labelcolor", "xtick.color", "ytick.color", "axes.edgecolor"
        own = {
            **dict.fromkeys(papers, self.paper),
            **dict.fromkeys(muted, self.muted),
            "text.color": self.ink,
            "grid.color": self.faint,
            "grid.linewidth": 0.7,
            "axes.axisbelow": True,
            "xtick.major.size": 0,
            "ytick.major.size": 0,
            "font.family": font_families(),
            "font.size": 9,
            "text.hinting": "none",  # so that text is as wide as it was measured, at any dpi
            "text.parse_math": False,  # a name may have dollar signs
            "svg.fonttype": "none",
            "svg.hashsalt": "shootout",
        }
        return {k: v for k, v in mpl.rcParamsDefault.items() if "backend" not in k} | own


THEMES = {
    "light": Theme(
        *("#ffffff", "#1a1a1a", "#595959", "#e3e3e3"),
        ("#0072B2", "#C85400", "#008A64", "#B8609A", "#B07A00", "#3A9AD0", "#444444"),
        ("#4a0d25", "#b5323c", "#ef9660", "#f8d9ac", "#e3e3e3"),
    ),
    "dark": Theme(
        *("#16181c", "#ececec", "#aeb2b8", "#363a41"),
        ("#56B4E9", "#F28A3C", "#2FC79B", "#E09BC4", "#F0C04A", "#9AD3F5", "#cccccc"),
        ("#8c2350", "#d24a50", "#ef9660", "#f8d9ac", "#4a4f57"),
    ),
}


@cache
def font_families() -> list[str]:
    installed = {font.name for font in fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in WIDE_FONTS if name in installed), "sans-serif"]


def ink_on(colour: Any) -> str:
    """Black or white, whichever can be read on it."""
    red, green, blue = to_rgb(colour)
    return "#111111" if 0.3 * red + 0.59 * green + 0.11 * blue > 0.55 else "#ffffff"


def dot(colour: str, face: str = "", marker: str = "o", size: float = 6.5) -> Style:
    """It is a ring if `face` is the paper's."""
    shape = {"marker": marker, "ms": size * (0.85 if marker in "sD" else 1), "mew": 1.3}
    return {**shape, "ls": "", "color": colour, "mfc": face or colour, "clip_on": False}


def square(colour: Any, alpha: float = 1) -> Style:
    return {"color": colour, "alpha": alpha, "marker": "s", "ms": 8, "mew": 0, "ls": ""}
