"""From a store to a result, whether or not its sweep is still running."""

import json
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from shootout.catalogue import Spec, checked
from shootout.catalogue.names import as_named, folded
from shootout.errors import InputError, interruptible, unknown
from shootout.results.intervals import cut_off
from shootout.results.packed import Pack, PackedCounts, merged_measures, packed_text, plain_text
from shootout.results.result import Result
from shootout.studies.arguments import several
from shootout.studies.registry import study_named
from shootout.studies.upgrading import reasons_of
from shootout.sweep.axes import CHOSEN
from shootout.sweep.file import Quota
from shootout.sweep.layout import DRAWN, PLAYED, by_cell
from shootout.sweep.ledger import COLUMNS, Ledger
from shootout.sweep.store import Store

LOG = logging.getLogger("shootout")
Where = Mapping[str, object]
FILTERS = {
    "bool": Spec("", bool),
    "int64": Spec("", int, -1e15, 1e15),
    "double": Spec("", float, -1e15, 1e15),
}


@interruptible()
def load(
    folder: str | Path, where: Where | None = None, *, distributions: bool = True, **keys: object
) -> Result:
    """The stored cells with these keys, as the result that the study itself would give.

    Args:
        folder: The sweep's folder.
        where: A value, or a list of them, by axis. Dotted axes can be given only here.
        distributions: False keeps only the counts that `frame` needs.
        **keys: More of `where`.

    Example:
        >>> so.sweep.load("vests", {"leadchrome.equal_pen_modifier": -5}, armour="none").frame
    """
    return packed_result(folder, {**(where or {}), **keys}, distributions).unpacked()


def packed_result(folder: str | Path, where: Where, distributions: bool) -> Result:
    """With categories for text, and with its counts still compressed."""
    store = Store(folder)
    manifest = store.existing()
    wanted = _wanted(manifest, where)
    study = study_named(manifest["provenance"]["study"])
    metrics = study.result.metrics(manifest["provenance"]["question"]).values()
    summarised, columns = {metric.measure for metric in metrics}, [*study.columns, *DRAWN, *PLAYED]
    used = {"system", *manifest["types"], *COLUMNS, *columns, "house_rules", "not_covered"}
    rows, packs, listed, reasons, lost = [], [], set[bytes](), dict[str, str](), 0.0
    for path, part in store.read(["system", *manifest["types"]]):
        if not matching(part, wanted).any() or (whole := store.read_part(path, None)) is None:
            continue
        listed.add(whole.schema.metadata[b"measures"])
        reasons |= json.loads(whole.schema.metadata.get(b"reasons", "{}"))
        lost = max(lost, float(whole.schema.metadata.get(b"cut_off", 0)))
        whole = whole.filter(matching(whole, wanted))  # a redo may have just replaced it
        rows.append(packed_text(whole.select([n for n in whole.column_names if n in used])))
        packs.append(Pack.of(whole["counts"], None if distributions else summarised))
    for path in store.damaged:
        LOG.warning(f"{path} is damaged and left out. Run the sweep again.")
    if not rows:
        yet = "" if wanted else " yet"
        raise InputError(f"{folder} holds no such cells{yet}. See `shootout sweep status`.")

    Ledger(rows, Quota(**manifest["latest"]["goal"]))  # refuses trials that are held twice
    # Joined by name, since a later run may list its axes in another order.
    stored = pa.concat_tables(rows, promote_options="default").to_pandas(use_threads=False)
    del rows
    pa.default_memory_pool().release_unused()
    cells, measures = _cells(stored, manifest, columns), merged_measures(listed)
    counts = PackedCounts.of(packs, cells.index.get_indexer(pd.Index(stored["cell"])), len(cells))
    if not distributions:
        measures = {s: {n: m[n] for n in m if n in summarised} for s, m in measures.items()}
    made = manifest["provenance"] | {"measures": measures, "sweep": manifest["latest"]}
    made["notes"] = [*made["notes"], *manifest["unfelt"]]
    made["reasons"] = reasons_of(cells["not_covered"].dropna().unique()) | reasons
    return study.result(cells.reset_index(drop=True), counts, made | cut_off(lost))


def matching(part: pa.Table, wanted: Mapping[str, Sequence[object]]) -> NDArray[np.bool_]:
    """An axis of one system does not filter the others, whose column is empty."""
    kept = np.ones(len(part), bool)
    for name, values in wanted.items():
        column = part[name]
        listed = [str(v) if v is not None and column.type == pa.string() else v for v in values]
        found = pc.is_in(column, pa.array([*listed, *[None] * ("." in name)], column.type))
        kept &= found.to_numpy(zero_copy_only=False)
    return kept


def _wanted(manifest: dict[str, Any], given: Where) -> dict[str, list[Any]]:
    stored = {"system": list(manifest["rules"]), **manifest["values"]}
    aliases = {a: e["name"] for e in manifest["provenance"]["entries"] for a in e["aliases"]}
    wanted = {}
    for key, values in given.items():
        name = as_named(key, stored)
        if name not in stored:
            raise unknown("axis", key, stored)
        if spec := FILTERS.get(manifest["types"].get(name)):
            wanted[name] = [
                v if v is None else checked(spec, v, name) for v in several(values, name)
            ]
            continue
        known = {folded(alias): each for alias, each in aliases.items() if each in stored[name]}
        known |= {folded(str(each)): each for each in stored[name]}
        for value in several(values, name):
            if folded(str(value)) not in known:
                raise unknown(f"{name} in this sweep", value, map(str, stored[name]))
        wanted[name] = [known[folded(str(value))] for value in several(values, name)]
    return wanted


def _cells(rows: pd.DataFrame, manifest: dict[str, Any], columns: list[str]) -> pd.DataFrame:
    """One row for each cell, in the order of the sweep file, indexed by its id."""
    rows = rows.sort_values("first_trial")
    cells = by_cell(rows)
    trials = cells["trials"]
    order = {**manifest["values"], "system": list(manifest["rules"])}

    def place(column: "pd.Series[Any]") -> "pd.Series[Any]":
        listed, column = order[column.name], plain_text(column)
        if listed and manifest["types"].get(column.name) == "string":
            listed = [key if key is None else str(key) for key in listed]
        places = {key: index for index, key in enumerate(listed or ())}
        if column.name == "stance":
            places[CHOSEN.key] = 0  # it follows from other axes, which set the order
        return column.map(places) if listed else column

    varied = [name for name in order if cells[name].nunique(dropna=False) > 1]
    cells = cells.sort_values(varied or ["system"], key=place, kind="stable")
    keys = ["system", *(name for name, listed in manifest["values"].items() if listed != [None])]
    extras = {}
    for role, entry_type in (("weapon", "weapon"), ("armour", "armour"), ("target", "fighter")):
        entries = [e for e in manifest["provenance"]["entries"] if e["type"] == entry_type]
        for name in dict.fromkeys(name for entry in entries for name in entry["extra"]):
            values = {entry["name"]: entry["extra"].get(name) for entry in entries}
            # Of an armour in layers, the first speaks.
            owners = {k: k if k in values else k.partition(" + ")[0] for k in cells[role].unique()}
            extras[f"{role}.{name}"] = plain_text(cells[role]).map(owners).map(values)
    # A re-run must know which trials were counted, if an interrupted run left gaps, and how they
    # were grouped, if that decides a population's effective trials.
    ran = rows.loc[rows["trials"] > 0, ["cell", "first_trial", "trials"]]
    ends = ran["first_trial"] + ran["trials"]
    is_pooled = "characters" in rows and ran["cell"].duplicated().any()
    if is_pooled or (ends > ran["cell"].map(trials)).any():
        stretches = ran["first_trial"].astype(str) + "+" + ran["trials"].astype(str)
        extras["stretches"] = stretches.groupby(ran["cell"]).agg(" ".join)
    texts = cells[["house_rules", "not_covered"]]
    is_plain = "played" not in cells or {*cells["played"].dropna()} <= {"plain"}
    # An older store has fewer.
    columns = [name for name in columns if name in cells and not (is_plain and name in PLAYED)]
    return pd.concat([cells[[*keys, "trials", *columns]].assign(**extras), texts], axis=1)
