"""How much a conclusion depends on each stat, or on each ruling."""

from typing import Any

from shootout.balance.rule_sensitivity import RuleEffects, rule_sensitivity
from shootout.balance.stat_sensitivity import StatWorths, stat_sensitivity
from shootout.errors import InputError
from shootout.options import ONE, option
from shootout.results.finding import Finding
from shootout.studies.arguments import Several, several
from shootout.studies.registry import study_named
from shootout.studies.signatures import command

OPTIONS = (
    option("vary", "stats", "What to change, one at a time.", "stats", "rules", **ONE),
    option("only", None, "Try only this stat, trait or switch.", form="text", metavar="NAME"),
    option("span", None, "Move each stat by one point, and by so many, each way. Default: 3.",
           1, 50, **ONE),
    option("of", None, "Whose stats to move: shooter, target, weapon, armour, or any entry's name. "
           "Default: the shooter's, or in an aftermath the target's.", form="text", **ONE),
    option("measure", None, "What to measure, as for rank. Default: the study's usual measure, and "
           "for a duellist's stats survival too.", form="text", **ONE),
    option("study", None, "What a trial is: compare, fight, duel, encounter or aftermath. Default: "
           "duel for stats, and compare for rules.", form="text", **ONE),
)  # fmt: skip


class Sensitivity(Finding):
    """It stands for both of the findings that this analysis can give."""

    study = "sensitivity"
    charts = RuleEffects.charts

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Finding:
        of_stats = saved["provenance"]["question"]["vary"] == "stats"
        return (StatWorths if of_stats else RuleEffects).from_json(saved)


@command(Sensitivity, OPTIONS)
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
    survival. `vary="rules"` changes each switch alone, and counts as `rank` does. If `of` is an
    entry's name, its traits and the sizes of its dice are tried too.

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
