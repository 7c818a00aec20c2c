from typing import Any

import shootout
from shootout.cli.options import SYSTEMS, ChartFile, Form, Format, flag, option, present, taking

OWN = {
    "system": option(list[str], "S", "Default: asmrb, leadchrome and dkon."),
    "rule": SYSTEMS["rule"],
    "everything": flag("--everything", "Print what agrees, too."),
}


@taking(OWN)
def audit(chart: ChartFile = None, form: Format = Form.table, **options: Any) -> None:
    """The books' worked examples and weapon stats, against their own rules."""
    present(lambda: shootout.audit(**options), form, None, chart)
