"""What each entry should cost, if price is to follow strength."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.analysis import loaded
from shootout.balance.armies.roster import MONEY, Roster, prices_in
from shootout.balance.armies.worths import MAX_STEPS, Appraisal
from shootout.balance.armoury.arena import Layers, name_of
from shootout.balance.armoury.finding import value
from shootout.balance.armoury.listing import OF, OF_DUELS, Armoury, ask_of_list
from shootout.balance.armoury.price_line import Extras, extras_of, fit_notes, judged, priced
from shootout.balance.armoury.price_words import Prices
from shootout.balance.armoury.tournament import fields_of, played, sampling, standings
from shootout.balance.armoury.writing import WRITING, Outputs
from shootout.balance.costs import prices_of
from shootout.balance.stopping import STEPS, stoppable, take_steps
from shootout.catalogue import checked
from shootout.catalogue.loading import is_shipped
from shootout.catalogue.names import as_key, folded, no_such
from shootout.errors import InputError
from shootout.notes import Level, NoteKind
from shootout.options import ONE, option
from shootout.results.finding import MAX_UNFINISHED, UNVERIFIED
from shootout.results.words.terms import whole_percent
from shootout.spelling import option_text
from shootout.studies.arguments import Settings, Several, settings, several
from shootout.studies.signatures import command

FIGHTS_A_UNIT = 10_000
WITHIN, WITHIN_FOR_FIGHTERS = 0.25, 0.1  # a tenth more troops wins most battles

NO_PRICES = NoteKind("no_prices", Level.WARNING, "Left out: {game}. {why}")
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
        options = loaded(options)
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
    extras = extras_of(armoury.entries, worths)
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
            rows, rate = priced(rows, own, within, question.run.seed)
        except InputError as error:
            if len(fields) == 1:
                raise
            notes.append(NO_PRICES(game=field.arena.game, why=str(error)))
            continue
        parts.append(rows.sort_values("rating", ascending=False, kind="stable"))
        notes += fit_notes(rows, rate, field.arena.game)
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
        rows = judged(rows, appraisal.prices(), within)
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


def _uncounted(armoury: Armoury, extras: Extras) -> Iterator[str]:
    layers = [layer for entry in armoury.entries for layer in entry]
    counted = {"tier", *(stat for e in layers for stats in e.stats.values() for stat in stats)}
    own = [name for layer in layers for name in layer.extra if as_key(name) not in counted]
    own += ["weight_kg"] if any(getattr(layer, "weight_kg", None) for layer in layers) else []
    if rest := [name for name in dict.fromkeys(own) if name not in extras.columns]:
        yield UNCOUNTED(columns=rest, example=option_text("worth", "COLUMN=50"))
