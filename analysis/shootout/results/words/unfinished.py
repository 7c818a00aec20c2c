"""What an answer says first, when it rests on fights that never ended."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from shootout.results.words.naming import Naming
from shootout.results.words.terms import series, whole_percent

FEW, MOST = 0.01, 0.5  # shares of the fights: worth telling of, and too many for any verdict


class Limit(NamedTuple):
    """Where a study stops a fight."""

    option: str
    measure: str  # the chance of coming to it
    unit: str
    trials: str
    counted: str


LIMITS = {
    "duel": Limit("max_seconds", "time_out", "s", "duels", "They count as draws."),
    "encounter": Limit("max_seconds", "time_out", "s", "nights", "They are not wins."),
    "fight": Limit("max_attacks", "never", "attacks", "fights", "Averages understate them."),
}


def shares(words: Naming) -> dict[str, float]:
    """By system. A finding tells of more than a few. A plain result has its own column for them,
    so it leads with them only where they are most of its fights."""
    frame = words.answer.frame
    if "told" not in words.made and "p_time_out" in frame:
        means = frame.groupby("system", sort=False, observed=True)["p_time_out"].mean()
        return {str(system): share for system, share in means.items() if share > MOST}
    told: Any = words.made.get("told", {})
    return dict(told.get("unfinished", {}))


def undecided(words: Naming) -> list[str]:
    """The systems in which nothing can be concluded."""
    return [system for system, share in shares(words).items() if share > MOST]


def told_first(words: Naming, verdicts: Iterator[str]) -> Iterator[str]:
    if found := shares(words):
        trials = LIMITS[words.study].trials
        said = series(
            f"{whole_percent(share)}{f' of the {trials}' * (not place)} in {words.game(system)}"
            for place, (system, share) in enumerate(found.items())
        )
        if "told" in words.made and {*words.systems} <= {*undecided(words)}:
            yield f"there is no verdict, since {said} were unfinished"
            return
        yield f"with {said} unfinished, {next(verdicts)}"
    yield from verdicts
