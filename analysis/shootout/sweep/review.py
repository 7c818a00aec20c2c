"""After a change: which stored rows it may reach, and whether their counts still hold."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from shootout.catalogue import Catalogue
from shootout.catalogue.entries import MODELS
from shootout.combat.translating import Translator
from shootout.game.system import System
from shootout.results.packed import merged_measures
from shootout.studies.evaluate import Evaluator
from shootout.studies.night_file import read_nights
from shootout.studies.progress import progress
from shootout.studies.provenance import stats_of, switches_of
from shootout.studies.rulesets import rebuilt
from shootout.sweep.batch import Setup, Work, case_maker, looked_up
from shootout.sweep.checksum import encoded
from shootout.sweep.digests import row_digest, rules_digest
from shootout.sweep.file import Quota, Sweep
from shootout.sweep.layout import LEDGER
from shootout.sweep.manifest import changed_entries, entries_of, is_retrained, release_of
from shootout.sweep.replaying import Decoder
from shootout.sweep.runners import Batch, Runner
from shootout.sweep.store import Store

Manifest = dict[str, Any]
Mask = NDArray[np.bool_]


class Review:
    """A row is in doubt if its job now has another digest, or it has none.

    Cells that this run leaves out are looked at too, since one manifest speaks for them all.
    `manifest` is the one that the store is to have, and is brought up to date for those cells.
    """

    def __init__(
        self, store: Store, sweep: Sweep, setup: Setup, old: Manifest, manifest: Manifest
    ) -> None:
        self._store, self.release = store, release_of(old)
        self._systems = {system.name: system for system in sweep.question.systems}
        is_retraining = is_retrained(old, manifest)
        if (changed := changed_entries(old, manifest)) or self.release or is_retraining:
            for name in manifest["rules"].keys() - self._systems.keys():
                self._systems[name] = _as_it_was(name, manifest)
                manifest["rules"][name] = rules_digest(self._systems[name])
        catalogue = _catalogue(sweep.question.catalogue, manifest)
        for system in self._systems.values():
            _restate(Translator(system, setup.stats, catalogue.weapon), catalogue, manifest)

        entries = entries_of(manifest).values()
        made = manifest["provenance"]["question"]
        self._setup = setup._replace(
            run=setup.run._replace(characters=made.get("characters", setup.run.characters)),
            weapons=looked_up(catalogue, manifest["values"]),
            quota=Quota(setup.quota.trials),  # stretches are played as stored, with no pilot
        )
        self._edited = {n for n, digest in old["rules"].items() if manifest["rules"][n] != digest}
        # Keys name all of a cell's entries, but for the weapons that its armour or fighters name.
        self._names = {name for _, name in changed}
        if any(("weapon", each.name) in changed for each in self._setup.weapons.values()):
            self._names |= {e["name"] for e in entries if e["type"] != "weapon"}
        question = replace(sweep.question, catalogue=catalogue, systems=[*self._systems.values()])
        if "night" in made:
            nights = {"night": read_nights(made["night"], catalogue)}
            question = replace(question, axes={**question.axes, **nights})
        if "night" in made or is_retraining:  # a night's title names none of its entries
            self._edited |= self._systems.keys()
        self._decoder = Decoder(question, sweep.axes)

        self.doubted: dict[Path, Mask] = {}
        cells = [np.zeros(0, np.int64)]
        for path, part in store.read():
            if (doubted := self._in_doubt(part)).any():
                self.doubted[path] = doubted
                cells.append(part["cell"].to_numpy()[doubted])
        self.cells = len(np.unique(np.concatenate(cells)))

    def replayed(self, where: Runner, show: bool) -> dict[Path, bytes] | None:
        """Play the doubted rows again. Gives their parts with today's digests and notes, or None
        as soon as a count differs. Nothing is written."""
        waiting: dict[int, tuple[Path, pa.Table]] = {}

        def batches() -> Iterator[Batch]:
            for path, doubted in self.doubted.items():
                part = self._store.sound_part(path)
                rows = part.filter(doubted)
                batch = Batch(self._systems[rows["system"][0].as_py()], self._work(rows), 0)
                waiting[id(batch)] = path, part
                yield batch

        renewed = {}
        with progress(len(self.doubted), "parts", show) as advance:
            for fresh, batch in where.parts(self._setup, batches()):
                path, part = waiting.pop(id(batch))
                if not _same_counts(part.filter(self.doubted[path]), fresh):
                    return None
                renewed[path] = encoded(_renewed(part, self.doubted[path], fresh))
                advance(1)
        return renewed

    def _in_doubt(self, part: pa.Table) -> Mask:
        system = self._systems.get(part["system"][0].as_py())
        if system is None or "digest" not in part.column_names:
            return np.full(len(part), system is not None)
        doubted = np.full(len(part), True) if system.name in self._edited else self._naming(part)
        rows = part.select([*self._setup.axes, *LEDGER, "digest"]).filter(doubted)
        case_of = case_maker(self._setup, system)
        digest = partial(row_digest, Evaluator(self._setup.run))
        # A row that is not covered is stored with no trials, but a population needs one to draw.
        stretches = ((work, work.stretches[0]) for work in self._work(rows))
        now = [digest(case_of(w.row)._replace(stretch=(a, n or 1))) for w, (a, n) in stretches]
        doubted[np.flatnonzero(doubted)] = np.array(now, np.int64) != rows["digest"].to_numpy()
        return doubted

    def _naming(self, part: pa.Table) -> Mask:
        """The rows whose keys may name a changed entry. Planning all the others would be slow."""
        naming = np.zeros(len(part), bool)
        for column in (part[n] for n in self._setup.axes if part[n].type == pa.string()):
            keys = column.drop_null().unique().to_pylist()
            found = [key for key in keys if any(name in key for name in self._names)]
            naming |= pc.is_in(column, pa.array(found, pa.string())).to_numpy(zero_copy_only=False)
        return naming

    def _work(self, rows: pa.Table) -> list[Work]:
        keys = self._decoder.rows(rows.select(self._setup.axes).to_pydict())
        held = (rows[name].to_pylist() for name in ("cell", "first_trial", "trials"))
        return [
            Work(cell, row, [(first, trials)])
            for row, cell, first, trials in zip(keys, *held, strict=True)
        ]


def _as_it_was(name: str, manifest: Manifest) -> System:
    about = manifest["provenance"]["systems"][name]
    system = rebuilt(name, about)
    known = switches_of(system)
    return system.with_switches({k: v for k, v in about["switches"].items() if k in known})


def _catalogue(catalogue: Catalogue, manifest: Manifest) -> Catalogue:
    """With the entries that only earlier runs named, as they were then."""
    stored = []
    for (kind, _), entry in entries_of(manifest).items():
        fields = {key: value for key, value in entry.items() if key not in ("type", "aliases")}
        stored.append(MODELS[kind](**fields))
    return catalogue.adding(stored)


def _restate(translator: Translator, catalogue: Catalogue, manifest: Manifest) -> None:
    stats = manifest["provenance"]["systems"][translator.system.name]["stats"]
    for kind, entries in stats.items():
        for name in entries:
            entries[name] = stats_of(translator, catalogue.shelves[kind].find(name))


def _same_counts(stored: pa.Table, fresh: pa.Table) -> bool:
    def parted(rows: pa.Table) -> tuple[list[Any], NDArray[Any]]:
        measure, value, count = rows["counts"].combine_chunks().flatten().flatten()
        sizes = rows["not_covered"].is_null(), pc.list_value_length(rows["counts"])
        return [*sizes, measure.cast(pa.string()), value], count.to_numpy()

    (bins, then), (new_bins, now) = parted(stored), parted(fresh)
    # Exact chances may be summed in another order.
    return bins == new_bins and bool(np.allclose(then, now, 1e-9 if then.dtype == float else 0, 0))


def _renewed(part: pa.Table, doubted: Mask, fresh: pa.Table) -> pa.Table:
    for name in ("goal", "trials_wanted"):
        fresh = fresh.set_column(fresh.column_names.index(name), name, part[name].filter(doubted))
    about = fresh.schema.metadata | part.schema.metadata
    kept = part.filter(~doubted)
    counted = (fresh, kept) if kept["not_covered"].null_count else (fresh,)
    measures = merged_measures({each.schema.metadata[b"measures"] for each in counted})
    whole = pa.concat_tables([fresh, kept], promote_options="default")
    return whole.replace_schema_metadata(about | {b"measures": json.dumps(measures)})
