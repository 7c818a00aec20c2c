from typing import Any

import shootout
from shootout.cli.options import ENTRIES, FIGHT, OUTPUT, POPULATION, RUN, SCENE, present, taking


@taking(ENTRIES, FIGHT, SCENE, POPULATION, RUN, OUTPUT)
def fight(**options: Any) -> None:
    """Attack a target until it is down, disabled or dead."""
    present(shootout.fight, **options)
