"""What a store's counts rest on, and the check that a new run rests on the same."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import uuid4

from shootout.catalogue import EntryType
from shootout.errors import InputError
from shootout.game.system import System
from shootout.notes import listed
from shootout.options import OPTIONS
from shootout.studies.arguments import several
from shootout.studies.provenance import provenance, record_of, switches_of
from shootout.sweep.axes import CHOSEN
from shootout.sweep.digests import night_digest, rules_digest
from shootout.sweep.file import Sweep
from shootout.sweep.layout import axis_type
from shootout.version import __version__

MAX_LISTED = 5
EntryKey = tuple[EntryType, str]


def manifest_for(sweep: Sweep) -> dict[str, Any]:
    question = sweep.question
    made = provenance(question.study.name, question, [])
    del made["question"]["training"]  # which plays no part in many a sweep
    for axis in (axis for name, axis in sweep.axes.items() if name.endswith(".rated_against")):
        cartridges = map(record_of, map(question.catalogue.weapon, axis.values))
        made["entries"] += (entry for entry in cartridges if entry not in made["entries"])
    keys = {
        name: None if axis.interval else [choice.key for choice in axis.choices]
        for name, axis in sweep.axes.items()
    }
    if "stance" not in question.given and (stances := keys.get("stance")):
        stances.append(CHOSEN.key)
    return {
        "store": uuid4().hex,
        "provenance": made,
        "rules": {system.name: rules_digest(system) for system in question.systems},
        "nights": {each.title: night_digest(each) for each in question.axes.get("night", ())},
        "types": {name: str(axis_type(axis)) for name, axis in sweep.axes.items()},
        "values": keys,
        "defaults": {"options": {}, "switches": {}},  # where an earlier release's were others
        "latest": {
            "goal": sweep.quota._asdict(),
            "sample": sweep.sample,
            "training": question.run.training,
        },
    }


def continued(old: dict[str, Any] | None, new: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The manifest of a store that holds both runs. Refuses if they ask different questions."""
    if old is None:
        return new
    if changes := list(_changes(old, new)):
        raise InputError(
            f"{folder} holds results that this run would not match: "
            f"{in_brief(changes)}. Nothing was changed. "
            "Use a new folder, or put things back as they were."
        )
    before, now = old["provenance"], new["provenance"]
    if draws := before["question"].get("characters"):  # its cells stay, whatever this run has
        now["question"]["characters"], now["interval"] = draws, before["interval"]
    if "night" in before["question"]:  # and so do those of a night that this run leaves out
        nights = (each for made in (before, now) for each in several(made["question"]["night"], ""))
        now["question"]["night"] = [*{each["title"]: each for each in nights}.values()]
    systems = before["systems"] | now["systems"]
    for name, system in before["systems"].items():
        stats = systems[name]["stats"]
        for entry_type, entries in system["stats"].items():
            stats[entry_type] = entries | stats.get(entry_type, {})
    entries = list((entries_of(old) | entries_of(new)).values())
    notes = list(dict.fromkeys([*before["notes"], *now["notes"]]))
    values = {
        name: keys and old["values"][name] and list(dict.fromkeys([*keys, *old["values"][name]]))
        for name, keys in new["values"].items()
    }
    # What changes nothing in this run may have changed something in cells that it leaves out.
    whole = values == new["values"] and old["rules"].keys() <= new["rules"].keys()
    return new | {
        "unfelt": [note for note in new["unfelt"] if whole or note in old["unfelt"]],
        "store": old["store"],
        "defaults": old["defaults"],
        "provenance": now | {"systems": systems, "entries": entries, "notes": notes},
        "rules": old["rules"] | new["rules"],
        "nights": old["nights"] | new["nights"],
        "values": values,
    }


def _changes(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    before, now = ({**m["provenance"], **m["provenance"]["question"]} for m in (old, new))
    for key in ("study", "seed", "stats", "exact", "characters"):
        if key in before and key in now and before[key] != now[key]:
            yield f"{key} was {before[key]}, and is now {now[key]}"
    if before["study"] != now["study"]:
        return
    for name in (name for name, option in OPTIONS.items() if option.is_one_list):
        if (was := before.get(name, "unstated")) != (stated := now.get(name, "unstated")):
            yield f"{name} was {was}, and is now {stated}"
    for name in dict.fromkeys([*old["types"], *new["types"]]):
        if name not in old["types"] or name not in new["types"]:
            yield f"the axis {name} is {'new' if name in new['types'] else 'gone'}"
        elif old["types"][name] != new["types"][name]:
            yield f"the axis {name} holds another type of value"


def edits(old: dict[str, Any], new: dict[str, Any], systems: list[System]) -> Iterator[str]:
    """What has changed that may reach stored cells. If nothing has, they need no review."""
    if release := release_of(old):
        yield f"Shootout {release} made them, and {__version__} has other dice or rules"
    for (entry_type, name), fields in changed_entries(old, new).items():
        yield f"the {entry_type} {name!r} has changed ({', '.join(fields)})"
    for title, digest in old["nights"].items():
        if new["nights"].get(title, digest) != digest:
            yield f"the night {title!r} has changed"
    if is_retrained(old, new):
        yield f"training was {old['latest']['training']}, and is now {new['latest']['training']}"
    before = old["provenance"]
    edited = [s for s in systems if old["rules"].get(s.name) not in (None, new["rules"][s.name])]
    for system in edited:
        now = switches_of(system)
        for name, was in before["systems"][system.name]["switches"].items():
            if was != now.get(name, was):
                yield f"{system.name}.{name} was {was}, and is now {now[name]}"
    if edited and not release_of(old):
        yield f"the code or rules of {' and '.join(each.name for each in edited)} have changed"


def is_retrained(old: dict[str, Any], new: dict[str, Any]) -> bool:
    return old["latest"].get("training") not in (None, new["latest"]["training"])


def release_of(manifest: dict[str, Any]) -> str | None:
    """The one that last ran the store, if that is not this one."""
    version = str(manifest["provenance"]["shootout"])
    return None if version == __version__ else version


def changed_entries(old: dict[str, Any], new: dict[str, Any]) -> dict[EntryKey, list[str]]:
    """With the fields that have changed."""
    stored, changed = entries_of(old), {}
    for key, entry in entries_of(new).items():
        was = stored.get(key, entry)
        compared = (f for f in entry if f in was and f not in ("note", "aliases", "extra"))
        if fields := [f for f in compared if was[f] != entry[f]]:
            changed[key] = fields
    return changed


def in_brief(changes: list[str]) -> str:
    return listed(changes, MAX_LISTED, "; ")


def entries_of(manifest: dict[str, Any]) -> dict[EntryKey, dict[str, Any]]:
    return {(entry["type"], entry["name"]): entry for entry in manifest["provenance"]["entries"]}
