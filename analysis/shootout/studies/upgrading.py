"""The one step between what an earlier release stored and what today's code reads.

Each function takes a file's data as it was parsed, and fills in what it lacks or spells otherwise.
"""

import logging
import re
from pathlib import Path
from typing import Any

from shootout.catalogue.names import as_key, folded

MULTIPLIER = "STUN multiplier"
WHOLE_TEMPLATE = 30  # switches: nobody states so many by hand


def upgrade_result(saved: dict[str, Any]) -> None:
    made = saved["provenance"]
    _upgrade_provenance(made)
    if "shown" in saved and made["shootout"] == "0.1.0":
        made["told"] = _told(saved["title"], made) | made.get("told", {})


def upgrade_manifest(manifest: dict[str, Any]) -> None:
    _upgrade_provenance(manifest["provenance"])
    manifest.setdefault("nights", {})
    manifest.setdefault("unfelt", [])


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


def _upgrade_provenance(made: dict[str, Any]) -> None:
    question = made["question"]
    is_fought = question.get("study", made["study"]) not in (
        "compare",
        "audit",
        "rank",
        "diff",
        "solve",
        "disagree",
    )
    if made["shootout"] in ("0.1.0", "0.2.0") and is_fought:
        question["play"] = "plain"
    for about in made["systems"].values():
        about.setdefault("quirks", {})
        variant = about["variant"] or {}
        if made["shootout"] == "0.1.0" or about["switches"].get("stun_dice") == "less 1":
            _less_1(variant.get("dice", {}))
        for switches in (about["switches"], about["changed"], variant.get("switches", {})):
            switches.pop("stun_dice", None)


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
        "headline": title.rstrip(". "),
        "setting": "",
        "varied": [],
        "times": 100,
        "unit": f"{question.get('measure')}, % of {trial}s",
        "column": "p",
        "better": -1 if question.get("of") == "armour" else 1,
        "measures": {"win": "wins", "survive": "survival"},
    }
