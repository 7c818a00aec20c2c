"""What `tactics` found, in words and tables."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import pandas as pd

from shootout.balance.cells import cases_shown, signed, some_of
from shootout.balance.tactics.advice import is_idle
from shootout.notes import Level, NoteKind
from shootout.results.finding import Finding
from shootout.results.tables import percents
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import Term, counted, from_to, rounded_up, series, whole_percent

SMALL = 0.02  # a ban that surely costs less is of no account
MAX_NAMED, MAX_ADVICE, MAX_ADVISED = 5, 4, 6  # options in a list, sentences to a player, players
BAN_COST = Term(
    "ban cost",
    "cost of a ban",
    "A ban's cost is the chance to win, with a draw as half, that a side loses without the option.",
)
SIDE_NAMES = {
    "duel": {"ally": "the shooter's side", "foe": "the target's side", "both": "either side"},
    "encounter": {"ally": "the party", "foe": "the foes"},
}
NAMES = {
    ("stance", "snap"): "snap shots",
    ("stance", "aimed"): "aiming",
    ("stance", "set"): "Set",
    ("stance", "braced"): "Brace",
    ("burst", "1"): "single shots",
    ("double_fire", "yes"): "Double Fire",
    ("suppress", "yes"): "suppression",
    ("dodge", "yes"): "Dodge",
    ("action", "close in"): "closing in",
    ("action", "reload early"): "reloading early",
    ("action", "take cover"): "taking cover",
    ("action", "hold"): "holding fire",
}
NAMES_OF_ANY = {
    "burst": "bursts of {}",
    "aim_at": "{} shots",
    "arc_m": "sweeping fire",
    "target": "attacking {}",
}

TERMS = NoteKind(
    "tactics_terms",
    Level.DETAIL,
    "An option dominates if it is surely taken {dominant:.0%} of the times that it can be, and its "
    "ban surely costs something. If a ban surely costs under {small:g} points, the option is "
    "optional, or useless if it was never taken. Any other matters if its ban surely costs "
    "something. More trials may settle the rest.",
)
NO_CHOICES = NoteKind("no_choices", Level.WARNING, "Nobody has a choice to make in {games: and }.")
BELOW_NOUGHT = NoteKind(
    "below_nought",
    Level.DECISIVE,
    "A cost below 0 means that the side wins more often without the option. Either it is taken "
    "for something other than a win, such as lives, or play that is not solved misjudges it.",
)


def option_name(choice: str, option: str) -> str:
    if (choice, option) in NAMES:
        return NAMES[choice, option]
    if is_idle(choice, option):
        return f"no {option_name(choice, 'yes')}" if option == "no" else option
    if choice in NAMES_OF_ANY:
        return NAMES_OF_ANY[choice].format(option)
    return f"“{choice if option == 'yes' else option}”"


def once(frame: pd.DataFrame) -> pd.DataFrame:
    """Sides that mirror each other become one, called "both"."""
    mirrored = frame["mirrored"].astype(bool)
    frame = frame[~mirrored | (frame["side"] == "ally")]
    frame = frame.assign(side=frame["side"].mask(mirrored, "both"))
    return frame.drop(columns="mirrored").reset_index(drop=True)


class Tactics(Finding):
    study, heading = "tactics", "What good players do"
    charts = "worth.ban_costs", "stacks.shares"
    titles: ClassVar = {
        "advice": "Rules of thumb, with how often good play takes the option where the rule says "
        "to, and elsewhere.",
        "skill": "Each side's chance to win, with a draw as half, when it plays well against each "
        "kind of rival.",
    }

    @property
    def base_study(self) -> str:
        return "encounter" if "night" in self.provenance["question"] else "duel"

    @property
    def options(self) -> pd.DataFrame:
        """The rows that a player would call tactics, and not the lack of one."""
        rows = once(self.frame)
        return rows[[not is_idle(*each) for each in rows[["choice", "option"]].to_numpy()]]

    def chart_names(self) -> list[str]:
        names = super().chart_names()
        return names[::-1] if Words(self).varied else names

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        return Quantity("ban_cost", BAN_COST, True)

    def topic(self, words: Words) -> str:
        lead = "what good players do" + (" in" if self.base_study == "duel" else ":")
        return f"{lead} {words.match_up()}"

    def source_line(self, words: Words) -> str:
        told: Any = self.told
        return f"{words.how_made()} Shares are from {told['replayed']:,} or more replays."

    def whose(self, words: Words, row: Mapping[Any, Any]) -> str:
        """A row's side, with its game and its match-up if there are several."""
        label = words.label({key: row[key] for key in words.varied if key in row})
        game = f" in {words.game(row['system'])}" * bool(words.systems[1:])
        return SIDE_NAMES[self.base_study][row["side"]] + game + f" ({label})" * bool(label)

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        rows = self.options
        if (sure := rows[rows["ban_cost_lo"] > 0]).empty:
            yield "no one option is sure to be missed, if it is banned"
        else:
            top = sure.loc[[sure["ban_cost"].idxmax()]].to_dict("records")[0]
            name = option_name(top["choice"], top["option"])
            points = quantity.change(top["ban_cost"])
            falls = f"the chance to win falls by {counted(points, 'points')}"
            yield f"without {name}, {falls} for {self.whose(words, top)}"
        for system, own in rows.groupby("system", sort=False):
            yield from self._extremes(own, f" in {words.game(system)}" * bool(words.systems[1:]))
        yield from self._skill(words)
        yield from self._advice(words)

    def _extremes(self, rows: pd.DataFrame, where: str) -> Iterator[str]:
        """Of one game, what holds for every side and match-up that has the option."""
        verdicts = rows.groupby(["choice", "option"], sort=False)["verdict"].agg(set)
        for verdict, says in (("dominates", "dominant"), ("useless", "useless")):
            if names := [option_name(*key) for key in verdicts.index[verdicts == {verdict}]]:
                yield f"{says} here{where}: {some_of(names, MAX_NAMED)}"

    def _skill(self, words: Words) -> Iterator[str]:
        rows = once(self.details["skill"]).dropna(subset="p")
        for side, own in rows.groupby("side", sort=False):
            spans = own.groupby("against", sort=False)["p"].agg(["min", "max"]).map(whole_percent)
            scores = series(
                f"{from_to(*ends)} against {rival} play" for rival, *ends in spans.itertuples()
            )
            yield f"good play by {SIDE_NAMES[self.base_study][str(side)]} wins {scores}"

    def _advice(self, words: Words) -> Iterator[str]:
        rows = once(self.details["advice"])
        players: dict[str, list[str]] = {}
        for row in rows.to_dict("records"):
            players.setdefault(self.whose(words, row), []).append(row["advice"])
        for player, advice in players.items() if len(players) <= MAX_ADVISED else ():
            yield f"advice for {player}: {' '.join(advice[:MAX_ADVICE]).removesuffix('.')}"

    def laid_out(self, words: Words) -> pd.DataFrame:
        """The options that matter most come first."""
        rows = once(self.frame)
        is_last = [is_idle(*each) for each in rows[["choice", "option"]].to_numpy()]
        game = rows["system"].map(words.systems.index)
        order = {"game": game, "last": is_last, "unused": rows["share"] == 0}
        order["cost"] = -rows["ban_cost"]
        rows = rows.loc[pd.DataFrame(order).sort_values([*order], kind="stable").index]
        figures = {"share, %": percents(rows, "share"), "ban cost, points": _costs(rows)}
        shown = _keys(words, rows, "choice", "option").assign(**figures)
        return shown.assign(verdict=[*rows["verdict"]])

    def detail(self, words: Words, frame: pd.DataFrame) -> pd.DataFrame:
        rows = once(frame)
        if "against" in rows:
            return _keys(words, rows, "against").assign(**{"wins, %": percents(rows, "p")})
        rates = {
            heading: ["" if pd.isna(each) else whole_percent(each) for each in rows[name]]
            for name, heading in (("followed", "there"), ("otherwise", "elsewhere"))
        }
        return _keys(words, rows, "advice").assign(**rates)


def _keys(words: Words, rows: pd.DataFrame, *more: str) -> pd.DataFrame:
    return cases_shown(words, rows).assign(**{name: rows[name] for name in ("side", *more)})


def _costs(rows: pd.DataFrame) -> list[str]:
    def text(cost: float, low: float, high: float) -> str:
        if pd.isna(cost):
            return ""
        if cost == low == 0 < high:
            return f"under {rounded_up(100 * high)}"
        return signed(cost, low, high, True).removeprefix("+")

    costs = rows[["ban_cost", "ban_cost_lo", "ban_cost_hi"]].to_numpy(float)
    return [text(*each) for each in costs]
