"""What each entry should cost, if price is to follow strength."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.armoury.arena import Layers, name_of
from shootout.balance.armoury.listing import Armoury, ask_of_list
from shootout.balance.armoury.tournament import fields_of, played, sampling, standings
from shootout.balance.armoury.writing import Outputs
from shootout.balance.costs import column_of, prices_of
from shootout.catalogue import Spec, checked
from shootout.catalogue.loading import is_shipped
from shootout.catalogue.names import as_key, folded, listed, no_such
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.results.intervals import Floats
from shootout.results.tables import key_text, percents
from shootout.results.words.terms import whole_percent
from shootout.results.words.unfinished import MOST
from shootout.spelling import option_text
from shootout.studies.arguments import Settings, Several, settings, several
from shootout.studies.signatures import takes_options

MONEY, EXTRA = Spec("A price", float, 1e-9, 1e12), Spec("A worth", float, -1e12, 1e12)
PER_CENT = Spec("Per cent", float, -99, 1000)
BY_THE_ODDS = np.log(10) / 400  # the slope at which twice the odds of winning cost twice as much


class Extras(NamedTuple):
    """By entry, what the user's own columns multiply a price by, and then add to it."""

    times: Floats
    plus: Floats
    columns: list[str]


@takes_options
def price(
    *,
    of: str | None = None,
    anchor: Several[str] | dict[str, float] | None = None,
    worth: Settings | None = None,
    within: float = 0.25,
    out: Any = None,
    overwrite: bool = False,
    **options: Any,
) -> Finding:
    """A fair price for each weapon or armour, from its rating in a tournament.

    Each step of rating multiplies the price by the same amount. That amount comes from the anchors,
    or else from the list's own prices, fitted so that a few odd ones do not bend it. If those do
    not rise with strength, price goes by the odds of winning, and the mean price is kept.

    Example:
        >>> price(weapon="kind:smg", anchor={"Uzi": 600}, system="dkon", trials=200).frame
    """
    outputs = Outputs(out, overwrite, options)
    question, of = ask_of_list(options, of)
    armoury = Armoury("price", question, of)
    if outputs.sheets and len(armoury.arenas) > 1:
        raise InputError(f"A sheet has one price each. Name its game with {option_text('system')}.")
    names = [*map(name_of, armoury.entries)]
    prices = pd.Series(prices_of(armoury.entries), names, float)
    anchors, worths = _anchors(anchor, armoury, prices), settings(worth, "worth", "COLUMN")
    extras = _extras(armoury.entries, worths)
    if len(anchors) < 2 and (prices > 0).sum() < 2:
        raise InputError(
            "Fewer than two of these have a price. "
            f"Price two, as in {option_text('anchor', 'NAME=500')}."
        )

    fields, parts, notes = fields_of(armoury), [], list[str]()
    for field, table in zip(fields, played(fields, question.run.progress), strict=True):
        rows = standings(field, table).drop(columns="tier")
        places = [*map(names.index, field.names)]
        own = extras._replace(times=extras.times[places], plus=extras.plus[places])
        rows = rows.assign(price=rows[of].map(prices), anchor=rows[of].map(anchors).astype(float))
        try:
            if (going := float(np.nanmean(table.unfinished))) > MOST:
                raise InputError(
                    f"There are no fair prices, since {whole_percent(going)} of the duels were "
                    "unfinished. Choose armours that can be beaten, or allow more time."
                )
            rows, note = _priced(rows, own, within)
        except InputError as error:
            if len(fields) == 1:
                raise
            notes.append(f"Left out: {field.arena.game}. {error}")
            continue
        parts.append(rows.sort_values("rating", ascending=False, kind="stable"))
        notes.append(f"In {field.arena.game}, {note}")
    if not parts:
        raise InputError("\n".join(notes))
    frame = pd.concat(parts, ignore_index=True)

    shown = frame[["system", of]].assign(**{"win rate, %": percents(frame, "win_rate")})
    shown["price"], shown["fair price"] = (frame[c].map(_money) for c in ("price", "fair_price"))
    shown["verdict"] = frame["verdict"]
    typical = any(is_shipped(layer) for entry in armoury.entries for layer in entry)
    terms = f"A bargain is surely over {within:.0%} below its fair price, and a rip-off above."
    found = armoury.finding(
        f"What each {of} should cost",
        *(frame, shown),
        notes=[*_uncounted(armoury, extras), *notes, terms, *sampling(fields)],
        arguments={
            "anchor": [f"{name}={value!r}" for name, value in anchors.items()] or None,
            "worth": [f"{name}={value}" for name, value in worths.items()] or None,
            "within": within,
        },
        details={},
        ours=["Shipped price figures are typical, and unverified"] if typical else [],
    )
    mine = {name_of(e) for e in armoury.entries if len(e) == 1 and question.catalogue.is_mine(e[0])}
    rows = frame[frame[of].isin(mine)]
    return outputs.write(found, question, zip(rows[of] + ".price", rows["fair_price"], strict=True))


def _anchors(given: Any, armoury: Armoury, prices: "pd.Series[float]") -> dict[str, float]:
    """Each is NAME, at the price that it has, or NAME=PRICE."""
    known = {
        folded(name): name_of(entry)
        for entry in armoury.entries
        for name in (name_of(entry), *(() if entry[1:] else entry[0].aliases))
    }
    if isinstance(given, dict):
        given = [f"{name}={value}" for name, value in given.items()]
    anchors = {}
    for text in map(str, several(given, "anchor") if given else ()):
        name, _, value = (
            text.rpartition("=") if folded(text) not in known and "=" in text else (text, "", "")
        )
        if folded(name) not in known:
            raise no_such("anchor", name, known)
        name = known[folded(name)]
        if not value and not prices[name] > 0:
            raise InputError(f"The anchor {name} has no price. Write {name}=PRICE.")
        anchors[name] = float(checked(MONEY, value or prices[name], f"anchor {name}"))
    return anchors


def _extras(entries: Sequence[Layers], worths: dict[str, Any]) -> Extras:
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


def _words(value: object) -> list[str]:
    return [] if value is None else key_text(value).replace(";", ",").split(",")


def _priced(rows: pd.DataFrame, extras: Extras, within: float) -> tuple[pd.DataFrame, str]:
    def logs(column: str) -> tuple[Floats, Floats]:
        """The ratings of those that have such a price, and the log of what strength buys of it."""
        bare = (rows[column].to_numpy() - extras.plus) / extras.times
        return rows["rating"].to_numpy()[bare > 0], np.log(bare[bare > 0])

    anchored = logs("anchor")
    rated, paid = anchored if len(anchored[0]) > 1 else logs("price")
    if not len(rated):
        raise InputError("None of these has a price. Anchor a weak and a strong one.")
    noise = (rows["rating_hi"] - rows["rating_lo"]).max()
    varied = np.ptp(rated) > noise and np.ptp(paid) > 0
    slope = np.polyfit(rated, paid, 1)[0] if varied else 0.0
    robust = _repeated_median(rated, paid, noise) if varied and len(anchored[0]) < 2 else 0.0
    alike = np.ptp(rated) <= noise and np.ptp(rows["rating"]) <= 2 * noise
    if len(anchored[0]) > 1 and slope <= 0 and not alike:
        raise InputError(
            "The dearer anchors are not the stronger, so price cannot follow strength. Name a "
            f"weak and a strong one, as in {option_text('anchor', 'NAME=500')}."
        )
    # Where most prices are the same, the robust slope is 0, and the few others are all there is.
    slope = robust if robust > 0 else slope
    if ours := slope <= 0 and not alike:
        slope = BY_THE_ODDS
    if len(anchored[0]):
        level = np.mean(anchored[1] - slope * anchored[0])
    elif robust > 0 or alike:
        level = np.median(paid - slope * rated)
    else:
        level = np.log(np.exp(paid).sum() / np.exp(slope * rated).sum())  # the same mean

    for end in ("", "_lo", "_hi"):
        fair = np.exp(level + slope * rows[f"rating{end}"].to_numpy()) * extras.times + extras.plus
        rows[f"fair_price{end}"] = [*map(_rounded, fair.clip(0))]
    cheap = rows["price"] < (1 - within) * rows["fair_price_lo"]
    dear = rows["price"] > (1 + within) * rows["fair_price_hi"]
    rows["verdict"] = np.select(
        [rows["price"].isna(), cheap, dear], ["unpriced", "bargain", "rip-off"], "fair"
    )
    rows["anchor"] = rows["anchor"].notna()
    ratios = (
        (rows["price"] / rows["fair_price"])
        .where(lambda each: (each > 0) & np.isfinite(each))
        .dropna()
    )
    note = f"100 points of rating multiply a fair price by {np.exp(100 * slope):.2f}."
    if ours:
        note += (
            " The listed prices do not rise with strength, so twice the odds of winning cost twice "
            "as much (our rule). Two anchors would set another rate."
        )
    if len(ratios):
        off = np.exp(np.median(np.abs(np.log(ratios))))
        note += f" Half the listed prices are off theirs by a factor of {off:.2f} or more."
    return rows, note


def _repeated_median(rated: Floats, paid: Floats, noise: float) -> float:
    """Siegel's slope, from pairs that surely differ in strength. Two alike would give any slope."""
    apart = np.abs(rated[:, None] - rated) > noise
    own = (
        np.median((paid[others] - paid[one]) / (rated[others] - rated[one]))
        for one, others in enumerate(apart)
        if others.any()
    )
    return float(np.median([*own]))


def _uncounted(armoury: Armoury, extras: Extras) -> Iterator[str]:
    layers = [layer for entry in armoury.entries for layer in entry]
    counted = {"tier", *(stat for e in layers for stats in e.stats.values() for stat in stats)}
    own = [name for layer in layers for name in layer.extra if as_key(name) not in counted]
    own += ["weight_kg"] if any(getattr(layer, "weight_kg", None) for layer in layers) else []
    said = "Left out of strength is all that wins no duel, such as concealment and rarity."
    if rest := [name for name in own if name not in extras.columns]:
        example = option_text("worth", "COLUMN=50")
        said += f" To count {listed(rest)}, give each a worth, as in {example}."
    yield said


def _money(value: float) -> str:
    return "" if pd.isna(value) else f"{value:,.0f}" if value >= 100 else f"{value:g}"


def _rounded(price: float) -> float:
    """To three digits, and whole from 10 up."""
    return float(f"{price:.3g}" if price >= 100 else f"{price:.2g}")
