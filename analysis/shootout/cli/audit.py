from typing import Any

import shootout
from shootout.cli.options import OUTPUT, SYSTEMS, flag, option, present, taking

OWN = {
    "system": option(list[str], "S", "Default: asmrb, leadchrome and dkon."),
    "rule": SYSTEMS["rule"],
    "everything": flag("--everything", "Print what agrees, too."),
}


@taking(OWN, OUTPUT)
def audit(**options: Any) -> None:
    """The books' worked examples and weapon stats, against their own rules."""
    present(shootout.audit, **options)
