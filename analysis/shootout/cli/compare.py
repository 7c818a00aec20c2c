from typing import Any

import shootout
from shootout.cli.options import (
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


@taking(ENTRIES, SCENE, POPULATION, RUN)
def compare(
    show: Show = None, chart: ChartFile = None, form: Format = Form.table, **options: Any
) -> None:
    """What one attack does, in each system. Repeat an option to compare its values."""
    present(lambda: shootout.compare(**options), form, show, chart)
