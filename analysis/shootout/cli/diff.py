from typing import Any

import shootout
from shootout.cli.options import (
    CARE,
    DUEL,
    ENTRIES,
    FIGHT,
    OUTPUT,
    RUN,
    SCENE,
    flag,
    option,
    present,
    taking,
)

STUDY = {"study": option(str, "compare|fight|duel", "What a trial is. Default: compare.")}
FOOTING = {
    "given_hit": flag("--given-hit/--per-attack", "Default: per hit when systems are compared.")
}
STUDIES = STUDY | ENTRIES | SCENE | FOOTING | FIGHT | DUEL | CARE | RUN
DIFF = {
    "measure": option(str, "M", "An event, or 'body>0'. Default: down, attacks or win, by study."),
    "change": option(str, "OPTION", "What differs. Default: set, rule, or the first given twice."),
    "precision": option(float, "P", "Run until the interval is within ±P, not just to its sign."),
    "trials": option(str, "N", "The most for each row, such as 1e6."),
}


@taking(STUDIES | DIFF, OUTPUT)
def diff(**options: Any) -> None:
    """What one change does, on the same dice: a weapon, an armour, a variant, --set or --rule."""
    present(shootout.diff, **options)
