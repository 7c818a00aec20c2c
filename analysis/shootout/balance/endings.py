"""Fights are played to their end before anything is concluded from them.

Unless it is given a limit, an analysis allows a fight as long as its option can. Those that are
unfinished even then are counted, and the finding says so first.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, cast

from shootout.notes import Level, Note, NoteKind
from shootout.options import OPTIONS
from shootout.results.finding import MAX_UNFINISHED
from shootout.results.metric import Metric, Scale
from shootout.results.words.terms import whole_percent
from shootout.spelling import option_text
from shootout.studies.case import Case
from shootout.studies.evaluate import Evaluation, Evaluator
from shootout.studies.question import Question
from shootout.studies.registry import PlannedCase, StudySpec

NEGLIGIBLE = 0.001  # a share of the fights
STEP = 6  # times the usual limit. Tried before the longest, which widens a mean's interval
SAMPLE = 50  # trials, to see whether fights would end
FEW = 0.01  # a share of the fights that is worth telling of

UNFINISHED = NoteKind(
    "unfinished",
    Level.WARNING,
    "Undecided in {game}: up to {share} of one match-up's {trials} were unfinished after "
    "{limit:,g} {unit}. {counted}{advice}",
)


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


def scale_of(plan: PlannedCase, metric: Metric) -> Scale:
    assert plan.job
    return metric.scale(plan.job.measures, plan.columns.get("beat_s", 1.0))


def unfinished(study: StudySpec, found: Evaluation) -> float:
    """The share of its fights that were still going at the limit."""
    if study.name not in LIMITS or found.counts is None:
        return 0.0
    metric = study.result.metrics({})[LIMITS[study.name].measure]
    going, times = scale_of(found.plan, metric).tally(found.counts)
    return float(going @ times / times.sum())


def needs_endings(question: Question, metric: Metric) -> bool:
    """The chance of timing out does not, nor that of ending within a few attacks."""
    if (limit := LIMITS.get(question.study.name)) is None or metric.name == limit.measure:
        return False
    bound = str(metric.bound)
    soon = metric.endless and metric.is_chance and bound.isdecimal()
    return not (soon and int(bound) < min(question.axes[limit.option]))


def to_the_end(question: Question, metric: Metric) -> Question:
    """An exact answer keeps the usual limit, since a longer fight may be too large to solve."""
    if question.run.exact or not needs_endings(question, metric):
        return question
    if (option := LIMITS[question.study.name].option) in question.given:
        return question
    return replace(question, axes={**question.axes, option: [longest(option)]})


def longest(option: str) -> float:
    spec = OPTIONS[option].spec
    return float(spec.most) if spec.type is float else int(spec.most)


def cut_short(case: Case, times: int = 1) -> Case:
    """At so many times the usual limit, if it has the longest."""
    limit = LIMITS.get(case.study.name)
    if limit is None or case.values[limit.option] != longest(limit.option):
        return case
    sooner = times * cast(float, OPTIONS[limit.option].default)
    return case._replace(values={**case.values, limit.option: sooner})


class PatientEvaluator(Evaluator):
    """It plays a case to the usual limit, and for longer only while some fights are unfinished.

    A stalemate is slow to play for as long as can be. So if most of a sample never end, that
    sample stands for the case.
    """

    def __call__(self, cases: Iterable[Case]) -> list[Evaluation]:
        slow: dict[int, Case] = {}

        def shortened() -> Iterator[Case]:
            for place, case in enumerate(cases):
                if (short := cut_short(case)) is not case:
                    slow[place] = case
                yield short

        found = super().__call__(shortened())

        def over(share: float, places: Iterable[int]) -> list[int]:
            return [p for p in places if unfinished(slow[p].study, found[p]) > share]

        def play(some: dict[int, Case]) -> None:
            again = Evaluator.__call__(self, some.values()) if some else []
            for place, each in zip(some, again, strict=True):
                found[place] = each

        going = over(NEGLIGIBLE, slow)
        doubtful = over(MAX_UNFINISHED, going)
        play({place: self._sample(slow[place]) for place in doubtful})
        going = sorted({*going} - {*over(MAX_UNFINISHED, doubtful)})
        play({place: cut_short(slow[place], STEP) for place in going})
        play({place: slow[place] for place in over(NEGLIGIBLE, going)})
        return found

    def _sample(self, case: Case) -> Case:
        first, count = case.stretch or (0, self.how.trials)
        return case._replace(stretch=(first, min(count, SAMPLE)))


def caution(question: Question, game: str, worst: float) -> Note:
    option, _, unit, trials, counted = LIMITS[question.study.name]
    limit, advice = max(question.axes[option]), f" Raise {option_text(option)} to play on."
    if limit == longest(option):
        is_sampled = worst > MAX_UNFINISHED
        advice = f" Such a match-up may be judged on only {SAMPLE} trials." * is_sampled
    about = {"trials": trials, "limit": limit, "unit": unit, "counted": counted}
    return UNFINISHED(game=game, share=whole_percent(worst), advice=advice, **about)
