"""The parts of a fighter's condition, and of a wound, that cannot change what a study finds."""

from collections.abc import Iterator

from shootout.systems.asmrb.records import Cell
from shootout.systems.system import Needs


def irrelevant(cell: Cell, needs: Needs) -> Iterator[str]:
    yield from ("wound.body", "wound.stun", "wound.mortal", "wound.failed_con")
    if not needs.measures:
        yield from ("harmed", "first_location")
    if not (needs.measures or needs.disabled):
        yield from ("worst_wound", "disabled")
    if not needs.fights_back:
        yield from ("arm_impaired", "arm_disabled", "recoil", "lamed")
    if not needs.attacked:
        yield from ("stunned", "leg_impaired", "head_impaired")
    if not (needs.attacked or needs.down):
        yield from ("stun_lost", "down", "turns_out", "winded", "falling")
