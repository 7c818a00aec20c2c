"""The one step between what an earlier release stored and what today's code reads.

Each function takes a file's data as it was parsed, and fills in what it lacks or spells otherwise.
"""

import logging
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from shootout.catalogue.names import as_key, folded
from shootout.errors import OUT_OF_RANGE, UNSOLVED
from shootout.notes import Level, Note, NoteKind

MULTIPLIER = "STUN multiplier"
BEFORE_GOOD_PLAY = "0.1.0", "0.2.0"
# What those releases ran on one attack, unless they recorded another study. It is plain today too.
OF_ONE_ATTACK = "compare", "audit", "rank", "diff", "solve", "disagree"
REASONS = {"too many (states|paths) to solve exactly": UNSOLVED, "past ": OUT_OF_RANGE}
WHOLE_TEMPLATE = 30  # switches: nobody states so many by hand

# Releases before 0.3.0 stored notes as sentences. The first pattern that fits counts.
OLD_NOTES = {
    r"\w+ mixes stated stats": ("mixed_stats", Level.METHOD),
    r"\w+ stats near a rounding edge": ("near_edge", Level.METHOD),
    "Leans on house rules": ("leans_on", Level.HOUSE_RULE),
    "Further tables": ("further_tables", Level.DETAIL),
    r".*Shootout 0\.[12]\.0|The figures come from fresh dice": ("method", Level.METHOD),
    ".*(changes no figure|outrank|ran out of)": ("text", Level.WARNING),
    "Left out of strength": ("text", Level.DETAIL),
    "Both sides|Left out|Not covered|Undecided|Played as|In the way": ("text", Level.WARNING),
    "Shipped .* are typical, and unverified": ("unverified", Level.HOUSE_RULE),
    r"In .*, the average duel": ("pace", Level.DECISIVE),
}


def upgrade_result(saved: dict[str, Any]) -> None:
    made = saved["provenance"]
    _upgrade_provenance(made)
    if made["shootout"] in BEFORE_GOOD_PLAY:
        made["reasons"] = reasons_of(row.get("not_covered") for row in saved["rows"])
    if "shown" in saved and made["shootout"] == "0.1.0":
        made["told"] = _told(saved["title"], made) | made.get("told", {})
    _upgrade_notes(saved)


def upgrade_manifest(manifest: dict[str, Any]) -> None:
    _upgrade_provenance(manifest["provenance"])
    _upgrade_notes(manifest)
    manifest["unfelt"] = [
        _note(each, manifest["provenance"]) for each in manifest.get("unfelt", ())
    ]
    if "defaults" not in manifest:  # it keeps those of its day, whichever release resumes it
        switches = {
            name: {
                key: each for key, each in about["switches"].items() if key not in about["changed"]
            }
            for name, about in manifest["provenance"]["systems"].items()
            if not about.get("origin")  # the defaults of a game file are its author's to change
        }
        options = {"play": "plain", "targeting": "spread"}
        manifest |= {"defaults": {"options": options, "switches": switches}, "nights": {}}


def upgrade_rules(document: dict[str, Any], path: Path) -> None:
    """A rules file names no release, so a template of 0.1.0 is known by a switch that it lacks."""
    switches, dice = document.get("switches"), document.get("dice")
    if not isinstance(switches, dict):
        return
    keys = {as_key(key): key for key in switches}
    reading = switches.pop(keys["stun_dice"]) if "stun_dice" in keys else None
    is_first = len(keys) > WHOLE_TEMPLATE and not {"small_shot", "stun_dice"} & keys.keys()
    if (is_first or reading == "less 1") and isinstance(dice, dict) and (now := _less_1(dice)):
        logging.getLogger("shootout").warning(
            f'{path}: its {MULTIPLIER} is played as "{now}", as it was when the file was made. '
            'Write that in its place, or end it in "+0" to take nothing off.'
        )


def reasons_of(sentences: Iterable[str | None]) -> dict[str, str]:
    """The codes of reasons for "not covered", which were once stored as sentences alone."""
    return {
        sentence: kind.code
        for sentence in sentences
        for opening, kind in REASONS.items()
        if sentence and re.match(opening, sentence)
    }


def _upgrade_provenance(made: dict[str, Any]) -> None:
    question = made["question"]
    is_fought = (question.get("study") or made["study"]) not in OF_ONE_ATTACK
    if made["shootout"] in BEFORE_GOOD_PLAY and is_fought:
        question["play"] = "plain"
    for about in made["systems"].values():
        about.setdefault("quirks", {})
        variant = about["variant"] or {}
        if made["shootout"] == "0.1.0" or about["switches"].get("stun_dice") == "less 1":
            _less_1(variant.get("dice", {}))
        for switches in (about["switches"], about["changed"], variant.get("switches", {})):
            switches.pop("stun_dice", None)
    if made["shootout"] in BEFORE_GOOD_PLAY:
        _name_defaults(made)


def _name_defaults(provenance: dict[str, Any]) -> None:
    """A game file's defaults were called published, as a book's stats are."""
    for system, about in provenance["systems"].items():
        for entry in provenance["entries"] if "origin" in about else ():
            stats = about["stats"].get(entry["type"], {}).get(entry["name"], {})
            for name, stat in stats.items():
                if stat[1] == "published" and name not in entry["stats"].get(system, ()):
                    stat[1] = "default"


def _less_1(dice: dict[str, Any]) -> str | None:
    """0.1.0 took 1 off ASMRB's STUN multiplier, as 0.2.0 did with stun_dice = "less 1"."""
    for name, text in dice.items():
        if folded(name) == folded(MULTIPLIER) and not re.search("[-+\N{MINUS SIGN}]", str(text)):
            dice[name] = f"{text}-1"
            return f"{text}-1"
    return None


def _told(title: str, made: dict[str, Any]) -> dict[str, Any]:
    """0.1.0 recorded how a finding is put to a reader only for diff and solve."""
    question, trial = made["question"], "hit" if " per hit" in title else "attack"
    return {
        "varied": [],
        "times": 100,
        "unit": f"{question.get('measure')}, % of {trial}s",
        "column": "p",
        "better": -1 if question.get("of") == "armour" else 1,
        "measures": {"win": "wins", "survive": "survival"},
    }


def _upgrade_notes(saved: dict[str, Any]) -> None:
    provenance = saved["provenance"]
    if provenance["shootout"] not in BEFORE_GOOD_PLAY:
        return
    for holder, key in ((saved, "notes"), (provenance, "notes"), (provenance, "caveats")):
        if key in holder:
            holder[key] = [_note(each, provenance) for each in holder[key]]
    if "house_rules" in provenance:
        provenance["house_rules"] = [_rules(each, provenance) for each in provenance["house_rules"]]


def _rules(sentence: str, provenance: dict[str, Any]) -> Note:
    """A finding's house rules were stored as "dkon: attack roll, bursts"."""
    system, _, names = sentence.partition(": ")
    if isinstance(sentence, Note) or system not in provenance["systems"]:
        return _note(sentence, provenance)
    kind = NoteKind("house_rules", Level.HOUSE_RULE, "{system}: {names}")
    return kind(system=system, rules=names.split(", "), names=names)


def _note(sentence: str, provenance: dict[str, Any]) -> Note:
    """It keeps its wording. The names in it become arguments, so that they can take labels."""
    if isinstance(sentence, Note):
        return sentence
    found = (kind for pattern, kind in OLD_NOTES.items() if re.match(pattern, sentence))
    code, level = next(found, ("text", Level.DETAIL))
    if sentence in provenance.get("caveats", ()):
        code, level = "caveat", Level.CAVEAT
    titles = (about["title"] for about in provenance["systems"].values())
    names = sorted([*titles, *provenance.get("called", ())], key=len, reverse=True)
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)", sentence)
    args = {f"part{place}": part for place, part in enumerate(parts)}
    return Note(NoteKind(code, level, "".join(f"{{{name}}}" for name in args)), args)
