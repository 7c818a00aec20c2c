"""The lists that players who pick well would bring, their counters, and the units left out."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.armies.battles import Army, Battles
from shootout.balance.armies.roster import MONEY, OF_ARMIES, Roster, column_in, prices_in
from shootout.balance.armies.search import EDGE, MAX_STEPS, Mix, Rules, Search
from shootout.balance.armoury.finding import count_of, value
from shootout.balance.armoury.ratings import picks, share_of
from shootout.balance.cells import some_of
from shootout.balance.figures import columns
from shootout.balance.stopping import STEPS, so_far, stoppable, take_steps
from shootout.catalogue import Spec, checked
from shootout.catalogue.names import folded, no_such
from shootout.combat.plan import MAX_A_SIDE
from shootout.errors import InputError
from shootout.notes import Level, NoteKind, listed
from shootout.options import ONE, option
from shootout.results.finding import Finding, readable
from shootout.results.intervals import Floats
from shootout.results.tables import percents
from shootout.results.words import Quantity, Words
from shootout.results.words.summary import half_width, in_points
from shootout.results.words.terms import Term, whole_percent
from shootout.spelling import option_text
from shootout.studies.arguments import Several, several
from shootout.studies.progress import progress
from shootout.studies.signatures import command

USUAL_TRIALS, FINALISTS, MAX_NAMED = 2000, 10, 6
LIMIT_COLUMNS, LIMIT = ("limit", "at_most", "max"), Spec("A limit", int, 0, 10**6)
PICKED = Term("chance of being picked", "picked", "")
TAKEN, UNSURE, NOT_TAKEN, BARRED = "taken", "unsure", "not taken", "cannot be taken"

CAPPED = NoteKind(
    "capped",
    Level.WARNING,
    "Left out of {game}: lists of over {most} units, which this budget would buy. To play them, "
    "lower the budget, or make each fighter a whole squad.",
)
UNSETTLED = NoteKind(
    "unsettled",
    Level.WARNING,
    "Undecided in {game}: the search was still finding better lists when it ended.",
)
BEST_REPLY = NoteKind(
    "best_reply",
    Level.DECISIVE,
    "In {game}, the best other list that was found wins {wins} against a player who picks like "
    "this. A search can miss a list.",
)
TERMS = NoteKind(
    "army_terms",
    Level.DETAIL,
    "Picked is how often to bring a list, against an opponent who picks as well and does not see "
    "yours. Its counter is the best list found for one who does see it. A draw is half a win.",
)

OPTIONS = (
    option("budget", None, "The most that a list may cost.", 1e-9, 1e12, **ONE),
    option("limit", None, "The most of one unit in a list, as in Tank=1; or of any unit, as in 3. "
           "A column named limit does the same.", form="text", metavar="[NAME=]NUMBER"),
    STEPS,
)  # fmt: skip


class Armies(Finding):
    study = "army"
    heading = "The best lists"
    answers = ("picked, %", "best list wins, %")
    titles = {"units": "Each unit, and the best list that has it."}
    charts = "armoury.lists", "armoury.units"
    base_study = "duel"

    def comparable(self, again: Finding, frame: pd.DataFrame) -> list[str]:
        """On other dice the search finds other lists, and each figure depends on all of them."""
        return []

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        return Quantity("pick_share", PICKED, True)

    def topic(self, words: Words) -> str:
        units = count_of(len(words.question["shooter"]), "kind")
        return f"the best lists for {value(words.question['budget'])} points, from {units} of unit"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        yield from so_far(words)
        for system, own in self.frame.groupby("system", sort=False):
            if system in self.undecided():
                continue
            game, best = f" in {words.game(system)}" * bool(words.systems[1:]), own.iloc[0]
            if own["capped"].any():
                yield f"the best list{game} may be a horde too large to play"
                yield f"of those with up to {MAX_A_SIDE} units, it seems to be {best['army']}"
            elif best["pick_share_lo"] == 1 and not best["counter_wins_hi"] >= 0.5:
                yield f"one list beats all others that were found{game}: {best['army']}"
            elif best["pick_share_hi"] == 1:
                yield f"the best list{game} seems to be {best['army']}, though others come close"
            else:
                is_sure = best["pick_share_lo"] > own["pick_share_hi"].iloc[1:].max()
                yield (
                    f"players who pick well would mix several lists{game}, "
                    f"{'' if is_sure else 'perhaps '}most often {best['army']}"
                )
            units = self.details["units"][self.details["units"]["system"] == system]
            for verdict, lead in (
                (NOT_TAKEN, "no good list takes"),
                (UNSURE, "it is unsure whether a good list takes"),
            ):
                if names := [*map(words.name, units.loc[units["verdict"] == verdict, "fighter"])]:
                    yield f"{lead} {some_of(names, MAX_NAMED, 'or')}{game}"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        """A point's edge between two lists can swing the whole mix, so picks have no one margin."""
        margin = half_width(self.frame, "counter_wins")
        said = [f"The margin of error on wins is {in_points(margin)}."] if margin else []
        if (self.frame["pick_share_lo"] < self.frame["pick_share_hi"]).any():
            said.append("How often to pick each list is less sure, so it is given as a range.")
        return " ".join(said)

    def laid_out(self, words: Words) -> pd.DataFrame:
        frame = self.frame
        figures: dict[str, Any] = {
            "cost": frame["cost"].map(value),
            "picked, %": _ranges(frame, "pick_share"),
            "counter": frame["counter"],
            "counter wins, %": _percents(frame, "counter_wins"),
        }
        return _trimmed(words, frame[["system", "army"]].assign(**figures))

    def detail(self, words: Words, frame: pd.DataFrame) -> pd.DataFrame:
        figures: dict[str, Any] = {
            "price": frame["price"].map(value),
            "verdict": frame["verdict"],
            "in lists, %": _ranges(frame, "pick_share"),
            "best list": frame["army"],
            "best list wins, %": _percents(frame, "win_rate"),
        }
        return _trimmed(words, frame[["system", "fighter"]].assign(**figures))


@command(Armies, OPTIONS, OF_ARMIES)
@stoppable()
def army(
    *,
    budget: float,
    limit: Several[str | int] | Mapping[str, int] | None = None,
    steps: int | None = None,
    **options: Any,
) -> Armies:
    """The best lists for a budget, the counter to each, and the units that no good list takes.

    The units are the fighters of your sheet, or those that `shooter` selects, with their own gear.
    Each needs a price, in a column named price, points or cost. `details` has the figures of the
    "units".

    Example:
        >>> guard = Fighter(name="Guard", extra={"price": 10, "weapon": "9mm"})
        >>> sniper = Fighter(name="Sniper", extra={"price": 15, "weapon": "M14"})
        >>> army(budget=30, catalogue=[guard, sniper], system="dkon", trials=200).frame
    """
    roster = Roster("army", options, USUAL_TRIALS)
    limits = _limits(limit, roster.names)
    rules = [_rules(game, budget, limits) for game in roster.games]
    searches = [*map(Search, roster.games, rules)]
    work = {each.steps(): MAX_STEPS for each in searches}
    taken = take_steps(work, steps, roster.question.run.progress)
    notes: list[str] = []
    tables = [_tables(each, notes, taken is not None) for each in searches]
    frame, units = (pd.concat(each, ignore_index=True) for each in zip(*tables, strict=True))
    stated = [f"{name}={most}" if name else str(most) for name, most in limits.items()]
    arguments = {"budget": budget, "limit": stated or None, "steps": taken}
    each = "duels for each pair of lists"
    return roster.finding(Armies, frame, [*notes, TERMS()], arguments, {"units": units}, each)


def _limits(given: Any, names: list[str]) -> dict[str, int]:
    """By name. That of every unit has none."""
    if isinstance(given, Mapping):
        given = [f"{name}={most}" for name, most in given.items()]
    known, limits = {"": "", **{folded(name): name for name in names}}, {}
    for text in map(str, () if given is None else several(given, "limit")):
        name, _, most = text.rpartition("=")
        if folded(name) not in known:
            raise no_such("unit", name, {key: name for key, name in known.items() if key})
        limits[known[folded(name)]] = int(checked(LIMIT, most, f"limit {name}".strip()))
    return limits


def _rules(battles: Battles, budget: float, stated: dict[str, int]) -> Rules:
    """A unit's own stated limit outranks its row, and the limit on every unit caps both."""
    _, prices = prices_in(battles)
    if lacking := [name for name, p in zip(battles.names, prices, strict=True) if np.isnan(p)]:
        raise InputError(
            f"There is no price for {listed(lacking)}. Give each unit one above 0, in a column "
            f"named price, points or cost, or choose units with {option_text('shooter', 'NAME')}."
        )
    rows = np.fmin(column_in(battles, LIMIT_COLUMNS, LIMIT)[1], stated.get("", np.inf))
    limits = np.array([stated.get(*each) for each in zip(battles.names, rows, strict=True)], float)
    budget = float(checked(MONEY, budget, "budget"))
    if not (limits > 0).any():
        raise InputError("The limits allow no unit at all. Raise one.")
    if budget < (least := prices[limits > 0].min()):
        raise InputError(
            f"A budget of {value(budget)} buys nothing, since the cheapest unit costs "
            f"{value(least)}. Raise it."
        )
    rules = Rules(prices, np.minimum(limits, budget * (1 + 1e-9) // prices), budget)
    if (every := rules.every_unit())[MAX_A_SIDE:].size and every[-MAX_A_SIDE - 1 :].sum() <= budget:
        raise InputError(
            f"This search is too large. A budget of {value(budget)} buys over {MAX_A_SIDE} of even "
            f"the dearest units, and a side has at most {MAX_A_SIDE}. Lower it."
        )
    return rules


def _tables(search: Search, notes: list[str], stopped: bool) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The lists that are picked, and the units. It adds to `notes`."""
    battles, rules = search.battles, search.rules
    finalists = search.finalists(FINALISTS)
    score, variance = search.table(finalists)
    estimate = np.array(picks(score, variance, battles.how.seed))
    places = [place for place in np.argsort(-estimate[0], kind="stable") if estimate[0, place] > 0]
    mix = {finalists[place]: float(estimate[0, place]) for place in places}

    counters, rows = [], []
    with progress(len(mix) + len(rules.prices), "checks", battles.how.progress) as advance:
        for place in places:
            counters.append(_counter(search, finalists, score, place))
            advance(1)
        for unit in range(len(rules.prices)):
            rows.append(_unit(search, unit, mix, np.array(finalists)[:, unit] > 0, estimate))
            advance(1)
    names, *wins = zip(*counters, strict=True)
    frame = pd.DataFrame(
        {
            "system": battles.system,
            "army": [*map(battles.text, mix)],
            "cost": (np.array([*mix]) @ rules.prices).round(6),
            **columns("pick_share", tuple(estimate[:, places])),
            "counter": names,
            **columns("counter_wins", wins),
            "capped": [*map(rules.is_capped, mix)],
        }
    )
    order = ["pick_share", "win_rate"]
    units = pd.DataFrame(rows).sort_values(order, ascending=False, kind="stable")
    best = units["win_rate"][units["pick_share"] == 0].max()
    if rules.buys_too_many():
        notes.append(CAPPED(game=battles.game, most=MAX_A_SIDE))
    for reply in [*search.replies(mix, "last", but=[*mix])][:1]:
        rate, low, _ = share_of(*search.confirmed_against(reply, mix))
        if not stopped and (low[0] > 0.5 + EDGE or units["win_rate_lo"].max() > 0.5 + EDGE):
            notes.append(UNSETTLED(game=battles.game))
        notes.append(BEST_REPLY(game=battles.game, wins=whole_percent(np.fmax(rate[0], best))))
    return frame, units


def _counter(search: Search, finalists: list[Army], score: Floats, place: int) -> tuple[Any, ...]:
    """Its name, and its wins with their interval. There is none if there is no other list."""
    own = finalists[place]
    rivals = [*search.replies({own: 1}, own, but=[own])][:1]
    rivals += [finalists[np.nanargmin(score[place])]] if finalists[1:] else []
    if not (matches := [(rival, own) for rival in dict.fromkeys(rivals)]):
        return "", np.nan, np.nan, np.nan
    wins = np.array(share_of(*search.confirmed(matches, "counters")))
    return search.battles.text(matches[best := wins[0].argmax()][0]), *wins[:, best]


def _unit(search: Search, unit: int, mix: Mix, has: Any, shares: Floats) -> dict[str, Any]:
    """`has` marks the finalists that take it. It is surely not taken only if the best list with it
    surely loses to the mix."""
    battles, (share, least, most) = search.battles, shares[:, has].sum(axis=1)
    low, high = max(least, 1 - shares[2, ~has].sum()), min(most, 1 - shares[1, ~has].sum())
    picked = np.clip([share, min(low, share), max(high, share)], 0, 1).round(3)
    best, wins, verdict = next((own for own in mix if own[unit]), None), [np.nan] * 3, BARRED
    if search.rules.limits[unit]:
        best = best or next(iter(search.replies(mix, unit, unit=unit)))
        wins = [end[0] for end in share_of(*search.confirmed_against(best, mix))]
        is_near = picked[2] or wins[2] >= 0.5 - EDGE or search.rules.is_capped(best)
        verdict = TAKEN if picked[1] else UNSURE if is_near else NOT_TAKEN
    return {
        "system": battles.system,
        "fighter": battles.names[unit],
        "price": search.rules.prices[unit],
        "verdict": verdict,
        **columns("pick_share", picked),
        "army": battles.text(best) if best else "",
        **columns("win_rate", wins),
    }


def _ranges(frame: pd.DataFrame, name: str) -> list[str]:
    """These intervals are wide and lopsided, so both ends are given."""
    ends = (100 * frame[[name, f"{name}_lo", f"{name}_hi"]].to_numpy(float)).round()
    return [f"{at:.0f}" + f" ({low:.0f} to {high:.0f})" * int(low < high) for at, low, high in ends]


def _percents(frame: pd.DataFrame, name: str) -> "pd.Series[str]":
    rows = frame.dropna(subset=name)
    return pd.Series(percents(rows, name), rows.index, str).reindex(frame.index, fill_value="")


def _trimmed(words: Words, shown: pd.DataFrame) -> pd.DataFrame:
    return readable(words, shown if words.systems[1:] else shown.drop(columns="system"))
