"""From ratings to fair prices: each step of rating multiplies a price by the same amount."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.armoury.arena import Layers
from shootout.balance.armoury.ratings import Z
from shootout.balance.costs import column_of
from shootout.balance.figures import columns
from shootout.catalogue import Spec, checked
from shootout.catalogue.names import folded
from shootout.errors import InputError
from shootout.notes import Level, NoteKind
from shootout.results.intervals import LEVEL, Floats
from shootout.results.tables import key_text
from shootout.spelling import option_text

EXTRA = Spec("A worth", float, -1e12, 1e12)
PER_CENT = Spec("Per cent", float, -99, 1000)
BY_THE_ODDS = np.log(10) / 400  # the slope at which twice the odds of winning cost twice as much
RESAMPLES = 200  # of the ratings, to see how far their luck moves the prices


RATE = NoteKind(
    "rate", Level.DETAIL, "In {game}, 100 points of rating multiply a fair price by {times:.2f}."
)
OUR_RATE = NoteKind(
    "our_rate",
    Level.DECISIVE,
    "In {game}, the listed prices do not rise with strength, so twice the odds of winning cost "
    "twice as much (our rule). Two anchors would set another rate.",
)
MISFIT = NoteKind(
    "misfit",
    Level.DETAIL,
    "In {game}, half the listed prices are off theirs by a factor of {times:.2f} or more.",
)


class Extras(NamedTuple):
    """By entry, what the user's own columns multiply a price by, and then add to it."""

    times: Floats
    plus: Floats
    columns: list[str]


def extras_of(entries: Sequence[Layers], worths: dict[str, Any]) -> Extras:
    """A worth is for each point of COLUMN, or for having a word in it, as COLUMN:WORD."""
    extras = Extras(np.ones(len(entries)), np.zeros(len(entries)), [])
    for key, given in worths.items():
        column, _, word = key.partition(":")
        column, values = column_of(entries, column)
        extras.columns.append(column)
        if word:
            points = np.array([folded(word) in map(folded, _words(each)) for each in values], float)
            if not points.any():
                raise InputError(f"worth {key}: no entry has {word!r} as its {column}. Check it.")
        elif text := next((each for each in values if isinstance(each, str)), None):
            raise InputError(
                f"worth {key}: that column holds words. Write {column}:{text}={given}."
            )
        else:
            points = np.nan_to_num(np.array(values, float))
        if str(given).strip().endswith("%"):
            per_cent = float(checked(PER_CENT, str(given).strip()[:-1], f"worth {key}"))
            extras.times[:] *= (1 + per_cent / 100) ** points
        else:
            extras.plus[:] += float(checked(EXTRA, given, f"worth {key}")) * points
    return extras


def _words(amount: object) -> list[str]:
    return [] if amount is None else key_text(amount).replace(";", ",").split(",")


class Line(NamedTuple):
    """From a rating to the log of the price that its strength is worth."""

    slope: float
    level: float
    is_ours: bool  # the prices do not rise with strength, so they give no slope


def priced(
    rows: pd.DataFrame, extras: Extras, within: float, seed: int
) -> tuple[pd.DataFrame, Line]:
    """The line is fitted again to ratings that other dice might have given, so that the intervals
    cover its luck as well as that of an entry's own rating."""
    bare = (
        (rows[column].to_numpy() - extras.plus) / extras.times for column in ("anchor", "price")
    )
    anchored, listed = (np.log(np.where(each > 0, each, np.nan)) for each in bare)
    if np.isnan(listed).all() and np.isfinite(anchored).sum() < 2:
        raise InputError("None of these has a price. Anchor a weak and a strong one.")
    rating, margin = rows["rating"].to_numpy(), (rows["rating_hi"] - rows["rating"]).to_numpy()
    line = _line(rating, anchored, listed, 2 * margin.max())
    if line.is_ours and np.isfinite(anchored).sum() > 1:
        raise InputError(
            "The dearer anchors are not the stronger, so price cannot follow strength. Name a "
            f"weak and a strong one, as in {option_text('anchor', 'NAME=500')}."
        )
    luck = np.random.RandomState(seed % 2**32).randn(RESAMPLES, size := len(rows))
    luck = (luck - luck.mean(axis=1, keepdims=True)) * np.sqrt(size / (size - 1))  # they sum to 0
    others = rating + luck * margin / Z
    lines = np.array([_line(each, anchored, listed, 2 * margin.max()) for each in others])
    tails = (1 - LEVEL) / 2, (1 + LEVEL) / 2
    low, high = np.quantile(lines[:, :1] * others + lines[:, 1:2], tails, axis=0)
    middle = line.slope * rating + line.level
    logs = np.array([middle, np.fmin(low, middle), np.fmax(high, middle)])
    return judged(rows, (np.exp(logs) * extras.times + extras.plus).clip(0), within), line


def judged(rows: pd.DataFrame, fair: Iterable[Floats], within: float) -> pd.DataFrame:
    """With each one's `fair` price and its interval, and the verdict on its own price."""
    rows = rows.assign(**columns("fair_price", ([*map(_rounded, each)] for each in fair)))
    cheap = rows["price"] < (1 - within) * rows["fair_price_lo"]
    dear = rows["price"] > (1 + within) * rows["fair_price_hi"]
    verdicts = np.select(
        [rows["price"].isna(), cheap, dear], ["unpriced", "bargain", "rip-off"], "fair"
    )
    return rows.assign(verdict=verdicts, anchor=rows["anchor"].notna())


def _line(rating: Floats, anchored: Floats, listed: Floats, noise: float) -> Line:
    """Logs of prices are NaN where there is none. Ratings within `noise` may be the same."""
    anchors = np.isfinite(anchored)
    paid = anchored if anchors.sum() > 1 else listed
    rated, paid = rating[np.isfinite(paid)], paid[np.isfinite(paid)]
    varied = np.ptp(rated) > noise and np.ptp(paid) > 0
    alike = np.ptp(rated) <= noise and np.ptp(rating) <= 2 * noise
    robust = _repeated_median(rated, paid, noise) if varied and anchors.sum() < 2 else 0.0
    # Where most prices are the same, the robust slope is 0, and the few others are all there is.
    slope = robust if robust > 0 else np.polyfit(rated, paid, 1)[0] if varied else 0.0
    if is_ours := bool(slope <= 0 and not alike):
        slope = BY_THE_ODDS
    if anchors.any():
        level = np.mean((anchored - slope * rating)[anchors])
    elif robust > 0 or alike:
        level = np.median(paid - slope * rated)
    else:
        level = np.log(np.exp(paid).sum() / np.exp(slope * rated).sum())  # the same mean
    return Line(slope, float(level), is_ours)


def _repeated_median(rated: Floats, paid: Floats, noise: float) -> float:
    """Siegel's slope, from pairs that surely differ in strength. Two alike would give any slope."""
    apart = rated[:, None] - rated
    apart[abs(apart) <= noise] = np.nan
    slopes = ((paid[:, None] - paid) / apart)[np.isfinite(apart).any(axis=1)]
    return float(np.median(np.nanmedian(slopes, axis=1)))


def fit_notes(rows: pd.DataFrame, line: Line, game: str) -> Iterator[str]:
    yield RATE(game=game, times=np.exp(100 * line.slope))
    if line.is_ours:
        yield OUR_RATE(game=game)
    both = rows[(rows["price"] > 0) & (rows["fair_price"] > 0)]
    if len(both):
        misses = np.abs(np.log(both["price"] / both["fair_price"]))
        yield MISFIT(game=game, times=np.exp(np.median(misses)))


def _rounded(price: float) -> float:
    """To three digits, and whole from 10 up."""
    return float(f"{price:.3g}" if price >= 100 else f"{price:.2g}")
