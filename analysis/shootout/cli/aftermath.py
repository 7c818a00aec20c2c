from typing import Any

import shootout
from shootout.cli.options import (
    AFTERMATH,
    CARE,
    ENTRIES,
    FIGHT,
    OUTPUT,
    RUN,
    SCENE,
    present,
    taking,
)


@taking(ENTRIES, AFTERMATH, CARE, FIGHT, SCENE, RUN, OUTPUT)
def aftermath(**options: Any) -> None:
    """Out and dead by time after a hit or a fight, and survival with care."""
    present(shootout.aftermath, **options)
