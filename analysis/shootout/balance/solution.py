"""What `solve` found, in words and tables."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from shootout.balance.cells import cases_shown
from shootout.balance.goal import split_goal
from shootout.results.finding import Finding, case_in_words
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import SIGNS, series

MAX_NAMED = 3


class Solution(Finding):
    study = "solve"
    heading = "What meets the goal"
    charts = ("solution.solution",)
    titles = {"scan": "The figure at each value that was tried. Chances are out of 1."}

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        return super().quantity(words, measure or split_goal(words.question["goal"])[0].lower())

    def number(self, words: Words) -> str:
        """What is varied."""
        return words.parameter(words.question["vary"]) + " die size" * self.told.get("die", False)

    def topic(self, words: Words) -> str:
        return f"a search over the {self.number(words)}, for {words.match_up()}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        number, goal = self.number(words), _goal(words, quantity)
        fits = self.frame[self.frame["verdict"] == "fits"]
        close = self.frame[self.frame["verdict"] == "undecided"].head(MAX_NAMED).to_dict("records")
        if fits.empty and close:
            spans = [f"{stretch(row)} {case_in_words(words, row)}" for row in close]
            yield f"it may be that {goal} when the {number} is {series(spans, 'or')}"
            yield "no value is sure to meet the goal"
            return
        if fits.empty:
            span = "{:g} to {:g}".format(*words.question["between"])
            yield f"with the {number} anywhere from {span}, it is never sure that {goal}"
            return
        rows = fits.head(MAX_NAMED).to_dict("records")
        spans = [f"{stretch(row)} {case_in_words(words, row)}" for row in rows]
        met, every = (len(e.drop_duplicates(["system", *words.varied])) for e in (fits, self.frame))
        if met == every and len(fits) == len(spans):
            yield f"{goal} when the {number} is {series(spans, 'or' if every == 1 else 'and')}"
        else:
            cases = f"in {met} of {every} cases, " * (met < every)
            yield f"{cases}the {number} can {'always ' * (met == every > 1)}be set so that {goal}"
            some = "some values that fit are" if len(fits) > len(spans) else "it takes"
            yield f"{some} {series(spans)}"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        if self.provenance["exact"]:
            return ""
        scan = self.details["scan"]
        margin = words.widest(scan, *(each._replace(column="figure") for each in quantities))
        return margin and f"{margin} A value fits only if it meets the goal despite that."

    def laid_out(self, words: Words) -> pd.DataFrame:
        quantity, rows = words.quantity(), self.frame.to_dict("records")

        def text(figure: float) -> str:
            if pd.isna(figure):
                return ""
            return f"{100 * figure:.3g}%" if quantity.is_chance else f"{figure:.3g}"

        def cells(row: Mapping[Any, Any]) -> list[str]:
            if (verdict := row["verdict"]) == "not covered":
                return ["", "", f"{verdict}: {row['not_covered']}"]
            if verdict == "nothing fits":
                return [f"(nearest: {row['nearest']:g})", text(row["figure_at_nearest"]), verdict]
            figures = dict.fromkeys(text(row[f"figure_at_{end}"]) for end in ("least", "most"))
            return [stretch(row), " to ".join(figures), verdict]

        shown = cases_shown(words, self.frame)
        headings = [self.number(words), quantity.term.heading, "verdict"]
        shown[headings] = [*map(cells, rows)]
        if rival := _rival(words):
            shown.insert(shown.shape[1] - 1, rival, [text(row["aim"]) for row in rows])
        return shown


def stretch(row: Mapping[Any, Any]) -> str:
    """Where the search stopped is not where the values that fit do."""
    least, most = (f"{row[end]:g}" for end in ("least", "most"))
    below, above = row.get("open_below"), row.get("open_above")
    if below and above:
        return f"any value tried ({least} to {most})"
    if above:
        return f"{least} or more (tried up to {most})"
    if below:
        return f"{most} or less (tried down to {least})"
    return least if least == most else f"{least} to {most}"


def _goal(words: Words, quantity: Quantity) -> str:
    """Such as "the chance to win is over 50%"."""
    _, sign, aim = split_goal(words.question["goal"])
    if quantity.is_chance and re.fullmatch(r"[\d.]+", aim):
        aim = f"{100 * float(aim):.3g}%"
    test = "about" if sign == "=" else SIGNS[sign]
    return f"the {quantity.term.words} is {test} {_rival(words) or aim}"


def _rival(words: Words) -> str:
    aim = split_goal(words.question["goal"])[2].lower()
    return f"{words.game(aim)}'s" if aim in words.provenance["systems"] else ""
