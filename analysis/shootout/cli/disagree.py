from typing import Any

import shootout
from shootout.cli.options import ENTRIES, EXACT_IF_CHEAP, OUTPUT, RUN, SCENE, present, taking
from shootout.cli.rank import PER_HIT


@taking(ENTRIES, SCENE | PER_HIT, RUN | EXACT_IF_CHEAP, OUTPUT)
def disagree(**options: Any) -> None:
    """How alike the systems order the weapons, and where they differ most."""
    present(shootout.disagree, **options)
