"""The answer to a balance question, worked out from one or more results."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

import shootout
from shootout.files import write_text
from shootout.results.tables import Table, as_json


@dataclass(frozen=True, repr=False)
class Finding(Table):
    """Its provenance is a result's, with `study` naming the function that made it, `question`
    the arguments that make it again, and `method` and `house_rules` as a reader is told them."""

    details: dict[str, pd.DataFrame] = field(default_factory=dict)  # further tables, by name

    @property
    def study(self) -> str:
        return str(self.provenance["study"])

    def method(self) -> str:
        return str(self.provenance["method"])

    def house_rules(self) -> list[str]:
        return list(self.provenance["house_rules"])

    def render(self, form: str = "table") -> str:
        if form != "json":
            return super().render(form)
        told = {"title": self.title, "notes": list(self.notes), "shown": self.shown}
        details = {f"details.{name}": frame for name, frame in self.details.items()}
        return as_json(provenance=self.provenance, rows=self.frame, **told, **details)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Finding":
        frame, shown = pd.DataFrame(saved["rows"]), pd.DataFrame(saved["shown"])
        names = [name for name in saved if name.startswith("details.")]
        details = {name.removeprefix("details."): pd.DataFrame(saved[name]) for name in names}
        return cls(saved["title"], frame, shown, saved["notes"], saved["provenance"], details)

    def save(self, path: str | Path) -> None:
        write_text(path, self.render("json"))

    def plot(self, **options: Any) -> Any:
        return shootout.plot(self, **options)
