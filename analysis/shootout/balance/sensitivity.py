"""How much a conclusion depends on each stat, or on each ruling."""

from typing import Any

from shootout.balance.chances import event_named
from shootout.balance.rulings import ruling_effects
from shootout.balance.worth import stat_worth
from shootout.catalogue import Spec, checked
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.studies.options import Several, several

VARY = Spec("What to vary", str, words=("stats", "rules"))
SPAN = Spec("Points each way", int, 1, 50)


def sensitivity(
    *,
    vary: str = "stats",
    only: Several[str] | None = None,
    span: int | None = None,
    measure: str | None = None,
    **options: Any,
) -> Finding:
    """What a point of each fighter stat is worth, or which rulings move a conclusion.

    `vary="stats"` takes `duel`'s options. It moves each of the shooter's stats by 1 and by `span`
    (3) each way, and gives the change in wins and in survival.

    `vary="rules"` takes `compare`'s. It changes each switch alone, and gives the change in
    `measure` ("down"), per hit unless `given_hit=False`.

    `only` names the stats or switches to try.
    """
    names = None if only is None else [str(n).strip().lower() for n in several(only, "only")]
    if checked(VARY, vary, "vary") == "rules":
        if span is not None:
            raise InputError("span is for stats, and rules are being varied. Drop it.")
        return ruling_effects(options, names, event_named(measure or "down"))
    if measure is not None:
        raise InputError("Stats are measured in wins and survival. Drop measure, or vary rules.")
    return stat_worth(options, names, 3 if span is None else int(checked(SPAN, span, "span")))
