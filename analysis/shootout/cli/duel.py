from typing import Any

import shootout
from shootout.cli.options import (
    CARE,
    DUEL,
    ENTRIES,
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


@taking(ENTRIES, DUEL, CARE, SCENE, POPULATION, RUN)
def duel(
    show: Show = None, chart: ChartFile = None, form: Format = Form.table, **options: Any
) -> None:
    """Both sides act, one to twenty a side."""
    present(lambda: shootout.duel(**options), form, show, chart)
