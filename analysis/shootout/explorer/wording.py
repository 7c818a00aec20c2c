"""What a player calls the studies, charts and pickers."""

from shootout import registry
from shootout.results.words.terms import capital, plain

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
    "ban_costs": "What each option is worth",
    "shares": "How often each option is taken",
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
# In each of these, "" leaves the option unstated.
STANCES = {
    "": "Left to the shooter",
    "snap": "Snap shot",
    "aimed": "Aimed",
    "set": "Set (ASMRB)",
    "braced": "Braced (ASMRB)",
}
PLAYS = {
    "": "Good in a fight, else plain",
    "good": "Good: the best that is found",
    "plain": "Plain: no tactics",
    "random": "At random",
}
PER_HIT, WHOLE = "Per hit (no attack roll)", "Every row and note"


def studies() -> list[tuple[str, str]]:
    """As a dropdown takes them: each label, with its value."""
    commands = map(registry.command, registry.modules())
    return [(each.explorer, each.name) for each in commands if each.explorer]


def charts(study: str) -> tuple[tuple[str, str], ...]:
    names = registry.command(study).answer.charts_by_name()
    return tuple((TITLES.get(name, capital(plain(name))), name) for name in names)
