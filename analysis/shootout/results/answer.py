"""What a study's result and an analysis's finding have in common: a summary, and charts."""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd

import shootout
from shootout.errors import InputError, unknown
from shootout.results.blocks import Block
from shootout.results.provenance import Played, Provenance

if TYPE_CHECKING:
    from shootout.results.words import Quantity, Words


class Answer:
    """Each study and analysis has a subclass, which is all that the rest of Shootout asks."""

    # Each is a function, or "module.function" in `shootout.charts`, so that matplotlib loads late.
    charts: ClassVar[tuple[str | Callable[..., Any], ...]] = ()
    heading: ClassVar[str] = ""  # of its report, if not its name

    if TYPE_CHECKING:
        provenance: Provenance

        @property
        def study(self) -> str: ...
        @property
        def frame(self) -> pd.DataFrame: ...
        def house_rules(self) -> list[str]: ...

    @property
    def base_study(self) -> str:
        """The study whose trials it rests on."""
        return self.study

    def undecided(self) -> list[str]:
        """The systems in which so many fights were unfinished that nothing can be concluded."""
        return []

    def played(self) -> Played | None:
        """How fighters played, unless all play was plain."""
        return self.provenance.get("played")

    def quantity(self, words: "Words", measure: str | None = None) -> "Quantity":
        """The column of `frame` that holds a measure, by default the usual one."""
        raise NotImplementedError

    def asked(self, words: "Words") -> str:
        """The question, as a sentence."""
        raise NotImplementedError

    def found(self, words: "Words", quantity: "Quantity") -> Iterator[str]:
        """The finding, in clauses with no capital or full stop. The first is the headline."""
        raise NotImplementedError

    def margin(self, words: "Words", *quantities: "Quantity") -> str:
        """How sure these figures are, as a sentence."""
        return words.widest(self.frame, *quantities)

    def source_line(self, words: "Words") -> str:
        """Where the figures come from, for the foot of a chart or a short table."""
        return words.how_made()

    def write_up(self, words: "Words") -> Iterator[Block]:
        """A report's own body, if it is written for players and so has no tables of figures."""
        return iter(())

    @classmethod
    def charts_by_name(cls) -> dict[str, str | Callable[..., Any]]:
        return {c.partition(".")[2] if isinstance(c, str) else c.__name__: c for c in cls.charts}

    def chart_names(self) -> list[str]:
        """With the usual one first."""
        return list(self.charts_by_name())

    @classmethod
    def chart(cls, name: str | None = None) -> Callable[..., Any]:
        """The function that draws it, or that draws the first."""
        if not (charts := cls.charts_by_name()):
            raise InputError(
                f"There is no chart of a {cls.study}. Print its table, or draw its frame."
            )
        name = (name or next(iter(charts))).replace("-", "_")
        if name not in charts:
            raise unknown(f"chart for {cls.study}", name, charts)
        if isinstance(chart := charts[name], str):
            chart = getattr(import_module(f"shootout.charts.{chart.partition('.')[0]}"), name)
        return chart

    def plot(self, path: str | Path | None = None, **options: Any) -> Any:
        """The usual chart, as a matplotlib figure."""
        return shootout.plot(self, path, **options)
