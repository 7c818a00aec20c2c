"""How a program puts a choice to whoever plays it: to a learned policy, or to a solver."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from shootout.compiler.primitives import Mistake, key_of, wait
from shootout.compiler.records import Record
from shootout.runtime.trial import CHOICE, SECRET, TOGETHER, Trial

MAX_OPTIONS = 256
MAX_SEEN, MAX_ABOUT = 96, 32  # numbers that a policy is told: of the fight, and of each option

Judged = tuple[Any, float, tuple[int, ...]]  # an option's name, its prior score, and numbers on it


class Pick(NamedTuple):
    """How a policy made one choice. The lists are by option."""

    place: int
    chances: list[float]
    values: list[float] | None = None  # the chooser's score after each, where that was solved


class Offer(Record):
    seen: Annotated[list[int], MAX_SEEN]
    names: Annotated[list[int], MAX_OPTIONS]
    priors: Annotated[list[float], MAX_OPTIONS]
    about: Annotated[list[int], MAX_OPTIONS * MAX_ABOUT]


def pick(
    trial: Trial,
    side: int,
    chooser: int,
    name: str,
    options: Any,
    judge: Callable[[Any], Judged],
    seen: Callable[[], tuple[int, ...]],
    is_secret: bool = False,
) -> int:
    """The place of the option that good play takes. With no policy, the priors decide."""
    if len(options) == 1:
        return 0
    if len(options) > MAX_OPTIONS:
        raise Mistake("a choice may have up to 256 options.")
    if trial.form.solves:
        return wait(CHOICE, len(options), side)
    if not trial.form.offers:
        best, highest = 0, -1e9
        for place in range(len(options)):
            prior = judge(options[place])[1]
            best, highest = place if prior > highest else best, max(prior, highest)
        return trial.picked(best)
    offer, known, width = trial.offer, seen()[:MAX_SEEN], 0  # type: ignore[attr-defined]
    for column, number in enumerate(known):
        offer.seen[column] = int(number)
    for place in range(len(options)):
        called, offer.priors[place], about = judge(options[place])
        offer.names[place], width = key_of(called), min(len(about), MAX_ABOUT)
        for column, number in enumerate(about[:MAX_ABOUT]):
            offer.about[place * MAX_ABOUT + column] = int(number)
    sizes = len(known) * MAX_OPTIONS + width
    return wait(SECRET if is_secret else CHOICE, len(options), side, name, chooser, sizes, offer)


def solved_together(side: int, mine: int, theirs: int) -> tuple[int, int]:
    """The places of two players' options, of which they have so many."""
    if mine * theirs > MAX_OPTIONS:
        raise Mistake("a secret choice may have up to 256 pairs of options, to be solved.")
    return divmod(wait(TOGETHER, mine * theirs, side, theirs), theirs)
