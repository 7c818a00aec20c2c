"""What a player calls the studies, charts and pickers."""

import re

from shootout.charts.usual import CHARTS
from shootout.results.words.terms import capital, plain
from shootout.spelling import option_text
from shootout.studies.registry import study_names

STUDIES = {
    "compare": "One attack",
    "fight": "Attacks until the target drops",
    "duel": "A duel: both sides shoot",
    "aftermath": "What happens afterwards",
}
UNPICKABLE = ("encounter",)  # it is asked with a file
TITLES = {
    "outcomes": "What happens to the target",
    "by_range": "Chances by range",
    "distribution": "Spread of damage",
    "heat_map": "Weapons against armour",
    "body_map": "Hits on each part of the body",
    "armour_gain": "What armour saves",
    "armour_ladder": "From light armour to heavy",
    "survival": "How long the target lasts",
    "shots": "Attacks needed",
    "wins": "Who wins",
    "duel_matrix": "Weapon against weapon",
    "by_time": "Out or dead, over time",
}
HEADINGS = {
    "weapon": "Shooter's weapon",
    "shooter": "Shooter",
    "shooter_armour": "Shooter's armour",
    "target_weapon": "Target's weapon",
    "armour": "Target's armour",
    "target": "Target",
    "system": "Games",
}
SAME_AS = {
    "target_weapon": "Those picked for the shooter",
    "shooter_armour": "The same as the other side",
}
STANCES = {"snap": "Snap shot", "aimed": "Aimed", "set": "Set (ASMRB)", "braced": "Braced (ASMRB)"}
PER_HIT, EXACT, WHOLE = "Per hit (no attack roll)", "Exact odds (no dice)", "Every row and note"


def studies() -> list[tuple[str, str]]:
    """As a dropdown takes them: each label, with its value."""
    names = dict.fromkeys([*STUDIES, *study_names()])
    return [(STUDIES.get(name, capital(name)), name) for name in names if name not in UNPICKABLE]


def charts(study: str) -> tuple[tuple[str, str], ...]:
    names = (each.partition(".")[2] for each in CHARTS[study])
    return tuple((chart_title(name), name) for name in names)


def chart_title(name: str) -> str:
    return TITLES.get(name, capital(plain(name)))


def as_on_screen(error: Exception, chart: str) -> str:
    """A message that was written for Python, with the names that the pickers have."""
    words = str(error).replace(f"Drop {option_text('exact', True)}", f"Untick “{EXACT}”")
    words = re.sub(r"(, or p|P)ick some with result\.where\(.*\)\.", _pick_fewer, words)
    words = re.sub(r"Compare with armour=\[.*\]\.", "Pick more armours.", words)
    return re.sub(rf"^{chart}\b", f"“{chart_title(chart)}”", words)


def _pick_fewer(found: re.Match[str]) -> str:
    return "Pick fewer." if found[1] == "P" else "."
