"""What a store's counts rest on, and the check that a new run rests on the same."""

import inspect
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

from shootout.engine.linking import link
from shootout.errors import InputError
from shootout.studies.provenance import provenance
from shootout.sweep.file import Sweep
from shootout.sweep.layout import axis_type
from shootout.systems.system import System
from shootout.systems.variants import family, stated

PACKAGE = Path(__file__).parents[1]
DECIDE_COUNTS = (
    *("dice/*.py", "engine/**/*.py", "systems/*.py"),
    *("studies/specs/*.py", "studies/populations.py"),
)
MOST_TOLD = 5


def rules_digest(system: System) -> str:
    """Of the source that decides this system's counts, its switches' defaults and its tables."""
    files = {path for pattern in DECIDE_COUNTS for path in PACKAGE.glob(pattern)}
    texts = [repr(stated(system)), repr(family(system).rules)]
    system = family(system)
    fillers = system.fill_weapon, system.fill_armour, system.fill_fighter
    rules: list[Any] = [system.translate, *fillers, *system.hooks]
    for rule in rules:
        path = Path(inspect.getfile(rule))
        if path.is_relative_to(PACKAGE):
            files.update(path.parent.rglob("*.py"))
        elif path.is_file():
            files.add(path)
        else:  # written in a notebook
            texts.append(link(rule, {}).digest)
    texts += sorted(path.read_text("utf-8") for path in files)
    return sha256("\0".join(texts).encode()).hexdigest()[:16]


def manifest_for(sweep: Sweep) -> dict[str, Any]:
    question = sweep.question
    made = provenance(question.study.name, question, [])
    for axis in (axis for name, axis in sweep.axes.items() if name.endswith(".rated_against")):
        cartridges = map(question.catalogue.weapon, axis.values)
        made["entries"] += [
            entry
            for entry in ({"type": "weapon", **e.model_dump(mode="json")} for e in cartridges)
            if entry not in made["entries"]
        ]
    keys = {
        name: None if axis.interval else [choice.key for choice in axis.choices]
        for name, axis in sweep.axes.items()
    }
    return {
        "store": uuid4().hex,
        "provenance": made,
        "rules": {system.name: rules_digest(system) for system in question.systems},
        "types": {name: str(axis_type(axis)) for name, axis in sweep.axes.items()},
        "values": keys,
        "latest": {
            "goal": sweep.quota._asdict(),
            "sample": sweep.sample,
        },
    }


def continued(old: dict[str, Any] | None, new: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The manifest of a store that holds both runs. Refuses if their counts would not agree."""
    if old is None:
        return new
    if changes := list(_changes(old, new)):
        more = f"; and {len(changes) - MOST_TOLD} more" * (len(changes) > MOST_TOLD)
        raise InputError(
            f"{folder} holds results that this run would not match: "
            f"{'; '.join(changes[:MOST_TOLD])}{more}. Nothing was changed. "
            "Use a new folder, or put things back as they were."
        )
    before, now = old["provenance"], new["provenance"]
    if draws := before["question"].get("characters"):  # its cells stay, whatever this run has
        now["question"]["characters"], now["interval"] = draws, before["interval"]
    systems = before["systems"] | now["systems"]
    for name, system in before["systems"].items():
        stats = systems[name]["stats"]
        for entry_type, entries in system["stats"].items():
            stats[entry_type] = entries | stats.get(entry_type, {})
    entries = list((_entries(old) | _entries(new)).values())
    notes = list(dict.fromkeys([*before["notes"], *now["notes"]]))
    values = {
        name: keys and old["values"][name] and list(dict.fromkeys([*keys, *old["values"][name]]))
        for name, keys in new["values"].items()
    }
    # What changes nothing in this run may have changed something in cells that it leaves out.
    whole = values == new["values"] and old["rules"].keys() <= new["rules"].keys()
    return new | {
        "unfelt": [note for note in new["unfelt"] if whole or note in old.get("unfelt", ())],
        "store": old["store"],
        "provenance": now | {"systems": systems, "entries": entries, "notes": notes},
        "rules": old["rules"] | new["rules"],
        "values": values,
    }


def _changes(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    before, now = ({**m["provenance"], **m["provenance"]["question"]} for m in (old, new))
    for key in ("study", "seed", "stats", "exact", "characters", "times_s"):
        if key in before and key in now and before[key] != now[key]:
            yield f"{key} was {before[key]}, and is now {now[key]}"
    if before["study"] != now["study"]:
        return
    for name in dict.fromkeys([*old["types"], *new["types"]]):
        if name not in old["types"] or name not in new["types"]:
            yield f"the axis {name} is {'new' if name in new['types'] else 'gone'}"
        elif old["types"][name] != new["types"][name]:
            yield f"the axis {name} holds another type of value"
    for name, digest in new["rules"].items():
        if old["rules"].get(name, digest) != digest:
            yield f"the rules of {name} have changed since Shootout {before['shootout']} ran them"
    stored = _entries(old)
    for (entry_type, name), entry in _entries(new).items():
        was = stored.get((entry_type, name), entry)
        if fields := [
            f for f in entry if f not in ("note", "aliases", "extra") and was.get(f) != entry[f]
        ]:
            yield f"the {entry_type} {name!r} has changed ({', '.join(fields)})"


def _entries(manifest: dict[str, Any]) -> dict[tuple[str, str], dict[str, Any]]:
    return {(entry["type"], entry["name"]): entry for entry in manifest["provenance"]["entries"]}
