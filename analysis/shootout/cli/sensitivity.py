from typing import Any

import shootout
from shootout.cli.options import (
    CARE,
    DUEL,
    ENTRIES,
    EXACT_IF_CHEAP,
    OUTPUT,
    RUN,
    SCENE,
    option,
    present,
    taking,
)
from shootout.cli.rank import PER_HIT

OWN = {
    "vary": option(str, "stats|rules", "A duellist's stats (the default), or the rulings."),
    "only": option(list[str], "NAME", "Try only this stat or switch."),
    "span": option(int, "N", "Stats: also go this many points each way. Default: 3."),
}


@taking(OWN, ENTRIES, SCENE | PER_HIT, DUEL, CARE, RUN | EXACT_IF_CHEAP, OUTPUT)
def sensitivity(**options: Any) -> None:
    """What a point of each stat is worth, or which rulings move a conclusion."""
    present(shootout.sensitivity, **options)
