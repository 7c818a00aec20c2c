from typing import Any

import shootout
from shootout.cli.options import (
    ENTRIES,
    FIGHT,
    POPULATION,
    RUN,
    SCENE,
    ChartFile,
    Form,
    Format,
    Show,
    present,
    taking,
)


@taking(ENTRIES, FIGHT, SCENE, POPULATION, RUN)
def fight(
    show: Show = None, chart: ChartFile = None, form: Format = Form.table, **options: Any
) -> None:
    """Attack a target until it is down, disabled or dead."""
    present(lambda: shootout.fight(**options), form, show, chart)
