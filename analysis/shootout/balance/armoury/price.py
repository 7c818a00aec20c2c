"""What each entry should cost, if price is to follow strength."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.analysis import catalogue_of
from shootout.balance.armies.roster import MONEY, Roster, prices_in
from shootout.balance.armies.worths import MAX_STEPS, Appraisal
from shootout.balance.armoury.arena import Layers, name_of
from shootout.balance.armoury.finding import ListFinding, count_of, value
from shootout.balance.armoury.listing import OF, OF_DUELS, Armoury, ask_of_list
from shootout.balance.armoury.ratings import Z
from shootout.balance.armoury.tournament import fields_of, played, sampling, standings
from shootout.balance.armoury.writing import WRITING, Outputs
from shootout.balance.costs import column_of, prices_of
from shootout.balance.figures import columns
from shootout.balance.stopping import STEPS, so_far, stoppable, take_steps
from shootout.catalogue import Spec, checked
from shootout.catalogue.loading import is_shipped
from shootout.catalogue.names import as_key, folded, no_such
from shootout.errors import InputError
from shootout.notes import Level, NoteKind
from shootout.options import ONE, option
from shootout.results.finding import MAX_UNFINISHED, UNVERIFIED, Finding
from shootout.results.intervals import LEVEL, Floats
from shootout.results.tables import key_text, percents
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import Term, series, whole_percent
from shootout.spelling import option_text
from shootout.studies.arguments import Settings, Several, settings, several
from shootout.studies.signatures import command

EXTRA = Spec("A worth", float, -1e12, 1e12)
PER_CENT = Spec("Per cent", float, -99, 1000)
BY_THE_ODDS = np.log(10) / 400  # the slope at which twice the odds of winning cost twice as much
RESAMPLES = 200  # of the ratings, to see how far their luck moves the prices
FIGHTS_A_UNIT = 10_000
WITHIN, WITHIN_FOR_FIGHTERS = 0.25, 0.1  # a tenth more troops wins most battles
FAIR_PRICE = Term("fair price", "fair price", "")

NO_PRICES = NoteKind("no_prices", Level.WARNING, "Left out: {game}. {why}")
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
UNCOUNTED = NoteKind(
    "uncounted",
    Level.DECISIVE,
    "Only what wins duels is priced. To count {columns}, give each a worth, as in {example}.",
)
TERMS = NoteKind(
    "bargain",
    Level.DETAIL,
    "A bargain is surely over {within:.0%} below its fair price, and a rip-off above. Left out of "
    "strength is all that wins no duel, such as concealment and rarity.",
)
OF_ARMIES = NoteKind(
    "army_prices",
    Level.DETAIL,
    "At the fair prices, armies of equal cost fight evenly on average, whichever units they "
    "favour. A bargain is surely over {within:.0%} below its fair price, and a rip-off above.",
)
UNSETTLED = NoteKind(
    "unsettled_prices",
    Level.WARNING,
    "Undecided in {game}: the fair price had not settled for {names}, and may be further out.",
)

OPTIONS = (
    OF,
    option("anchor", None, "An entry whose price is right, or with =PRICE one whose price you set. "
           "Two or more fix the scale. Default: the list's own prices fix it.",
           form="text", metavar="NAME[=PRICE]"),
    option("worth", None, "What a point of your own column adds to a price: Conceal=50, "
           "Conceal=10% or Traits:silent=200.", form="settings", metavar="COLUMN=AMOUNT"),
    option("within", None, "A price is fair within this share of the fair one. Default: 0.25, or "
           "0.1 for fighters.", 0.0, 1, **ONE),
    option("budget", None, "For fighters, what each army costs. Default: enough for about eight "
           "units.", 1e-9, 1e12, **ONE),
    STEPS,
    *WRITING,
)  # fmt: skip


class Extras(NamedTuple):
    """By entry, what the user's own columns multiply a price by, and then add to it."""

    times: Floats
    plus: Floats
    columns: list[str]


class Prices(ListFinding):
    study = "price"
    answers = ("fair price",)
    heading = "What each should cost"
    has_fixed_rows = True
    charts = ("armoury.prices",)

    def comparable(self, again: Finding, frame: pd.DataFrame) -> list[str]:
        """Fair prices follow from the ratings, and 0.2.0 gave them too narrow an interval."""
        return [name for name in super().comparable(again, frame) if name != "fair_price"]

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        found = super().quantity(words, measure)
        return found if "win_rate" in self.frame else Quantity("fair_price", FAIR_PRICE, False)

    def topic(self, words: Words) -> str:
        if self.entry_type == "fighter":
            return "fair prices, by fights between mixed armies of about equal cost"
        return f"fair prices, by the strength of {super().topic(words)}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        rows = self.entries().astype({"price": float})
        yield from so_far(words)
        if rows["price"].isna().all():
            least, most = (value(rows["fair_price"].agg(end)) for end in ("min", "max"))
            yield f"fair prices run from {least} to {most} in {words.games(words.systems)}"
            return
        counts = (
            f"{own['verdict'].isin(['bargain', 'rip-off']).sum() or 'none'} of "
            f"{count_of(own['price'].count(), self.entry_type)} in {game}"
            for game, own in self.decided(words)
        )
        if rows["verdict"].isin(["bargain", "rip-off"]).any():
            yield f"price is out of step with strength for {series(counts)}"
        else:
            yield f"no price is surely out of step with strength in {words.games(words.systems)}"
        rows = rows.assign(ratio=rows["price"] / rows["fair_price"])
        for verdict, lead, cheapest in (("bargain", "best", True), ("rip-off", "worst", False)):
            own = rows[rows["verdict"] == verdict].sort_values("ratio", ascending=cheapest)
            for row in own.head(1).to_dict("records"):
                prices = f"costs {value(row['price'])} and is worth {value(row['fair_price'])}"
                name, game = words.name(row["name"]), self.in_game(words, row)
                yield f"the {lead} {verdict} is {name}, which {prices}{game}"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        low, fair, high = (self.frame[f"fair_price{end}"] for end in ("_lo", "", "_hi"))
        ratios = pd.concat([high / fair, fair / low])
        if not (most := ratios[np.isfinite(ratios)].max()) > 1:
            return ""
        size = f"a factor of {most:.2g}" if most >= 2 else f"{np.ceil(100 * most) - 100:.0f}%"
        return f"With other dice, a fair price might differ by up to {size}."

    def laid_out(self, words: Words) -> pd.DataFrame:
        frame = self.frame
        figures: dict[str, Any] = {
            **({"win rate, %": percents(frame, "win_rate")} if "win_rate" in frame else {}),
            "price": frame["price"].map(_money),
            "fair price": frame["fair_price"].map(_money),
            "verdict": frame["verdict"],
        }
        if self.entry_type == "fighter":
            low, high = (frame[f"fair_price_{end}"].map(_money) for end in ("lo", "hi"))
            figures["fair price"] += (" (" + low + " to " + high + ")").where(low != high, "")
        return self.trimmed(words, frame[["system", self.entry_type]].assign(**figures))


@command(Prices, OPTIONS, OF_DUELS)
@stoppable()
def price(
    *,
    of: str | None = None,
    anchor: Several[str] | dict[str, float] | None = None,
    worth: Settings | None = None,
    within: float | None = None,
    budget: float | None = None,
    steps: int | None = None,
    out: Any = None,
    overwrite: bool = False,
    **options: Any,
) -> Prices:
    """A fair price for each weapon, armour or fighter.

    A weapon's or an armour's follows its rating in a tournament. Each step of rating multiplies the
    price by the same amount. That amount comes from the anchors, or else from the list's own
    prices, fitted so that a few odd ones do not bend it. If those do not rise with strength, price
    goes by the odds of winning, and the mean price is kept.

    Fighters are priced as the units of armies, so that equal budgets fight evenly.

    Example:
        >>> price(weapon="kind:smg", anchor={"Uzi": 600}, system="dkon", trials=200).frame
    """
    outputs = Outputs(out, overwrite, options)
    if of != "fighter":
        options = {**options, "catalogue": catalogue_of(options), "set": None}
        question, of = ask_of_list(options, of)
    if within is None:
        within = WITHIN_FOR_FIGHTERS if of == "fighter" else WITHIN
    if of == "fighter":
        if worth:
            raise InputError("A fighter's fair price is what evens its armies' fights. Drop worth.")
        roster = Roster("price", options, FIGHTS_A_UNIT)
        return _of_fighters(roster, anchor, within, budget, steps, outputs)
    if budget is not None or steps is not None:
        raise InputError(f"budget and steps are for {option_text('of', 'fighter')}. Drop them.")
    armoury = Armoury("price", question, of)
    _check_one_game(outputs, len(armoury.arenas))
    names = [*map(name_of, armoury.entries)]
    prices = pd.Series(prices_of(armoury.entries), names, float)
    anchors, worths = _anchors(anchor, armoury.entries, prices), settings(worth, "worth", "COLUMN")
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
            if (going := float(np.nanmean(table.unfinished))) > MAX_UNFINISHED:
                raise InputError(
                    f"There are no fair prices, since {whole_percent(going)} of the duels were "
                    "unfinished. Choose armours that can be beaten, or allow more time."
                )
            rows, rate = _priced(rows, own, within, question.run.seed)
        except InputError as error:
            if len(fields) == 1:
                raise
            notes.append(NO_PRICES(game=field.arena.game, why=str(error)))
            continue
        parts.append(rows.sort_values("rating", ascending=False, kind="stable"))
        notes += _fit_notes(rows, rate, field.arena.game)
    if not parts:
        raise InputError("\n".join(notes))
    frame = pd.concat(parts, ignore_index=True)

    arguments = {
        "anchor": [f"{name}={amount!r}" for name, amount in anchors.items()] or None,
        "worth": [f"{name}={amount}" for name, amount in worths.items()] or None,
        "within": within,
    }
    notes += [*_uncounted(armoury, extras), TERMS(within=within), *sampling(fields)]
    typical = any(is_shipped(layer) for entry in armoury.entries for layer in entry)
    found = armoury.finding(
        Prices, frame, notes, arguments, ours=[UNVERIFIED(column="price")] * typical
    )
    mine = {name_of(e) for e in armoury.entries if len(e) == 1 and question.catalogue.is_mine(e[0])}
    rows = frame[frame[of].isin(mine)]
    return outputs.write(found, question, zip(rows[of] + ".price", rows["fair_price"], strict=True))


def _of_fighters(
    roster: Roster,
    anchor: Any,
    within: float,
    budget: float | None,
    steps: int | None,
    outputs: Outputs,
) -> Prices:
    _check_one_game(outputs, len(roster.games))
    question, appraisals, tables = roster.question, [], []
    for game in roster.games:
        path, listed = prices_in(game)
        anchors = _anchors(anchor, [(each,) for each in game.units], pd.Series(listed, game.names))
        if not anchors and np.isnan(listed).all():
            raise InputError(
                "None of these has a price. Give them one in a column named price, points or cost, "
                f"or price one, as in {option_text('anchor', 'NAME=100')}."
            )
        anchored = np.array([anchors.get(name, np.nan) for name in game.names])
        dearest = np.nanmax(np.where(np.isnan(anchored), listed, anchored))
        if budget and budget < dearest:
            raise InputError(
                f"A budget of {value(budget)} cannot buy the unit that costs {value(dearest)}. "
                "Raise it."
            )
        appraisals.append(Appraisal(game, path, listed, anchored, budget))
        keys = {"system": game.system, "fighter": game.names}
        tables.append(pd.DataFrame({**keys, "price": listed, "anchor": anchored}))
    taken = take_steps({e.steps(): MAX_STEPS for e in appraisals}, steps, question.run.progress)

    parts, notes = [], list[str]()
    for appraisal, rows in zip(appraisals, tables, strict=True):
        rows = _judged(rows, appraisal.prices(), within)
        parts.append(rows.sort_values("fair_price", ascending=False, kind="stable"))
        if taken is None and (names := appraisal.unsettled()):
            notes.append(UNSETTLED(game=appraisal.battles.game, names=names))
    frame = pd.concat(parts, ignore_index=True)
    stated = [f"{name}={amount!r}" for name, amount in anchors.items()] or None
    arguments = {"of": "fighter", "anchor": stated, "within": within}
    arguments |= {"budget": budget, "steps": taken}
    notes.append(OF_ARMIES(within=within))
    found = roster.finding(Prices, frame, notes, arguments, each="duels for each unit")
    mine = [unit.name for unit in game.units if question.catalogue.is_mine(unit)]
    rows = frame[frame["fighter"].isin(mine)]
    fair = game.stated(path, rows["fair_price"].to_numpy())
    changes = zip(rows["fighter"] + f".{path}", fair, strict=True)
    return outputs.write(found, question, changes, stopped=taken is not None)


def _check_one_game(outputs: Outputs, games: int) -> None:
    if outputs.sheets and games > 1:
        raise InputError(f"A sheet has one price each. Name its game with {option_text('system')}.")


def _anchors(given: Any, entries: Sequence[Layers], prices: "pd.Series[float]") -> dict[str, float]:
    """Each is NAME, at the price that it has, or NAME=PRICE."""
    known = {
        folded(name): name_of(entry)
        for entry in entries
        for name in (name_of(entry), *(() if entry[1:] else entry[0].aliases))
    }
    if isinstance(given, dict):
        given = [f"{name}={amount}" for name, amount in given.items()]
    anchors = {}
    for text in map(str, several(given, "anchor") if given else ()):
        name, _, amount = (
            text.rpartition("=") if folded(text) not in known and "=" in text else (text, "", "")
        )
        if folded(name) not in known:
            raise no_such("anchor", name, known)
        name = known[folded(name)]
        if not amount and not prices[name] > 0:
            raise InputError(f"The anchor {name} has no price. Write {name}=PRICE.")
        anchors[name] = float(checked(MONEY, amount or prices[name], f"anchor {name}"))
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


def _words(amount: object) -> list[str]:
    return [] if amount is None else key_text(amount).replace(";", ",").split(",")


class Line(NamedTuple):
    """From a rating to the log of the price that its strength is worth."""

    slope: float
    level: float
    is_ours: bool  # the prices do not rise with strength, so they give no slope


def _priced(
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
    return _judged(rows, (np.exp(logs) * extras.times + extras.plus).clip(0), within), line


def _judged(rows: pd.DataFrame, fair: Iterable[Floats], within: float) -> pd.DataFrame:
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


def _fit_notes(rows: pd.DataFrame, line: Line, game: str) -> Iterator[str]:
    yield RATE(game=game, times=np.exp(100 * line.slope))
    if line.is_ours:
        yield OUR_RATE(game=game)
    both = rows[(rows["price"] > 0) & (rows["fair_price"] > 0)]
    if len(both):
        misses = np.abs(np.log(both["price"] / both["fair_price"]))
        yield MISFIT(game=game, times=np.exp(np.median(misses)))


def _uncounted(armoury: Armoury, extras: Extras) -> Iterator[str]:
    layers = [layer for entry in armoury.entries for layer in entry]
    counted = {"tier", *(stat for e in layers for stats in e.stats.values() for stat in stats)}
    own = [name for layer in layers for name in layer.extra if as_key(name) not in counted]
    own += ["weight_kg"] if any(getattr(layer, "weight_kg", None) for layer in layers) else []
    if rest := [name for name in dict.fromkeys(own) if name not in extras.columns]:
        yield UNCOUNTED(columns=rest, example=option_text("worth", "COLUMN=50"))


def _money(amount: float) -> str:
    return "" if pd.isna(amount) else f"{amount:,.0f}" if amount >= 100 else f"{amount:g}"


def _rounded(price: float) -> float:
    """To three digits, and whole from 10 up."""
    return float(f"{price:.3g}" if price >= 100 else f"{price:.2g}")
