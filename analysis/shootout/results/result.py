"""What every study gives back."""

import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

import shootout
from shootout.errors import InputError, unknown
from shootout.files import read_text, write_text
from shootout.results.finding import Finding
from shootout.results.intervals import METHOD, Floats, share
from shootout.results.tables import Table, as_json, percents

FORMAT = 1


class Result:
    """Integer counts (or exact chances) for some cells, and all that is needed to re-run them.

    `cells` has a row for each cell. `counts` has a row for each bin that is not empty: the cell's
    position, the measure, its value and the count. A cell that is not covered has no counts.
    """

    study: ClassVar[str]
    in_title: ClassVar[tuple[str, ...]] = ()  # keys that the study's titles already state

    def __init__(
        self, cells: pd.DataFrame, counts: pd.DataFrame, provenance: dict[str, Any]
    ) -> None:
        self.cells, self.counts, self.provenance = cells, counts, provenance

    @staticmethod
    def of(cells: pd.DataFrame, counts: pd.DataFrame, provenance: dict[str, Any]) -> "Result":
        """The result of whichever study the provenance names."""
        kinds = {kind.study: kind for kind in Result.__subclasses__()}
        return kinds[provenance["study"]](cells, counts, provenance)

    def summary(self) -> dict[str, Any]:
        """The study's own columns of `frame`."""
        raise NotImplementedError

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        """What the figures are, and the study's own columns of the printed table."""
        raise NotImplementedError

    def views(self) -> dict[str, Any]:
        """The study's further tables, by name: each gives a frame, a title and shown columns."""
        return {}

    @cached_property
    def frame(self) -> pd.DataFrame:
        """One tidy row for each cell."""
        last = [name for name in self.cells if name not in (*self.keys, "trials")]
        summary = pd.DataFrame(self.summary(), index=self.cells.index)
        return pd.concat([self.cells[[*self.keys, "trials"]], summary, self.cells[last]], axis=1)

    @property
    def keys(self) -> list[str]:
        """The columns that say which cell a row is."""
        return list(self.cells.columns[: list(self.cells).index("trials")])

    @property
    def varied(self) -> list[str]:
        """The keys, other than the system, that differ between cells."""
        return [key for key in self.keys if key != "system" and self.cells[key].nunique(False) > 1]

    @property
    def exact(self) -> bool:
        return bool(self.provenance["exact"])

    @cached_property
    def worth(self) -> Floats:
        """By cell, what a trial counts for in intervals: under 1 where trials share characters."""
        trials = self.cells["trials"].astype(float)
        effective = self.cells.get("effective_trials", trials).astype(float)
        return np.asarray((effective / trials).fillna(1), np.float64)

    @property
    def noise(self) -> str:
        """What the intervals allow for."""
        return "dice noise" if (self.worth == 1).all() else "dice and character noise"

    @property
    def measures(self) -> list[str]:
        by_system = self.provenance["measures"].values()
        names = dict.fromkeys(name for measures in by_system for name in measures)
        return ["seconds" if name == "beats" else name for name in names]

    def where(self, **wanted: Any) -> Self:
        """Only the cells with these keys. Give a value, or a list of them."""
        kept = np.ones(len(self.cells), bool)
        for key, values in wanted.items():
            if key not in self.cells:
                raise unknown("column", key, self.cells.columns)
            values = values if isinstance(values, list | tuple | set) else [values]
            for value in values:
                if not (self.cells[key] == value).any():
                    raise unknown(key, value, map(str, self.cells[key].unique()[:50]))
            kept &= self.cells[key].isin(values).to_numpy()
        counts = self.counts[kept[self.counts["cell"]]]
        renumbered = np.cumsum(kept, dtype=np.int32) - 1
        counts = counts.assign(cell=renumbered[counts["cell"]]).reset_index(drop=True)
        return type(self)(self.cells[kept].reset_index(drop=True), counts, self.provenance)

    def rows(self, measure: str) -> pd.DataFrame:
        """One measure's part of `counts`. Time is counted in each system's beats."""
        if measure != "seconds":
            return self.counts[self.counts["measure"] == measure]
        rows = self.rows("beats")
        beat_s = self.cells.get("beat_s", default=np.ones(0))  # absent if no cell is covered
        return rows.assign(value=rows["value"] * np.asarray(beat_s, float)[rows["cell"]])

    def histogram(self, measure: str, bins: int | None = None) -> Floats:
        """Counts by cell, then value. Cells that are not covered hold NaN."""
        rows = self.rows(measure)
        bins = bins or int(rows["value"].to_numpy().max(initial=0)) + 1
        table = np.zeros((len(self.cells), bins))
        table[rows["cell"], rows["value"]] = rows["count"]
        table[self.cells["not_covered"].notna()] = np.nan
        return table

    def share(self, name: str, count: Floats) -> dict[str, Floats]:
        return share(name, count, self.cells["trials"].to_numpy(), self.worth)

    def distribution(self, measure: str) -> pd.DataFrame:
        """A row for each cell and each value that came up, with its chance `p` and interval."""
        if measure not in self.measures:
            raise unknown("distribution", measure, [*self.views(), *self.measures])
        rows = self.rows(measure)
        frame = self.cells.loc[rows["cell"], [*self.keys, "trials"]].reset_index(drop=True)
        values, counts = rows["value"].to_numpy(), rows["count"].to_numpy()
        labels = [self.label(*each, measure) for each in zip(frame["system"], values, strict=True)]
        chances = share("p", counts, frame["trials"].to_numpy(), self.worth[rows["cell"]])
        return frame.assign(
            value=values, label=labels, count=None if self.exact else counts, **chances
        )

    def label(self, system: str, value: Any, measure: str) -> str:
        if measure == "seconds":
            return f"{value:g}"
        about = self.provenance["measures"][system][measure]
        if about["labels"]:
            return str(about["labels"][value])
        return f"{value} or more" if value == about["top"] else str(value)

    def table(self, measure: str | None = None) -> Table:
        """The summary, or one distribution."""
        if measure is None:
            frame, (about, columns) = self.frame, self.shown()
            if frame["not_covered"].notna().any():
                columns["not covered"] = list(frame["not_covered"].fillna(""))
        elif measure in self.views():
            frame, about, columns = self.views()[measure]()
        else:
            frame, about = self.distribution(measure), f"Distribution of {measure}, in per cent"
            columns = {measure: list(frame["label"]), "p": percents(frame, "p")}
        keys = frame[[*self.varied, "system"]].astype(object).map(key_text)
        shown = pd.concat([keys, pd.DataFrame(columns, index=frame.index)], axis=1)
        return Table(f"{about}. {self.setting()}", frame, shown, self.notes(), self.provenance)

    def setting(self) -> str:
        """The keys that all cells share, in words."""
        fixed = [key for key in self.keys if key not in ("system", *self.varied, *self.in_title)]
        words = "; ".join(
            f"{key} {key_text(self.cells[key].iloc[0])}"
            for key in fixed
            if self.cells[key].notna().any()
        )
        return words[:1].upper() + words[1:] + "." * bool(words)

    def method(self) -> str:
        made = f"Shootout {self.provenance['shootout']}"
        if self.exact:
            return f"Exact, with no dice noise. {made}."
        counts = self.cells.loc[self.cells["not_covered"].isna(), "trials"]
        trials = " to ".join(
            f"{each:,}" for each in sorted({*counts.nsmallest(1), *counts.nlargest(1)})
        )
        draws = self.cells["characters"].max() if "characters" in self.cells else 0
        drawn = f", shared among {draws:,.0f} draws of characters" if draws > 0 else ""
        return (
            f"{trials or 0} trials a cell{drawn}, seed {self.provenance['seed']}. {made}. "
            f"Intervals: {self.provenance.get('interval', METHOD)}."
        )

    def house_rules(self) -> list[str]:
        """Our own rules and stats that these cells lean on, and any switches that were changed."""
        found = []
        for system, leans in self.cells.groupby("system", sort=False, observed=True)["house_rules"]:
            rules = _distinct(rule for cell in leans.dropna().unique() for rule in cell.split("; "))
            about = self.provenance["systems"][system]
            variant = about.get("variant") or {}
            changed = about["changed"] | variant.get("dice", {})
            rules += [f"{name} = {key_text(value)}" for name, value in changed.items()]
            rules += [f"its own {name} table" for name in variant.get("tables", ())]
            if rules:
                found.append(f"{system}: {', '.join(rules)}")
        return found

    def clocks(self) -> str:
        clocks = self.cells.reindex(columns=["system", "clock"]).dropna().drop_duplicates()
        each = "".join(f" {system}: {clock}." for system, clock in clocks.to_numpy())
        return f"Seconds are on each system's own clock.{each}"

    def notes(self) -> list[str]:
        notes = [self.method()]
        if not self.exact and len(self.cells) > 1:
            notes.append("Cells share dice, so their errors are not independent.")
        if "clock" in self.cells:
            notes.append(self.clocks())
        if house_rules := self.house_rules():
            notes.append(f"Leans on house rules. {'. '.join(house_rules)}.")
        return [*notes, *self.provenance["notes"]]

    def render(self, form: str = "table", measure: str | None = None) -> str:
        """As "table", "csv", "json" or "markdown". The JSON of a whole result loads again."""
        if form != "json" or measure is not None:
            return self.table(measure).render(form)
        provenance = {**self.provenance, "cell_columns": list(self.cells)}
        counts = self.counts.to_dict("list")
        return as_json(provenance=provenance, rows=self.frame, counts=counts)

    def save(self, path: str | Path) -> None:
        write_text(path, self.render("json"))

    def plot(self, **options: Any) -> Any:
        """The study's usual chart, as a matplotlib figure."""
        return shootout.plot(self, **options)

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def load(path: str | Path) -> Any:
    """A result or a finding that was saved as JSON."""
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder. Open a sweep with shootout.sweep.load.")
    text = read_text(path)
    try:
        saved = json.loads(text)
        provenance = saved["provenance"]
        if provenance["format"] > FORMAT:
            raise InputError(
                f"{path} was saved by Shootout {provenance['shootout']}. Upgrade to it."
            )
        if "shown" in saved:
            return Finding.from_json(saved)
        cells = pd.DataFrame(saved["rows"])[provenance.pop("cell_columns")]
        return Result.of(cells, pd.DataFrame(saved["counts"]), provenance)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} is not a whole Shootout result ({error!r}). Save one with --format json."
        ) from None


def key_text(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if pd.isna(value):
        return "-"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _distinct(words: Iterable[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if word]
