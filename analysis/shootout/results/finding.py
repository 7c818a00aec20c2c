"""The answer to a balance question, worked out from one or more results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from shootout.errors import InputError, unknown
from shootout.options import LISTS
from shootout.results.answer import Answer
from shootout.results.provenance import Provenance, Told
from shootout.results.tables import BRIEF_ROWS, Table, as_json, format_of, key_text, table_file
from shootout.results.words import Words, armoury_tables
from shootout.results.words.layouts import side_by_side

# Columns that a short table can best do without.
SPARE = (
    "also moves",
    "system flips",
    "weapon flips",
    "basis",
    "trials",
    "rank",
    "status",
    "at",
    "role",
    "for",
    "rating",
)
LIST_ROWS = 40  # in a short table: a designer wants to see the whole list


@dataclass(frozen=True, repr=False)
class Finding(Table, Answer):
    """Its provenance is a result's, with `study` naming the function that made it, `question`
    the arguments that make it again, and `method`, `house_rules` and `caveats` as a reader is
    told them."""

    provenance: Provenance = field(default_factory=dict)  # type: ignore[assignment]
    details: dict[str, pd.DataFrame] = field(default_factory=dict)  # further tables, by name

    @property
    def study(self) -> str:
        return str(self.provenance["study"])

    @property
    def told(self) -> Told:
        return self.provenance["told"]

    def method(self) -> str:
        return str(self.provenance["method"])

    def house_rules(self) -> list[str]:
        return list(self.provenance["house_rules"])

    def caveats(self) -> list[str]:
        return list(self.provenance.get("caveats", ()))

    def table(self, show: str | None = None) -> Table:
        """The answer, or the one of its `details` that `show` names."""
        if show is None:
            return self
        if not self.details:
            raise InputError(f"This {self.study} has no further table to show, such as {show!r}.")
        if show not in self.details:
            raise unknown(f"table of {self.study}", show, self.details)
        frame = self.details[show]
        title = f"In detail: {show}." + " Chances are out of 1." * (self.study != "audit")
        if self.study in LISTS:
            title, shown = armoury_tables.TITLES[show], armoury_tables.detail(Words(self), frame)
        else:
            shown = _readable(frame)
        title += " There are none." if frame.empty else ""
        return self._told(Table(title, frame, shown, [*self.caveats(), self.method()]))

    def for_reader(self) -> Table:
        """The answer. Its opening sentences stand in for its own title."""
        shown = armoury_tables.patch(Words(self)) if self.study == "patch_notes" else self.shown
        return self._told(Table("", self.frame, shown, self.notes))

    def _told(self, table: Table) -> Table:
        words = Words(self)
        table = replace(table, notes=[*map(words.renamed, table.notes)])
        shown = (armoury_tables.trimmed if self.study in LISTS else Words.readable)(
            words, table.shown
        )
        opening, source = words.opening(), words.source()
        return replace(
            table, shown=shown, provenance=self.provenance, opening=opening, source=source
        )

    def side_by_side(self, measure: str | None = None) -> Table:
        """The figure of a diff or a rank, with a column for each system."""
        if measure not in (None, self.provenance["question"].get("measure")):
            raise InputError(
                f"This {self.study} did not measure {measure!r}. Run it for that measure."
            )
        return side_by_side(Words(self), None, self.notes)

    def brief(self, spare: Sequence[str] = (), rows: int = BRIEF_ROWS) -> Table:
        table = self.for_reader()
        steps = [name for name in table.shown.columns if name.endswith((", -1", ", +1"))]
        return table.brief([*spare, *steps, *SPARE], LIST_ROWS if self.study in LISTS else rows)

    def html(self) -> str:
        return self.for_reader().html()

    def render(self, form: str = "table", show: str | None = None) -> str:
        if show is not None:
            return self.table(show).render(form)
        if form != "json":
            return super().render(form) if form == "csv" else self.for_reader().render(form)
        told = {"title": self.title, "notes": list(self.notes), "shown": self.shown}
        details = {f"details.{name}": frame for name, frame in self.details.items()}
        return as_json(provenance=self.provenance, rows=self.frame, **told, **details)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Finding":
        frame, shown = pd.DataFrame(saved["rows"]), pd.DataFrame(saved["shown"])
        names = [name for name in saved if name.startswith("details.")]
        details = {name.removeprefix("details."): pd.DataFrame(saved[name]) for name in names}
        return cls(saved["title"], frame, shown, saved["notes"], saved["provenance"], details)

    def save(self, path: str | Path, show: str | None = None, *, overwrite: bool = False) -> None:
        """As .json, which loads again, or as a table: .csv, .md or .txt."""
        table_file(path, overwrite).write(self.render(format_of(path), show).encode())


def _readable(frame: pd.DataFrame) -> pd.DataFrame:
    """With each interval beside its figure, and without the columns that are empty."""
    shown = frame.dropna(axis=1, how="all") if len(frame) else frame
    shown = shown.astype(object).map(_cell)
    for name in [name for name in shown if f"{name}_lo" in shown]:
        low, high = shown.pop(f"{name}_lo"), shown.pop(f"{name}_hi")
        shown[name] = shown[name].where(low == high, shown[name] + " (" + low + " to " + high + ")")
    return shown.rename(columns=lambda name: name.replace("_", " "))


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    return f"{value:.4g}" if isinstance(value, float) and abs(value) < 100 else key_text(value)
