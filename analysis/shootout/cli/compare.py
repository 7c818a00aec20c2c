from typing import Any

import shootout
from shootout.cli.options import ENTRIES, OUTPUT, POPULATION, RUN, SCENE, present, taking


@taking(ENTRIES, SCENE, POPULATION, RUN, OUTPUT)
def compare(**options: Any) -> None:
    """What one attack does, in each system. Repeat an option to compare its values."""
    present(shootout.compare, **options)
