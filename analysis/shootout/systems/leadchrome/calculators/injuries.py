"""What wounds do to movement, balance and skills, and the odds of treating them."""

from shootout.errors import InputError
from shootout.systems.arguments import row, whole, word
from shootout.systems.leadchrome.calculators.checks import task_chance
from shootout.systems.leadchrome.effects import DIFFICULT, amputation_needs
from shootout.systems.leadchrome.switches import LOCATIONS

__all__ = [
    "climbing_chance",
    "flesh_wound_penalties",
    "metres_a_round",
    "standing_chance",
    "treatment_chance",
]

PLACES = [location.name for location in LOCATIONS]
GAITS = {  # as a share of a walk
    "walk": 1,
    "run": 3,
    "winded": 1 / 3,  # crippled or Stunned in the chest or abdomen
    # With a crippled leg or foot:
    "crutches": 1 / 2,
    "hop": 1 / 3,
    "supported": 1 / 3,
    "crawl": 1 / 5,
}
STANDING = {"stunned": "average", "knocked out": "difficult", "crippling wound": "difficult"}
CLIMBING = -3
HINDERED = {  # by region; the book gives no example for the torso
    "arms": ("coordination", "strength", "know_how"),
    "legs": ("agility", "strength"),
    "face": ("intelligence", "looks", "geniality"),
    "head": ("intelligence", "looks", "geniality"),
}
FLESH_WOUND_CARE = 15
HARDER = {"medicine": 0, "first aid": 5}


def metres_a_round(agility: int, gait: str = "walk") -> float:
    return whole("agility", agility, 0, 30) * row("gait", gait, GAITS)


def standing_chance(agility: int, athletics: int, wound: str, legs: int = 1) -> float:
    """The chance of staying up with this wound to a leg or foot. With both legs, nobody does."""
    difficulty = row("wound", wound, STANDING)
    chance = task_chance(agility, athletics, difficulty)
    return chance if whole("legs", legs, 1, 2) == 1 else 0.0


def climbing_chance(agility: int, athletics: int, difficulty: int | str = "average") -> float:
    """With a crippled leg or foot."""
    return task_chance(agility, athletics, difficulty, CLIMBING)


def flesh_wound_penalties(location: str, wounds: int = 1) -> dict[str, int]:
    """By the stat whose skills suffer, in Tasks that use the place."""
    region = LOCATIONS[PLACES.index(word("location", location, PLACES))].region
    if region not in HINDERED:
        raise InputError(f"The book lists no skills for the {location}. Take 1 from those it uses.")
    return dict.fromkeys(HINDERED[region], -whole("wounds", wounds, 0, 100))


def treatment_chance(
    stat: int, skill: int, wound: str, location: str = "chest", care: str = "medicine"
) -> float:
    """The chance that one Task heals a Flesh Wound in a week, or stabilises a worse one.

    `care` is "first aid", or "medicine", which takes in Surgery (ours).
    """
    wound = word("wound", wound, ("flesh wound", "mortal wound", "death/amputation"))
    place = PLACES.index(word("location", location, PLACES))
    if wound != "death/amputation":
        needs = FLESH_WOUND_CARE if wound == "flesh wound" else DIFFICULT
    elif place < PLACES.index("abdomen"):
        raise InputError(f"Death/Amputation to the {PLACES[place]} kills at once, past all care.")
    else:
        needs = amputation_needs(place)
    return task_chance(stat, skill, needs + row("care", care, HARDER))
