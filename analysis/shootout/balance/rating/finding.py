"""What `rate` found, in words and tables."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import pandas as pd

from shootout.balance.cells import some_of
from shootout.notes import Level, NoteKind
from shootout.results.finding import Finding
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import Term, amount, plain, series

ABOVE, BELOW = "plays above", "plays below"
TOO_STRONG, TOO_WEAK = "too strong to rate", "too weak to rate"
MAX_NAMED = 4

TERMS = NoteKind(
    "rating_terms",
    Level.DETAIL,
    "Strength is how many of the party one monster is a match for. A step is from one {column} on "
    "the sheet to the next. No monster is in the curve that rates it. One plays above or below its "
    "rating if that lies outside the interval, as up to one in twenty would by scatter alone.",
)
LADDER = NoteKind(
    "rating_ladder",
    Level.METHOD,
    "Each monster's strength lies between the two match-ups that are nearest to even, of up to 20 "
    "a side. A named monster's have {times} times the trials.",
)
ONE_POLICY = NoteKind(
    "one_policy",
    Level.METHOD,
    "Good play was learned once for all the monsters, from up to {most} of them. A monster whose "
    "tricks the others lack may be underrated.",
)
OFF_THE_LADDER = NoteKind(
    "off_the_ladder",
    Level.WARNING,
    "No fight of up to 20 a side is even for {names}. Give a party that suits them, as {how}.",
)
NO_SCALE = NoteKind("no_scale", Level.WARNING, "There are no ratings in {game}, since {why}.")
STOPPED = NoteKind(
    "rating_stopped", Level.WARNING, "Stopped after {played:,} of the {of:,} monsters had fought."
)


def rating_text(rating: float) -> str:
    """As a sheet would have it, if it is a simple fraction."""
    if pd.isna(rating):
        return ""
    is_simple = 0 < rating < 1 and (1 / rating).is_integer()
    return f"1/{1 / rating:g}" if is_simple else f"{rating:,.10g}"


def figure_text(row: Mapping[Any, Any], name: str = "rating") -> str:
    """With its interval."""
    figures = [row[name + end] for end in ("", "_lo", "_hi")]
    texts = (amount(each) if abs(each) >= 10 else f"{round(each, 3):.2g}" for each in figures)
    return "" if pd.isna(figures[0]) else "{} ({} to {})".format(*texts)


class Ratings(Finding):
    study, heading = "rate", "How the monsters rate"
    charts = ("ratings.scale",)
    titles: ClassVar = {"rated": "The rated monsters, each as the others would rate it."}
    answers, spare = ("plays like",), ("strength",)
    base_study = "duel"

    @property
    def rated(self) -> pd.DataFrame:
        return self.details.get("rated", self.frame)

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        column = plain(words.question["by"])
        return Quantity("rating", Term(column, column), False)

    def topic(self, words: Words) -> str:
        names = some_of(map(words.name, words.question["name"] or ["each monster"]), MAX_NAMED)
        counts = Counter(words.name(fighter) for fighter, *_ in words.question["ally"])
        party = series(f"{n} x {name}" if n > 1 else name for name, n in counts.items())
        scene = words.match_up().removeprefix(words.who(dict(words.shared)))
        among = f"among {self.rated['fighter'].nunique():,} rated monsters"
        column = self.quantity(words).term.words
        return f"the {column} of {names}, {among}, by fights against {party}{scene}"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        return "Each 95% interval covers the dice, and how unevenly the sheet is rated."

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        for system, own in self.frame.groupby("system", sort=False):
            where = f"in {words.game(system)}, " * bool(words.systems[1:])
            if words.question["name"]:
                said = [self._placed(words, row) for row in own.to_dict("records")[:MAX_NAMED]]
            else:
                said = [*self._misrated(words, own)] or ["no monster is sure to be misrated"]
            yield from (where + each for each in said)
        if words.question["steps"]:
            yield "the run was stopped, so this rests on only some of the monsters"

    def _placed(self, words: Words, row: Mapping[Any, Any]) -> str:
        name, column = words.name(row["fighter"]), self.quantity(words).term.words
        if pd.isna(row["rating"]):
            return f"{name} is off the end of the scale, and {row['verdict']} against this party"
        said = f"{name} plays like {column} {figure_text(row)}"
        if pd.notna(row["listed"]):
            said += f", and is listed at {rating_text(row['listed'])}"
        ratings = self.rated.loc[self.rated["system"] == row["system"], "listed"]
        if (end := min(max(row["rating"], ratings.min()), ratings.max())) != row["rating"]:
            said += f". The others' scale ends at {rating_text(end)}, so that is only a guess"
        return said

    def _misrated(self, words: Words, rows: pd.DataFrame) -> Iterator[str]:
        for verdict, own in rows[rows["verdict"] != ""].groupby("verdict", sort=False):
            some, is_one = some_of(map(words.name, own["fighter"]), MAX_NAMED), len(own) == 1
            if verdict in (ABOVE, BELOW):
                side = str(verdict).removeprefix("plays ")
                yield f"{some} {f'plays {side} its' if is_one else f'play {side} their'} rating"
            else:
                yield f"{some} {'is' if is_one else 'are'} {verdict} against this party"

    def detail(self, words: Words, frame: pd.DataFrame) -> pd.DataFrame:
        rows = frame.to_dict("records")
        shown = {
            "game": [*map(words.game, frame["system"])] if words.systems[1:] else [],
            "fighter": [*map(words.name, frame["fighter"])],
            "listed": [*map(rating_text, frame["listed"])],
            "plays like": [*map(figure_text, rows)],
            "steps off": ["" if pd.isna(each) else f"{each:+z.1f}" for each in frame["steps_off"]],
            "strength": [figure_text(row, "strength") for row in rows],
            "verdict": [*frame["verdict"]],
        }
        return pd.DataFrame({heading: texts for heading, texts in shown.items() if any(texts)})
