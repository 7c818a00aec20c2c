"""An answer's opening summary: what was asked, what was found, how sure that is, and its source.

The sentences are the answer's own. This puts them together, and has the parts that all share.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import pandas as pd

from shootout import registry
from shootout.results.answer import Answer
from shootout.results.grid import HOUSE_RULES, Grid
from shootout.results.words.naming import Naming
from shootout.results.words.terms import NO_RULE, Quantity, capital, counted, rounded_up, series

MAX_UNTOLD_GAIN = 0.015  # that a rival may have over learned play


class Words(Naming):
    """`Words(answer)` gives the subclass of the study that the answer rests on."""

    leads_per_hit = False

    def __new__(cls, answer: Answer, labels: Mapping[str, str] | None = None) -> Self:
        study = answer.base_study
        own = registry.command(study).answer.words_class if study in registry.STUDIES else cls
        return super().__new__(own)

    def quantity(self, measure: str | None = None) -> Quantity:
        return self.answer.quantity(self, measure)

    def asked(self) -> str:
        return self.answer.asked(self)

    def margin(self, *quantities: Quantity) -> str:
        return self.answer.margin(self, *quantities)

    def source(self) -> str:
        return self.answer.source_line(self)

    def headline(self, measure: str | None = None) -> str:
        """The finding in one clause, for a title."""
        return capital(next(self._clauses(self.quantity(measure))))

    def found(self, measure: str | None = None, among: Sequence[Quantity] = ()) -> list[str]:
        """`among` are further quantities on show, whose terms are explained too."""
        quantity = self.quantity(measure)
        said = [capital(f"{each}.") for each in self._clauses(quantity)]
        if self._has_no_figure:
            return said
        terms = dict.fromkeys(each.term.definition for each in (quantity, *among))
        return list(filter(None, [*said, *terms, self.margin(quantity)]))

    def opening(self) -> list[str]:
        """What every table, notebook cell and page begins with."""
        return [self.asked(), *self.found()]

    @property
    def _has_no_figure(self) -> bool:
        return isinstance(self.answer, Grid) and len(self.gaps) == len(self.answer.cells)

    def _clauses(self, quantity: Quantity) -> Iterator[str]:
        if not self._has_no_figure:
            return self.answer.found(self, quantity)
        if why := next((each.long for each in self.gaps if each != NO_RULE), None):
            return iter([f"there is no figure, since {why}"])
        nobody = "no game here has" if self.systems[1:] else f"{self.games(self.systems)} has no"
        return iter([f"{nobody} rules or stats for this"])

    def widest(self, frame: pd.DataFrame, *quantities: Quantity) -> str:
        """The widest of their 95% intervals, as a sentence. All the chances share one."""
        if self.provenance["exact"]:
            return ""
        chances = max((half_width(frame, q.column) for q in quantities if q.is_chance), default=0)
        amounts = {q.unit: half_width(frame, q.column) for q in quantities if not q.is_chance}
        said = [f"±{counted(rounded_up(each), unit)}" for unit, each in amounts.items() if each]
        if chances:
            said.insert(0, in_points(chances) + " on chances" * bool(said))
        drawn = ", allowing for the draw of characters" * ("characters" in self.question)
        return f"The margin of error is {series(said)}{drawn}." if said else ""

    def how_made(self) -> str:
        """For the foot of a chart or a short table."""
        provenance, trials = self.provenance, self.answer.frame.get("trials")
        if self._has_no_figure:
            return f"From Shootout {provenance['shootout']}."
        count = provenance["trials"] if trials is None or trials.empty else int(trials.max())
        how = f"{count:,} simulated {self.trial}s each (seed {provenance['seed']})"
        how = "Exact odds" if provenance["exact"] else how
        if characters := self.question.get("characters"):
            how += f", over {characters:,} draws of characters"
        said = [f"{how}, from Shootout {provenance['shootout']}.", self.play()]
        if rules := self.changed_rules():
            said.append(f"Rules changed: {'; '.join(rules)}.")
        leaning = {each.args["system"] for each in HOUSE_RULES.among(self.answer.house_rules())}
        if ours := [system for system in self.systems if system in leaning]:
            said.append(f"Uses house rules of ours in {self.games(ours)}.")
        if any(getattr(note, "code", "") == "mixed_stats" for note in provenance["notes"]):
            said.append("Some weapon stats come from a book's formula.")
        return " ".join(filter(None, said))

    def play(self) -> str:
        """How fighters played, and whether that can be beaten."""
        played = self.answer.played()
        if played is None:
            return "Play was plain." if self.trial not in ("hit", "attack") else ""
        games: dict[str, list[str]] = {}
        for system, ways in played["ways"].items():
            games.setdefault(series(ways, "or"), []).append(system)
        each = [f"{way} in {self.games(systems)}" for way, systems in games.items()]
        is_good = not any({"plain", "random"} & {*ways} for ways in played["ways"].values())
        how = ", and ".join(each if each[1:] else games)
        said = f"{'Good play' if is_good else 'Play'} was {how}."
        if (gain := played["rival_gain"]) > MAX_UNTOLD_GAIN:
            said += f" A rival trained against it still gains up to {100 * gain:.1f} points."
        return said


def half_width(frame: pd.DataFrame, column: str) -> float:
    """Of the widest interval of a figure; or, in a table of changes, of those."""
    ends = [str(name).removesuffix("_lo") for name in frame if str(name).endswith("_lo")]
    mains = column, "difference", "change", *(name for name in ends if "per_point" in name)
    widths: list[Any] = [0.0]
    for name in [name for name in mains if name in ends][:1] or ends:
        low, middle, high = (frame[name + end].astype(float) for end in ("_lo", "", "_hi"))
        widths.append(pd.concat([high - middle, middle - low]).max())
    return float(pd.Series(widths).max())


def in_points(margin: float) -> str:
    return f"±{counted(rounded_up(100 * margin), 'points')}"
