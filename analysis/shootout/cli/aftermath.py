from typing import Any

import shootout
from shootout.cli.options import (
    AFTERMATH,
    CARE,
    ENTRIES,
    FIGHT,
    RUN,
    SCENE,
    ChartFile,
    Form,
    Format,
    Show,
    present,
    taking,
)


@taking(ENTRIES, AFTERMATH, CARE, FIGHT, SCENE, RUN)
def aftermath(
    show: Show = None, chart: ChartFile = None, form: Format = Form.table, **options: Any
) -> None:
    """Out and dead by time after a hit or a fight, and survival with care."""
    present(lambda: shootout.aftermath(**options), form, show, chart)
