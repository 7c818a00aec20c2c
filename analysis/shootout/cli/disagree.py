from typing import Any

import shootout
from shootout.cli.options import ENTRIES, RUN, SCENE, ChartFile, Form, Format, present, taking
from shootout.cli.rank import PER_HIT


@taking(ENTRIES, SCENE | PER_HIT, RUN)
def disagree(chart: ChartFile = None, form: Format = Form.table, **options: Any) -> None:
    """How alike the systems order the weapons, and where they differ most."""
    present(lambda: shootout.disagree(**options), form, None, chart)
