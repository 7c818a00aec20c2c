"""What every analysis does: read its question, run cases, and record what a finding rests on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from shootout.balance.endings import FEW, caution, needs_endings, to_the_end, unfinished
from shootout.balance.figures import Figures, Positions
from shootout.balance.training import TRAININGS, PairedEvaluator
from shootout.catalogue import Catalogue
from shootout.errors import InputError, unknown
from shootout.notes import Level, NoteKind, as_note
from shootout.options import OPTIONS, SCENE
from shootout.results.finding import Finding, match_up_in_words
from shootout.results.grid import Grid, leaning_on
from shootout.results.metric import BEATS, Metric
from shootout.results.tables import key_text
from shootout.results.words.naming import Naming
from shootout.spelling import how_to_show
from shootout.studies.case import Case, has_population
from shootout.studies.evaluate import Evaluation
from shootout.studies.frames import cells_frame, keys_frame
from shootout.studies.no_effect import no_effect_notes
from shootout.studies.parameter import MIRRORS
from shootout.studies.provenance import measures_of, provenance
from shootout.studies.question import Question, ask
from shootout.studies.registry import StudySpec, Values
from shootout.studies.rulesets import systems_for
from shootout.studies.sources import catalogue_for

F = TypeVar("F", bound=Finding)

OF_THE_ROLL = {name for name, option in OPTIONS.items() if option.of_the_roll}
OF_THE_SCENE = {"shooter", *SCENE} - {"location"}  # diff and solve take any as asking for the roll
MAX_CASES = 1_500_000

NOT_COVERED = NoteKind(
    "left_out_not_covered", Level.WARNING, "Left out of {game} as not covered: {causes}."
)
FOR_WANT_OF = NoteKind("for_want_of", Level.WARNING, "Left out for want of a {column}: {names}.")
FURTHER_TABLES = NoteKind(
    "further_tables", Level.DETAIL, "Further tables: {names}. To see one, {how}."
)
CUT_SHORT = NoteKind("cut_short", Level.DETAIL, "The table of {table} has {kept:,} of {count:,}.")
KEPT_POLICY = NoteKind(
    "kept_policy",
    Level.DECISIVE,
    "In {games: and }, a trial has too many choices to learn play again for each case, so all "
    "share one way of playing. Each may do worse than it would with practice of its own.",
)
RETRAINED = NoteKind(
    "retrained",
    Level.METHOD,
    "Good play was learned {times} times over, and each time played its share of the trials. All "
    "of a game's cases began from one policy each time. The intervals cover the luck of training.",
)


def catalogue_of(options: Values) -> Catalogue:
    """Loaded once for all of an analysis's questions, so that its notes are told once."""
    return replace(catalogue_for(options, systems_for(options.get("system"), None)), notes=())


def loaded(options: Values) -> dict[str, Any]:
    """With that catalogue, in which the settings have been made."""
    return {**options, "catalogue": catalogue_of(options), "set": None}


def if_cut_short(table: str, kept: int, count: int) -> list[str]:
    return [CUT_SHORT(table=table, kept=kept, count=count)] if count > kept else []


def role_of(of: str) -> str:
    """The option that lists the entries of this type that are compared."""
    return "shooter" if of == "fighter" else of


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
    return {"given_hit": True} if study.is_one_attack and not rolls else {}


def ask_of_rivals(
    study: StudySpec, measure: object, options: Values, role: str, **defaults: Any
) -> tuple[Question, Metric]:
    """For weapons or armours that are set against each other. In a duel all face one opponent,
    since each would be even with itself."""
    if MIRRORS[role] in study.own:
        defaults[MIRRORS[role]] = study.defaults[role]
    defaults |= per_hit_default(study, measure, OF_THE_ROLL & options.keys())
    return ask_about(study, measure, options, trials=study.analysis_trials, **defaults)


class Analysis:
    """`cases` are the question's own, and `keys` tell them apart. Their evaluations come first.

    An analysis that is recorded as another question, `saved`, goes on without a row that is too big
    to solve.
    """

    def __init__(
        self, name: str, question: Question, metric: Metric, saved: Question | None = None
    ) -> None:
        self.question, self.metric, self.cases = question, metric, question.cases()
        self.keys = keys_frame(question, self.cases)
        self.provenance = provenance(name, saved or question, [])
        self.evaluator = PairedEvaluator(question.run, metric.measure, not saved)
        self.evaluations: list[Evaluation] = []
        self.unfinished: dict[str, list[float]] = {}  # by system: a share of each case's fights

    @property
    def grid(self) -> Any:
        keys = self.keys.assign(trials=0)
        return self.question.study.result(keys, pd.DataFrame(), self.provenance)

    @cached_property
    def naming(self) -> Naming:
        naming = Naming(self.grid)
        naming.systems = [*self.provenance["systems"]]  # since the grid has no figures yet
        return naming

    def run(self, variations: Iterable[Sequence[Case]] = (), size: int = 0) -> list[Positions]:
        """The question's cases and `size` more. Gives the positions of each variation's."""
        if size > MAX_CASES:
            raise InputError(
                f"With its variations, this is {size:,} cases, and the limit is {MAX_CASES:,}. "
                "Ask for fewer weapons, armours or systems, or run it as a sweep."
            )
        places: list[Positions] = []

        def every() -> Iterator[Case]:
            yield from self.cases
            count = len(self.cases)
            for cases in variations:
                places.append(np.arange(count, count := count + len(cases)))
                yield from cases

        self.rest_on(self.evaluate(every()))
        if not self.evaluator.jobs:
            reason = self.evaluations[0].plan.not_covered
            raise InputError(f"No system covers this: {reason}. Choose other entries or systems.")
        return places

    def evaluate(self, cases: Iterable[Case]) -> list[Evaluation]:
        found, known = self.evaluator(cases), self.evaluator.measures
        if known and self.metric.measure not in known:
            names = [*self.question.study.metrics(self.question.axes), *sorted(known - {BEATS})]
            raise unknown(f"{self.question.study.name} measure", self.metric.measure, names)
        return found

    def rest_on(self, evaluations: Sequence[Evaluation]) -> list[float]:
        """Takes these into the verdict. Gives each one's unfinished share, if that matters."""
        self.evaluations += evaluations
        if not needs_endings(self.question, self.metric):
            return [0.0] * len(evaluations)
        shares = [unfinished(self.question.study, each) for each in evaluations]
        for each, share in zip(evaluations, shares, strict=True):
            if each.counts is not None:
                self.unfinished.setdefault(each.plan.system, []).append(share)
        return shares

    def figures(self, metric: Metric | None = None) -> Figures:
        return Figures(self.evaluations, metric or self.metric, self.evaluator.lost())

    def note_what_has_no_effect(self) -> None:
        self.provenance["notes"] += no_effect_notes(self.question, self.provenance["settings"])

    def match_ups(self, but: str = "", otherwise: Sequence[str] = ()) -> Any:
        """Each of the question's cases as a frame holds it, by the keys that vary."""

        def text(key: str, value: Any) -> str:
            return key_text(value) if key in ("weapon", "armour") else f"{key} {key_text(value)}"

        keys = [key for key in self.grid.varied if key != but] or list(otherwise)
        rows = self.keys[keys].to_numpy(object)
        return np.array([", ".join(map(text, keys, row)) for row in rows], object)

    def in_words(self, match_up: str) -> str:
        return match_up_in_words(self.naming, match_up)

    def game(self, system: object) -> str:
        return self.provenance["systems"][str(system)]["title"]

    def finding(
        self,
        kind: type[F],
        frame: pd.DataFrame,
        notes: Iterable[str],
        arguments: Values,
        details: Mapping[str, pd.DataFrame] = {},
        *,
        interval: str = "95%, allowing for shared dice",
        each: str = "trials a cell",
        ours: Iterable[str] = (),
        unsaid: Iterable[str] = (),
        **told: Any,
    ) -> F:
        """`arguments` are the analysis's own, and a re-run is not to be given those that are
        `unsaid`. `ours` are more house rules, and `told` is for its words."""
        question, record = self.question, self.provenance
        how = {"study": question.study.name, "trials": question.run.trials}
        record["question"] |= {**how, "exact": question.run.exact, **arguments}
        for key in unsaid:
            record["question"].pop(key, None)
        self._record_method(interval, each, ours)
        stalled = {system: own for system, own in self.unfinished.items() if max(own) > FEW}
        means = {system: round(float(np.mean(own)), 6) for system, own in stalled.items()}
        record["told"] = {
            "varied": self.grid.varied,
            "times": self.metric.times,
            "column": self.metric.column,
            "unfinished": {system: mean for system, mean in means.items() if mean > FEW},
            **told,  # type: ignore[typeddict-item]
        }
        said: list[str] = [caution(question, self.game(s), max(own)) for s, own in stalled.items()]
        said += [*notes, self.metric.caution, *record["caveats"]]
        if kept := [system for system, is_so in self.evaluator.too_long.items() if is_so]:
            said.append(KEPT_POLICY(games=[*map(self.game, kept)]))
        if details:
            said.append(FURTHER_TABLES(names=[*details], how=how_to_show(next(iter(details)))))
        if "not_covered" not in frame:
            said += self._left_out()
        said += [record["method"], *[RETRAINED(times=TRAININGS)] * ("policies" in record)]
        said += [*leaning_on(record["house_rules"], record), *record["notes"]]
        return kind.of(frame, said, record, details)

    def _record_method(self, interval: str, each: str, ours: Iterable[str]) -> None:
        question, record = self.question, self.provenance
        distinct = list({id(one): one for one in self.evaluations}.values())
        systems = pd.DataFrame({"system": [one.plan.system for one in distinct]})
        ran = Grid(cells_frame(systems, distinct), record)
        self.evaluator.record(record)
        noises = ["the drawing of characters"] * has_population(question.axes)
        noises += ["the luck of training"] * ("policies" in record)
        record["interval"] = f"{interval}; {' and '.join(['dice noise', *noises])}"
        record["exact"] = not any(e.trials for e in distinct) and question.run.exact is not False
        record["trials"] = 0 if record["exact"] else question.run.trials
        record["measures"] = measures_of(one.plan.job for one in distinct if one.plan.job)
        record["method"], record["caveats"] = ran.method(each), ran.caveats()
        record["house_rules"] = [*ran.house_rules(), *ours]
        if played := ran.played():
            record["played"] = played

    def _left_out(self) -> Iterator[str]:
        causes: dict[str, list[str]] = {}
        for weapon, (plan, *_) in zip(self.keys["weapon"], self.evaluations, strict=False):
            if why := plan.not_covered:
                cause = why if "entry" in as_note(why).args else f"{weapon} ({why})"
                causes.setdefault(self.game(plan.system), []).append(cause)
        return (NOT_COVERED(game=name, causes=[*dict.fromkeys(e)]) for name, e in causes.items())
