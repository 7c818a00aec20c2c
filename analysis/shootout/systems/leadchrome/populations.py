"""Names that stand for new characters: "rolled", or "point buy 55 for agility nerve skill 4"."""

import re
from collections.abc import Callable

from shootout.catalogue import Fighter
from shootout.errors import InputError
from shootout.systems.arguments import whole
from shootout.systems.leadchrome.calculators import characters

METHOD = re.compile(r"rolled|(?P<buy>point[ _-]?buy)")
CHOICES = re.compile(
    r"(?: (?P<points>\d+))?(?: for (?P<favour>.+?))?(?: skill (?P<skill>\S+))?", re.ASCII
)


def population(name: str) -> Callable[[], Fighter] | None:
    if not (method := METHOD.match(name)):
        return None
    choices = CHOICES.fullmatch(name, method.end())
    if not choices or (choices["points"] and not method["buy"]):
        raise InputError(
            f"Cannot read the population {name!r}. Write 'rolled' or 'point buy [POINTS]', "
            "then if you like 'for STAT STAT' and 'skill N'."
        )
    try:
        favour = characters.priorities(choices["favour"] or ())
        skill = whole("skill", choices["skill"] or characters.COMPETENT, 0, characters.MOST)
        points = characters.budget(choices["points"] or characters.USUAL_POINTS)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if method["buy"]:
        return lambda: characters.bought(points, favour).fighter(name, skill)
    return lambda: characters.rolled(favour).fighter(name, skill)
