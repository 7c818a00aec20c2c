"""The parts of a fighter's condition, and of a wound, that cannot change what a study finds."""

from collections.abc import Iterator

from shootout.systems.dkon.records import Cell
from shootout.systems.dkon.switches import LEFT_ARM, LEFT_LEG, LOCATIONS, RIGHT_ARM, RIGHT_LEG
from shootout.systems.system import Needs

WOUND = "location", "dp", "killed", "amputated", "vessel", "knocked_out"


def irrelevant(cell: Cell, needs: Needs) -> Iterator[str]:
    yield from (f"wound.{name}" for name in WOUND)
    if not needs.measures:
        yield from ("harmed", "first_location", "blood_at_stake")
    if not (needs.measures or needs.morale or needs.healing):
        yield "dp"
    if not needs.disabled:
        yield "disabled"
    if not (needs.down or (needs.attacked and cell.helpless_chance != cell.chance)):
        yield from ("down", "out_for")
    if needs.fights_back:
        used = (RIGHT_ARM, LEFT_ARM, RIGHT_LEG, LEFT_LEG) if cell.melee else (RIGHT_ARM, LEFT_ARM)
        yield from (f"impairment[{place}]" for place in range(len(LOCATIONS)) if place not in used)
    else:
        yield from ("impairment", "overall_impairment")
