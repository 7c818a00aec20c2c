from typing import Annotated, Any

import typer

import shootout
from shootout.cli.options import (
    ENTRIES,
    EXACT_IF_CHEAP,
    OUTPUT,
    RUN,
    SCENE,
    option,
    present,
    taking,
)

PER_HIT = {
    "measure": option(str, "EVENT", "hit, harm, stun, down (the default), kill, fatal or disable."),
    "given_hit": Annotated[
        bool | None,
        typer.Option("--given-hit/--per-attack", help="Leave out the attack roll, or make it."),
    ],
}
OWN = {
    "of": option(str, "weapon|armour", "What to rank. Default: weapon."),
    "group_by": option(str, "COLUMN", "Rank within tiers: kind, or any field or column of yours."),
    "cost": option(
        list[str],
        "COLUMN",
        "price, weight_kg, capacity or the like; COLUMN:high if more is better.",
    ),
}


@taking(OWN, ENTRIES, SCENE | PER_HIT, RUN | EXACT_IF_CHEAP, OUTPUT)
def rank(**options: Any) -> None:
    """Dominant and dominated weapons or armours, with standouts, cliffs and crossovers."""
    present(shootout.rank, **options)
