"""The parts of a fighter's condition, and of a wound, that cannot change what a study finds."""

from collections.abc import Iterator

from shootout.systems.leadchrome.records import Cell
from shootout.systems.leadchrome.switches import DETAILED
from shootout.systems.system import Needs


def irrelevant(cell: Cell, needs: Needs) -> Iterator[str]:
    yield from ("wound.location", "wound.lethal", "wound.result", "wound.failed_nerve")
    yield from ("bruises", "cut")  # only a rest reads them
    if not needs.measures:
        yield from ("first_location", "stunned")
    if not (needs.measures or needs.healing):
        yield "worst_result"
    if not needs.healing:
        yield "flesh_wounded"
    if not needs.care:
        yield "medicine_needs"
    if not (needs.fights_back and cell.melee):
        yield "leg_penalty"
    if needs.fights_back:
        return
    yield from ("task_penalty", "right_arm_penalty", "left_arm_penalty", "scalp_wounds", "blinded")
    yield "disarmed"
    if not needs.measures:
        yield "harmed"
    if not needs.disabled:
        yield "disabled"
    if not cell.quick_reduces_checks:
        yield from ("flesh_wounds", "crippling_wounds")
    if not needs.attacked:
        yield from ("wound_state", "numb_state", "numb_for", "numbed")
    # A daze and a numbed place take their lengths from the same rolls, so each shifts the other's.
    if not (needs.attacked and can_numb(cell)):
        yield from ("dazed", "lost_actions")
        if not (needs.down or (needs.attacked and cell.helpless_difficulty != cell.difficulty)):
            yield from ("down", "out_for", "knocked_out")


def can_numb(cell: Cell) -> bool:
    blunt = not cell.lethal or any(cell.pen < av < cell.dc for av in cell.av)
    return cell.mode == DETAILED and blunt
