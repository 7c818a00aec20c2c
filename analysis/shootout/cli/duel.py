from typing import Any

import shootout
from shootout.cli.options import (
    CARE,
    DUEL,
    ENTRIES,
    OUTPUT,
    POPULATION,
    RUN,
    SCENE,
    present,
    taking,
)


@taking(ENTRIES, DUEL, CARE, SCENE, POPULATION, RUN, OUTPUT)
def duel(**options: Any) -> None:
    """Both sides act, one to twenty a side."""
    present(shootout.duel, **options)
