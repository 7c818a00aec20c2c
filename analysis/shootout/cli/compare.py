from typing import Any

import shootout
from shootout.cli.options import ENTRIES, OUTPUT, POPULATION, RUN, SCENE, option, present, taking

LATER = {"out_after_s": option(float, "S", "Also, who is still out this many seconds later.")}


@taking(ENTRIES, SCENE, LATER, POPULATION, RUN, OUTPUT)
def compare(**options: Any) -> None:
    """What one attack does, in each system. Repeat an option to compare its values."""
    present(shootout.compare, **options)
