"""What every study gives back."""

import logging
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from shootout.catalogue.names import folded
from shootout.errors import InputError, unknown
from shootout.notes import Level, NoteKind
from shootout.results import summaries
from shootout.results.answer import Answer
from shootout.results.grid import CAVEAT, OWN_GAME, Grid
from shootout.results.intervals import Floats, share
from shootout.results.metric import Metric
from shootout.results.packed import PackedCounts, plain_text
from shootout.results.provenance import Provenance
from shootout.results.tables import (
    BRIEF_ROWS,
    Table,
    as_csv,
    as_json,
    format_of,
    key_text,
    percents,
    table_file,
)
from shootout.results.words import Quantity, Words
from shootout.results.words.comparing import stating
from shootout.results.words.layouts import chief_measures, opened, side_by_side, with_gaps
from shootout.results.words.terms import capital

View = tuple[pd.DataFrame, str, dict[str, list[str]]]  # a frame, its title and its shown columns
Views = dict[str, Callable[[], View]]

HOW_PLAYED = NoteKind("play", Level.METHOD, "{how}")


class Result(Grid, Answer):
    """Integer counts (or exact chances) for some cells, and all that is needed to re-run them.

    `cells` has a row for each cell. `counts` has a row for each bin that is not empty: the cell's
    position, the measure, its value and the count. A cell that is not covered has no counts.
    """

    study: ClassVar[str]
    usual: ClassVar[str] = ""  # the measure that its summary tells of, if not the first
    deciding_quirks: ClassVar[tuple[str, ...]] = (OWN_GAME,)  # whose the short form shows
    words_class: ClassVar[type[Words]] = Words  # how it, and any analysis of it, names a match-up

    def __init__(
        self, cells: pd.DataFrame, counts: pd.DataFrame | PackedCounts, provenance: Provenance
    ) -> None:
        super().__init__(cells, provenance)
        self.packed = counts if isinstance(counts, PackedCounts) else None
        if isinstance(counts, pd.DataFrame):
            self.counts = counts

    @cached_property
    def counts(self) -> pd.DataFrame:
        """A sweep's stay packed until they are all asked for."""
        assert self.packed
        counts, self.packed = self.packed.whole(), None
        return counts

    def unpacked(self) -> Self:
        """With plain text in `cells`, where a sweep is read with categories."""
        columns = {name: plain_text(self.cells[name]) for name in self.cells}
        columns |= {name: columns[name].astype("string") for name in ("house_rules", "not_covered")}
        cells = pd.DataFrame(columns, copy=False)
        return type(self)(cells, self.packed or self.counts, self.provenance)

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        """What the study measures, given its own options."""
        raise NotImplementedError

    def columns(self) -> dict[str, Any]:
        """The study's own columns of `frame`."""
        return self.figures(*self.metrics(self.provenance["question"]))

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        """What the figures are, and the study's own columns of the printed table."""
        return self.study.capitalize(), {
            metric.heading: (
                percents(self.frame, f"p_{name}")
                if metric.is_chance
                else summaries.means(self.frame, f"mean_{name}")
            )
            for name, metric in self.metrics(self.provenance["question"]).items()
        }

    def chief(self) -> list[str]:
        """The measures that a short table has."""
        return list(self.metrics(self.provenance["question"]))

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        name = measure or self.usual or next(iter(self.metrics(self.provenance["question"])))
        for prefix, how in (("median", "median"), ("mean", "average")):
            if f"{prefix}_{name}" in self.frame:
                return Quantity(f"{prefix}_{name}", words.term(name), False).averaged(how)
        return Quantity(f"p_{name}", words.term(name), True)

    def asked(self, words: Words) -> str:
        return f"{capital(words.match_up())}. {words.unsolved}".rstrip()

    def found(self, words: Words, quantity: Quantity) -> Iterator[str]:
        if self.covered[quantity.column].isna().all():
            yield f"the {quantity.term.words} could not be worked out"
        else:
            yield stating(words, self.covered, quantity)

    def margin(self, words: Words, *quantities: Quantity) -> str:
        if self.exact:
            return "The odds are exact."
        has_figure = self.frame[quantities[0].column].notna().any()
        slight = "The margin of error is too small to show." if has_figure else ""
        return words.widest(self.frame, *quantities) or slight

    @property
    def covered(self) -> pd.DataFrame:
        """The rows of `frame` that have figures."""
        return self.frame[self.frame["not_covered"].isna()]

    def notes(self) -> list[str]:
        play = Words(self).play()
        return [*super().notes(), *([HOW_PLAYED(how=play)] if play else [])]

    def views(self) -> Views:
        """The study's further tables, by name."""
        return {}

    @cached_property
    def frame(self) -> pd.DataFrame:
        """One tidy row for each cell."""
        last = [name for name in self.cells if name not in (*self.keys, "trials")]
        summary = pd.DataFrame(self.columns(), index=self.cells.index, copy=False)
        return pd.concat([self.cells[[*self.keys, "trials"]], summary, self.cells[last]], axis=1)

    @property
    def measures(self) -> list[str]:
        by_system = self.provenance["measures"].values()
        names = dict.fromkeys(name for measures in by_system for name in measures)
        return ["seconds" if name == "beats" else name for name in names]

    def where(self, **wanted: object) -> Self:
        """Only the cells with these keys. Give a value, or a list of them."""
        kept = np.ones(len(self.cells), bool)
        for key, values in wanted.items():
            if key not in self.cells:
                raise unknown("column", key, self.cells.columns)
            values = values if isinstance(values, list | tuple | set) else [values]
            kept &= self.cells[key].isin([self._held(key, value) for value in values]).to_numpy()
        return self.subset(kept, self.cells)

    def subset(self, kept: NDArray[np.bool_], cells: pd.DataFrame) -> Self:
        """The kept rows of `cells`, which stand for this result's own, with their counts."""
        cells = cells[kept].reset_index(drop=True)
        if self.packed:
            return type(self)(cells, self.packed.subset(kept), self.provenance)
        counts = self.counts[kept[self.counts["cell"]]]
        renumbered = np.cumsum(kept, dtype=np.int32) - 1
        counts = counts.assign(cell=renumbered[counts["cell"]]).reset_index(drop=True)
        return type(self)(cells, counts, self.provenance)

    def _held(self, key: str, value: object) -> object:
        """The value as the cells spell it. A name may be typed as it could be in the question."""
        held = list(self.cells[key].dropna().unique())
        if value in held:
            return value
        entries = (entry for entry in self.provenance["entries"] if entry["name"] in held)
        names = {folded(alias): entry["name"] for entry in entries for alias in entry["aliases"]}
        names |= {folded(each): each for each in held if isinstance(each, str)}
        if folded(str(value)) not in names:
            raise unknown(key, value, map(str, held[:50]))
        return names[folded(str(value))]

    def rows(self, measure: str) -> pd.DataFrame:
        """One measure's part of `counts`. Time is counted in each system's beats."""
        if measure != "seconds":
            if self.packed:
                return self.packed.rows(measure)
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

    def figures(self, *names: str) -> dict[str, Floats]:
        """The columns of these metrics: `p_NAME` or `mean_NAME`, each with its interval."""
        metrics, columns = self.metrics(self.provenance["question"]), dict[str, Floats]()
        for name in names:
            metric = metrics[name]
            if metric.is_chance:
                columns |= self.share(f"p_{name}", self.passing(metric))
            else:
                measure = "seconds" if metric.measure == "beats" else metric.measure
                columns |= self.mean(f"mean_{name}", self.rows(measure))
        return columns

    def passing(self, metric: Metric) -> Floats:
        """By cell, the count that passes the metric's test. NaN where nothing was counted."""
        rows, cells = self.rows(metric.measure), len(self.cells)
        passed = rows["count"] * metric.passes(rows["value"].to_numpy())
        counted = np.bincount(rows["cell"], minlength=cells) > 0
        return np.where(counted, np.bincount(rows["cell"], passed, cells), np.nan)

    def share(self, name: str, count: Floats) -> dict[str, Floats]:
        return share(name, count, self.cells["trials"].to_numpy(), self.worth)

    def percentile(self, name: str, rows: pd.DataFrame, share: float) -> dict[str, Floats]:
        if self.exact:
            return summaries.exact_percentile(name, rows, len(self.cells), share)
        return summaries.percentile(name, rows, self.cells["trials"].to_numpy(), share, self.worth)

    def mean(self, name: str, rows: pd.DataFrame) -> dict[str, Floats]:
        if self.exact:
            return summaries.exact_mean(name, rows, len(self.cells))
        return summaries.mean(name, rows, len(self.cells), self.worth)

    def distribution(self, measure: str) -> pd.DataFrame:
        """A row for each cell and each value that came up, with its chance `p` and the cell's
        `mean`, each with its interval."""
        if not self.measures:
            raise InputError(f"No system covers this: {self.cells['not_covered'].iloc[0]}.")
        if measure not in self.measures:
            raise unknown("distribution", measure, [*self.views(), *self.measures])
        if unsolved := Words(self).unsolved:  # which have no rows to say so in
            logging.getLogger("shootout").warning(unsolved)
        rows = self.rows(measure)
        frame = self.cells.loc[rows["cell"], [*self.keys, "trials"]].reset_index(drop=True)
        values, counts = rows["value"].to_numpy(), rows["count"].to_numpy()
        labels = [self.label(*each, measure) for each in zip(frame["system"], values, strict=True)]
        chances = share("p", counts, frame["trials"].to_numpy(), self.worth[rows["cell"]])
        means = {name: each[rows["cell"]] for name, each in self._means(measure).items()}
        return frame.assign(
            value=values, label=labels, count=None if self.exact else counts, **chances, **means
        )

    def averaged(self, measure: str) -> tuple[str, pd.DataFrame]:
        """What a measure's mean is called, and the rows that it is over."""
        return "mean", self.rows(measure)

    def _means(self, measure: str) -> dict[str, Floats]:
        """There is none of a cell that has a value such as "head" or "1000 or more"."""
        _, rows = self.averaged(measure)
        pairs = zip(self.cells["system"].to_numpy()[rows["cell"]], rows["value"], strict=True)
        labels = pd.Series([self.label(*each, measure) for each in pairs], rows.index, object)
        numbers = pd.to_numeric(labels, errors="coerce").notna()
        return self.mean("mean", rows.assign(value=rows["value"].where(numbers)))

    def label(self, system: str, value: Any, measure: str) -> str:
        if measure == "seconds":
            return f"{value:g}"
        about = self.provenance["measures"][system][measure]
        if about["labels"]:
            return str(about["labels"][value])
        return f"{value} or more" if value == about.get("top") else str(value)

    def table(self, show: str | None = None) -> Table:
        """The summary, or the distribution or further table that `show` names."""
        words = Words(self)
        if show is None:
            frame, (about, columns) = self.frame, self.shown()
            if frame["not_covered"].notna().any():
                columns["not covered"] = list(frame["not_covered"].fillna(""))
        elif show in self.views():
            frame, about, columns = self.views()[show]()
        else:
            frame, about = self.distribution(show), f"Distribution of {show}, in per cent"
            columns = {show: list(frame["label"]), "p": percents(frame, "p")}
        shown = self._beside_keys(frame, columns)
        if show is not None and show not in self.views():
            shown = pd.concat([self._first_rows(show), shown], ignore_index=True).fillna("")
        main = words.quantity().term.heading, next(iter(self.shown()[1])), "p"
        return opened(words, f"{about}:", frame, shown, self.notes(), main=main)

    def _first_rows(self, measure: str) -> pd.DataFrame:
        """Each cell's mean, or why it has no figures. Here, a short table keeps them all."""
        means = pd.Series(summaries.means(pd.DataFrame(self._means(measure)), "mean"))
        heading = self.averaged(measure)[0] if any(means) else measure
        texts = with_gaps(Words(self), means)
        return self._beside_keys(self.cells, {heading: list(texts)})[texts != ""]

    def _beside_keys(self, frame: pd.DataFrame, columns: dict[str, list[str]]) -> pd.DataFrame:
        keys = Words(self).readable(frame[[*self.varied, "system"]].astype(object).map(key_text))
        return pd.concat([keys, pd.DataFrame(columns, index=frame.index)], axis=1)

    def side_by_side(self, measure: str | None = None) -> Table:
        """One measure, by default the study's usual one, with a column for each system."""
        metric, result = self.metrics(self.provenance["question"]).get(str(measure)), copy(self)
        if metric and metric.is_chance:  # not every one has a column of its own
            result.frame = self.frame.assign(**self.figures(metric.name))
        return side_by_side(Words(result), measure, self.notes())

    def brief(self) -> Table:
        """A screen or two. Many rows are put side by side, to show more of them."""
        words, notes = Words(self), [*map(self._ranked, self.notes())]
        if len(self.cells) > BRIEF_ROWS and self.cells["system"].nunique() > 1:
            return side_by_side(words, None, notes).brief()
        return chief_measures(words, self.chief(), notes).brief()

    def _ranked(self, note: str) -> str:
        quirks = CAVEAT.among([note])
        is_deciding = quirks and quirks[0].args["whose"] in self.deciding_quirks
        return quirks[0].at(Level.DECISIVE) if is_deciding else note

    def render(self, form: str = "table", show: str | None = None) -> str:
        """As "table", "csv", "json" or "markdown". The JSON of a whole result loads again."""
        if form == "csv" and show is None:
            return as_csv(self.frame)
        if form != "json" or show is not None:
            return self.table(show).render(form)
        provenance = {**self.provenance, "cell_columns": list(self.cells)}
        counts = self.counts.to_dict("list")
        return as_json(provenance=provenance, rows=self.frame, counts=counts)

    def save(self, path: str | Path, show: str | None = None, *, overwrite: bool = False) -> None:
        """As .json, which loads again, or as a table: .csv, .md or .txt."""
        table_file(path, overwrite).write(self.render(format_of(path), show).encode())

    def __repr__(self) -> str:
        return self.brief().render()

    def _repr_html_(self) -> str:
        return self.brief().html()
