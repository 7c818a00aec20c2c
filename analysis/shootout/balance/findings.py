"""What every analysis does: read its question, run cases, and put a finding into words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.endings import (
    PatientEvaluator,
    caution,
    needs_endings,
    to_the_end,
    unfinished,
)
from shootout.balance.figures import Figures, Positions
from shootout.catalogue.names import listed
from shootout.errors import InputError, unknown
from shootout.options import OPTIONS, SCENE, own_options
from shootout.results.finding import Finding
from shootout.results.grid import Grid, leaning_on
from shootout.results.metric import BEATS, Metric
from shootout.results.summaries import means
from shootout.results.tables import key_text, percents, plus_minus
from shootout.results.words.unfinished import FEW
from shootout.spelling import how_to_show
from shootout.studies.case import Case, has_population
from shootout.studies.evaluate import Evaluation
from shootout.studies.frames import cells_frame, keys_frame
from shootout.studies.parameter import MIRRORS
from shootout.studies.provenance import measures_of, provenance
from shootout.studies.question import Question, ask
from shootout.studies.registry import StudySpec, Values

OF_THE_ROLL = {name for name, option in OPTIONS.items() if option.of_the_roll}
OF_THE_SCENE = {"shooter", *SCENE} - {"location"}  # diff and solve take any as asking for the roll
MOST_CASES = 1_500_000
SHARED_DICE = "at least 95%, allowing for shared dice"


def ask_about(
    study: StudySpec, measure: object, options: Values, **defaults: Any
) -> tuple[Question, Metric]:
    text = str(study.measure if measure is None else measure).lower()
    question = ask(options, study.name, **study.needed_for(text), **defaults)
    metric = Metric.parse(text, study.metrics(question.axes))
    return to_the_end(question, metric), metric


def per_hit_default(study: StudySpec, measure: object, named: Iterable[str]) -> Values:
    """Two systems' attack rolls are house rules, so leave the roll out unless it is asked about."""
    rolls = str(measure).strip().lower().removeprefix("p_").startswith("hit") or any(named)
    return {"given_hit": True} if study.name == "compare" and not rolls else {}


def ask_of_rivals(
    study: StudySpec, measure: object, options: Values, role: str, **defaults: Any
) -> tuple[Question, Metric]:
    """For weapons or armours that are set against each other. In a duel all face one opponent,
    since each would be even with itself."""
    if MIRRORS[role] in own_options(study.name):
        defaults[MIRRORS[role]] = study.defaults[role]
    defaults |= per_hit_default(study, measure, OF_THE_ROLL & options.keys())
    return ask_about(study, measure, options, trials=study.analysis_trials, **defaults)


class Analysis:
    """`cases` are the question's own, and `keys` tell them apart. Their evaluations come first.

    It is recorded as the question `saved`, if that is another.
    """

    def __init__(
        self, name: str, question: Question, metric: Metric, saved: Question | None = None
    ) -> None:
        self.question, self.metric, self.cases = question, metric, question.cases()
        self.keys = keys_frame(question, self.cases)
        self.made = provenance(name, saved or question, [])
        self.evaluator = PatientEvaluator(question.run, metric.measure, insist=name != "diff")
        self.evaluations: list[Evaluation] = []
        self.unfinished: dict[str, list[float]] = {}  # by system: a share of each case's fights

    @property
    def grid(self) -> Grid:
        return self.question.study.result(self.keys.assign(trials=0), pd.DataFrame(), self.made)

    @property
    def trial(self) -> str:
        """What one trial is, in a word."""
        axes, name = self.question.axes, self.question.study.name
        if name == "compare":
            return "hit" if axes.get("given_hit") == [True] else "attack"
        return str(axes["after"][0]) if len(axes.get("after", ())) == 1 else name

    def run(self, variations: Iterable[Sequence[Case]] = (), size: int = 0) -> list[Positions]:
        """The question's cases and `size` more. Gives the positions of each variation's."""
        if size > MOST_CASES:
            raise InputError(
                f"With its variations, this is {size:,} cases, and the limit is {MOST_CASES:,}. "
                "Ask for fewer weapons, armours or systems, or run it as a sweep."
            )
        places: list[Positions] = []

        def every() -> Iterator[Case]:
            yield from self.cases
            count = len(self.cases)
            for cases in variations:
                places.append(np.arange(count, count := count + len(cases)))
                yield from cases

        self.evaluations = self.evaluator(every())
        self.check_measure()
        self.rest_on(self.evaluations)
        if not self.evaluator.jobs:
            reason = self.evaluations[0].plan.not_covered
            raise InputError(f"No system covers this: {reason}. Choose other entries or systems.")
        return places

    def rest_on(self, evaluations: Sequence[Evaluation]) -> list[float]:
        """Takes these into the verdict. Gives each one's unfinished share, if that matters."""
        if not needs_endings(self.question, self.metric):
            return [0.0] * len(evaluations)
        shares = [unfinished(self.question.study, each) for each in evaluations]
        for each, share in zip(evaluations, shares, strict=True):
            if each.counts is not None:
                self.unfinished.setdefault(each.plan.system, []).append(share)
        return shares

    def check_measure(self) -> None:
        known = self.evaluator.measures
        if known and self.metric.measure not in known:
            names = [*self.question.study.metrics(self.question.axes), *sorted(known - {BEATS})]
            raise unknown(f"{self.question.study.name} measure", self.metric.measure, names)

    def figures(self, metric: Metric | None = None) -> Figures:
        return Figures(self.evaluations, metric or self.metric, self.evaluator.lost())

    def match_ups(self, but: str = "", otherwise: Sequence[str] = ()) -> Any:
        """Each of the question's cases in words, by the keys that vary."""

        def words(key: str, value: Any) -> str:
            return key_text(value) if key in ("weapon", "armour") else f"{key} {key_text(value)}"

        keys = [key for key in self.grid.varied if key != but] or list(otherwise)
        rows = self.keys[keys].to_numpy(object)
        return np.array([", ".join(map(words, keys, row)) for row in rows], object)

    def game(self, system: object) -> str:
        return self.made["systems"][str(system)]["title"]

    def texts(self, frame: pd.DataFrame, name: str) -> list[str]:
        return (percents if self.metric.is_chance else means)(frame, name)

    def finding(
        self,
        headline: str,
        frame: pd.DataFrame,
        shown: pd.DataFrame,
        notes: Iterable[str],
        arguments: Values,
        details: Mapping[str, pd.DataFrame] = {},
        *,
        interval: str = SHARED_DICE,
        each: str = "trials a cell",
        ours: Iterable[str] = (),
        **told: Any,
    ) -> Finding:
        """`arguments` are the analysis's own, `ours` more house rules, and `told` for charts."""
        question, metric, made, grid = self.question, self.metric, self.made, self.grid
        distinct = list({id(one): one for one in self.evaluations}.values())
        systems = pd.DataFrame({"system": [one.plan.system for one in distinct]})
        ran, rolled = Grid(cells_frame(systems, distinct), made), any(e.trials for e in distinct)
        noise = "dice noise and the drawing of characters"
        made["interval"] = (
            f"{interval}; {noise if has_population(question.axes) else 'dice noise only'}"
        )
        made["exact"] = not rolled and question.run.exact is not False
        made["trials"] = 0 if made["exact"] else question.run.trials
        made["measures"] = measures_of(one.plan.job for one in distinct if one.plan.job)
        self.evaluator.record(made)
        how = {"study": question.study.name, "trials": question.run.trials}
        made["question"] |= {**how, "exact": question.run.exact, **arguments}
        made["setting"], made["method"] = grid.setting(), ran.method(each)
        made["house_rules"], made["caveats"] = [*ran.house_rules(), *ours], ran.caveats()
        made["told"] = {
            "headline": headline,
            "setting": made["setting"],
            "varied": grid.varied,
            "times": metric.times,
            "unit": f"{metric.name}, % of {self.trial}s" if metric.is_chance else metric.words,
            "column": metric.column,
        }
        stalled = {system: own for system, own in self.unfinished.items() if max(own) > FEW}
        means = {system: round(float(np.mean(own)), 6) for system, own in stalled.items()}
        made["told"]["unfinished"] = {system: mean for system, mean in means.items() if mean > FEW}
        made["told"].update(told)  # type: ignore[typeddict-item]
        said = [caution(question, self.game(system), max(own)) for system, own in stalled.items()]
        said += [*notes, metric.caution, *made["caveats"]]
        if details:
            first = how_to_show(next(iter(details)))
            said.append(f"Further tables: {', '.join(details)}. To see one, {first}.")
        if "not_covered" not in frame:
            said += self._left_out()
        said += [made["method"], *leaning_on(made["house_rules"], made), *made["notes"]]
        title, shown = f"{headline}. {made['setting']}", shown.reset_index(drop=True)
        return Finding(title, frame, shown, list(filter(None, said)), made, dict(details))

    def _left_out(self) -> Iterator[str]:
        causes: dict[str, list[str]] = {}
        rows = self.keys[["weapon", "armour"]].to_numpy()
        for (weapon, armour), (plan, *_) in zip(rows, self.evaluations, strict=False):
            if why := plan.not_covered:
                cause = why if why.endswith((weapon, armour)) else f"{weapon} ({why})"
                causes.setdefault(self.game(plan.system), []).append(cause)
        return (
            f"Left out of {name} as not covered: {listed(each)}." for name, each in causes.items()
        )


def signed(metric: Metric, change: float, low: float, high: float) -> str:
    """A difference, in percentage points if it is of chances."""
    if isnan(change):
        return ""
    if low == high:
        return f"{metric.times * change:+.3g}" if change else "0"
    margin = metric.times * max(high - change, change - low)
    return ("+" if change > 0 else "") + plus_minus(metric.times * change, margin)


def all_signed(metric: Metric, frame: pd.DataFrame, name: str) -> list[str]:
    rows = frame[[name, f"{name}_lo", f"{name}_hi"]].to_numpy(float)
    return [signed(metric, *row) for row in rows]
