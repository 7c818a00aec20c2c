"""How much a conclusion depends on each stat, or on each ruling."""

from typing import Any

from shootout.balance.rule_sensitivity import rule_sensitivity
from shootout.balance.stat_sensitivity import stat_sensitivity
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.studies.arguments import Several, several
from shootout.studies.registry import study_named
from shootout.studies.signatures import takes_options


@takes_options
def sensitivity(
    *,
    vary: str = "stats",
    only: Several[str] | None = None,
    span: int | None = None,
    of: str | None = None,
    measure: str | None = None,
    study: str | None = None,
    **options: Any,
) -> Finding:
    """What a point of each stat is worth, or which rulings move a conclusion.

    `vary="stats"` moves each of the shooter's stats in a duel, and gives the change in wins and in
    survival. `vary="rules"` changes each switch alone, and counts as `rank` does.

    Example:
        >>> sensitivity(system="leadchrome", only=["nerve", "skill"], trials=10_000).frame
        >>> sensitivity(vary="rules", system="dkon", measure="kill").details["spread"]
    """
    names = None if only is None else [str(n).strip().lower() for n in several(only, "only")]
    if vary == "stats":
        spec = study_named(study or "duel")
        return stat_sensitivity(spec, measure, options, names, of or spec.subject, span or 3)
    if span or of:
        raise InputError(
            f"{'span' if span else 'of'} is for stats, and rules are being varied. Drop it."
        )
    return rule_sensitivity(study_named(study or "compare"), measure, options, names)
