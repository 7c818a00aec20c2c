"""Opens a saved result, and rebuilds what it was run with from its provenance alone."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

import shootout
from shootout.catalogue import Catalogue, conformed, load
from shootout.catalogue.entries import MODELS
from shootout.catalogue.entry_index import EntryIndex
from shootout.catalogue.names import folded
from shootout.errors import InputError
from shootout.files import expanded, read_text
from shootout.game.system import System
from shootout.results.finding import Finding
from shootout.results.provenance import Provenance
from shootout.results.result import Result
from shootout.studies.loading import load as load_result
from shootout.studies.provenance import switches_of
from shootout.studies.rulesets import rebuilt
from shootout.sweep.store import Store
from shootout.systems import registry

DATA = "result.json"  # in a report's folder
MAX_CELLS = 50_000  # of a sweep
Source = str | Path | Result | Finding


def located(source: Source) -> Source:
    """A report's folder stands for the result in it."""
    if isinstance(source, str | Path) and (Path(source) / DATA).is_file():
        return source if (Path(source) / "manifest.json").exists() else Path(source) / DATA
    return source


def refuse_huge(source: Source) -> None:
    """A sweep's folder is counted without being read."""
    cells = Store(source).cells() if isinstance(source, str | Path) and Path(source).is_dir() else 0
    if isinstance(source, Result) and "sweep" in source.provenance:
        cells = len(source.cells)
    if cells > MAX_CELLS:
        raise InputError(
            f"{cells:,} cells is past a report's limit of {MAX_CELLS:,}. Report on a part: run "
            "`shootout sweep export DIR --where AXIS=VALUE --out part.json`, and give that file."
        )


@contextmanager
def opened(source: Source) -> Iterator[Result | Finding]:
    """A damaged file may show itself only once it is used. That is bad input too."""
    if isinstance(source, Result | Finding):
        yield source
        return
    if not isinstance(source, str | Path):
        raise InputError(f"A {type(source).__name__} is not a result. Give one, or its path.")
    try:
        yield shootout.sweep.load(source) if Path(source).is_dir() else load_result(source)
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            f"{source} is not a whole Shootout result ({error!r}). Save it again, as JSON."
        ) from error


def json_of(source: Source, saved: Result | Finding) -> str:
    """A file is carried as it stands, so that a report in its folder leaves it alone."""
    is_file = isinstance(source, str | Path) and expanded(source).is_file()
    return read_text(str(source)) if is_file else saved.render("json")


def stated_rows(source: Source, saved: Result | Finding) -> pd.DataFrame:
    """The figures as a reader of the file sees them. Loading works them out afresh."""
    if isinstance(source, str | Path) and not Path(source).is_dir():
        return pd.DataFrame(json.loads(read_text(source))["rows"])
    return saved.frame


def systems_of(provenance: Provenance, own: Sequence[System]) -> dict[str, System]:
    return {name: rebuilt(name, about, own) for name, about in provenance["systems"].items()}


def defaults_then(provenance: Provenance, system: System) -> dict[str, Any]:
    """The switches whose defaults have moved since."""
    then, now = provenance["systems"][system.name], switches_of(system)
    unchanged = {k: v for k, v in then["switches"].items() if k not in then["changed"]}
    return {name: value for name, value in unchanged.items() if now.get(name, value) != value}


def rule_of(provenance: Provenance, systems: Mapping[str, System]) -> dict[str, Any]:
    """The switches that these systems have otherwise than the result had."""
    rule = {}
    for name, system in systems.items():
        changed, now = provenance["systems"][name]["changed"], switches_of(system)
        for switch, value in (defaults_then(provenance, system) | changed).items():
            if now.get(switch, value) != value:
                rule[f"{name}.{switch}"] = value
    return rule


def catalogue_of(provenance: Provenance, systems: Mapping[str, System]) -> Catalogue:
    """The saved entries outrank any shipped one that answers to the same name."""
    specs = registry.specs(*systems.values())
    shelves = {}
    for entry_type, shipped in load([], specs).shelves.items():
        saved = [entry for entry in provenance["entries"] if entry["type"] == entry_type]
        names = {folded(entry["name"]) for entry in saved}
        entries = [entry for entry in shipped.entries if folded(entry.name) not in names]
        for entry in saved:
            fields = {field: value for field, value in entry.items() if field != "type"}
            fields["aliases"] = [alias for alias in entry["aliases"] if folded(alias) not in names]
            entries.append(conformed(MODELS[entry_type](**fields), specs))
        shelves[entry_type] = EntryIndex(entry_type, tuple(entries))
    settings = tuple((entry, path, value) for entry, path, value in provenance["settings"])
    return Catalogue(shelves, specs, settings=settings)
