"""Runs a list of cells, each distinct job once, and gathers their counts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.catalogue import checked
from shootout.catalogue.names import as_key
from shootout.catalogue.scenario import Scenario, Scene
from shootout.engine import run
from shootout.engine.job import Job
from shootout.engine.translating import Translator
from shootout.engine.trying import refuse_per_hit
from shootout.errors import InputError, NotCovered
from shootout.results.intervals import POPULATION_METHOD, cut_off
from shootout.results.result import Result
from shootout.spelling import spelt
from shootout.studies.choosing import outfit_name
from shootout.studies.kinds import Kind, Planned, caveat_column
from shootout.studies.options import settings, stated
from shootout.studies.populations import DRAWS, STRIDE, Draw, Population, drawing, pooled, shares
from shootout.studies.progress import progress
from shootout.studies.provenance import entries_in, named, provenance
from shootout.studies.question import Question, ask
from shootout.studies.rulesets import systems_for
from shootout.studies.sides import Side
from shootout.studies.solving import UNSOLVED, lost, refuse_exact, solved
from shootout.studies.unfelt import Inquiry, Plan, Point, usual_values
from shootout.systems import registry
from shootout.systems.system import Measure

DRAWS_AT_ONCE = 250  # a large duel's jobs take room


class Cell(NamedTuple):
    keys: dict[str, Any]
    job: Job | None
    columns: dict[str, Any]

    def uncovered(self, why: str) -> "Cell":
        return Cell(self.keys, None, {**self.columns, "house_rules": None, "not_covered": why})


class Asked(NamedTuple):
    """A cell before it is planned."""

    translator: Translator
    scenario: Scenario
    own: Mapping[str, Any]
    keys: dict[str, Any]

    @property
    def has_population(self) -> bool:
        people = self.scenario.shooter, self.scenario.target, *entries_in(self.own.values())
        return any(isinstance(each, Population) for each in people)


def study(kind: Kind, options: Mapping[str, Any], characters: int | None = None) -> Result:
    """A study that gives no number of `characters` takes no populations."""
    question, axes = read(kind, options, warn=False)  # the result's notes will say it
    refuse_exact(kind.name, question)
    draws = 0 if characters is None else int(checked(DRAWS, characters, "characters"))
    people = [*question.shooters, *question.targets, *entries_in(axes.values())]
    if draws and any(isinstance(each, Population) for each in people):
        result = _of_populations(kind, question, axes, draws)
    else:
        result, draws = _of_entries(kind, question, axes), 0
    made = result.provenance
    made["notes"] += filter(None, _unfelt(kind, question, axes, options, made["settings"], draws))
    return result


def _of_entries(kind: Kind, question: Question, axes: Mapping[str, list[Any]]) -> Result:
    cells = list(grid(kind, question, axes))
    jobs, which = distinct_jobs(cells)
    exact = solved(jobs, question) if question.exact else {}
    if question.exact:
        cells = [c if not c.job or c.job in exact else c.uncovered(UNSOLVED) for c in cells]
        jobs, which = distinct_jobs(cells)
        counts = [exact[job] for job in jobs]
    else:
        with progress(len(jobs) * question.trials, "trials", question.progress) as advance:
            counts = run.simulate(
                jobs, question.trials, question.seed, question.threads, 0, advance
            )
    trials = np.where(which < 0, 0, 0 if question.exact else question.trials)
    made = provenance(kind.name, question, jobs, axes) | cut_off(lost(exact))
    return Result.of(cells_frame(cells, trials), counts_frame(jobs, counts, which), made)


def _unfelt(
    kind: Kind,
    question: Question,
    axes: Mapping[str, list[Any]],
    options: Mapping[str, Any],
    changes: Sequence[Sequence[str]],
    draws: int,
) -> Iterator[str]:
    """For each thing that was asked for, a note if it changed nothing, or else an empty one."""
    entries = question.weapons, question.armours, question.targets, question.shooters
    roles: dict[str, Any] = dict(zip(Scenario._fields, entries, strict=False))
    every = {**roles, **question.scene_axes, **axes}

    def planner(inquiry: Inquiry) -> Plan:
        translators = {each.system.name: each for each in inquiry.translators()}

        def plan(point: Point) -> Planned:
            translator = translators[point["system"]]
            scene = Scene(**{name: point[name] for name in question.scene_axes})
            scenario = Scenario._make([*(point[role] for role in roles), scene])
            own: Mapping[str, Any] = {name: point[name] for name in axes}
            if draws:
                draw = drawing(translator.system, question.seed, point["draw"])
                scenario, own = kind.cast(draw, scenario, own)
            return planned(kind, translator, scenario, own)

        return plan

    systems, catalogue = {system.name: system for system in question.systems}, question.catalogue
    space = {"system": list(systems), **every, "draw": range(draws or 1)}
    inquiry = Inquiry(
        [space], question.systems, question.stats, catalogue.weapon, planner, plain_key
    )
    usual, given = usual_values(kind, catalogue), stated(options)
    yield from (inquiry.of_axis(name, every[name], usual[name]) for name in every if name in given)
    yield from (inquiry.of_setting(catalogue, *change) for change in changes)
    if rules := settings(given.get("rule"), "rule", "SYSTEM.SWITCH"):
        unruled = {system.name: system.rules for system in systems_for(given.get("system"), None)}
        for name, _, switch in (path.partition(".") for path in rules):
            system = systems.get(as_key(name)) or systems[registry.find(name).name]
            yield inquiry.of_rule(system, switch, getattr(unruled[system.name], switch))
    yield inquiry.of_stats()


def read(
    kind: Kind, options: Mapping[str, Any], warn: bool = True
) -> tuple[Question, dict[str, list[Any]]]:
    """The shared options, and the values of each of the study's own."""
    shared = {name: value for name, value in options.items() if name not in kind.options}
    question = ask(shared, kind.options, warn, **kind.defaults)
    axes = {}
    for name, option in kind.options.items():
        given = option.default if options.get(name) is None else options[name]
        axes[name] = [None] if given is None else option.read(given, name, question.catalogue)
    return question, axes | kind.implied(axes)


def grid(kind: Kind, question: Question, axes: Mapping[str, list[Any]]) -> Iterator[Cell]:
    return (cell_for(kind, *each) for each in asked(question, axes))


def asked(question: Question, axes: Mapping[str, list[Any]]) -> Iterator[Asked]:
    usual = Scene._field_defaults
    stated = [name for name, values in question.scene_axes.items() if values != [usual[name]]]
    scene_keys = list(dict.fromkeys(["range_m", "stance", *stated]))
    translators = question.translators()
    for scenario in question.scenarios(prod(map(len, axes.values()))):
        for values in product(*axes.values()):
            own = dict(zip(axes, values, strict=True))
            keys = keys_of(scenario, scene_keys) | own_keys(own)
            for translator in translators:
                yield Asked(translator, scenario, own, keys)


def cell_for(
    kind: Kind,
    translator: Translator,
    scenario: Scenario,
    own: Mapping[str, Any],
    keys: dict[str, Any],
    draw: Draw | None = None,
) -> Cell:
    """`draw` puts characters in the places of populations."""
    keys, extras = {"system": translator.system.name, **keys}, extras_of(scenario)
    try:
        if draw:
            scenario, own = kind.cast(draw, scenario, own)
        job, house_rules, columns = planned(kind, translator, scenario, own)
    except NotCovered as reason:
        return Cell(keys, None, {**extras, "house_rules": None, "not_covered": str(reason)})
    leans_on = "; ".join(dict.fromkeys(house_rules))
    return Cell(keys, job, {**columns, **extras, "house_rules": leans_on, "not_covered": None})


def planned(
    kind: Kind, translator: Translator, scenario: Scenario, own: Mapping[str, Any]
) -> Planned:
    """Raises NotCovered."""
    plan = kind.plan(translator, scenario, **own)
    refuse_per_hit(plan.job)
    return plan


def plain_key(value: Any) -> Any:
    return str(value) if isinstance(value, Side) else named(value)


def own_keys(own: Mapping[str, Any]) -> dict[str, Any]:
    """Options that are unstated, or are lists of times, say nothing about which cell this is."""
    texts = {name: plain_key(value) for name, value in own.items()}
    return {name: text for name, text in texts.items() if not isinstance(text, list | None)}


def keys_of(scenario: Scenario, scene_keys: Iterable[str]) -> dict[str, Any]:
    return {
        "weapon": scenario.weapon.name,
        "armour": outfit_name(scenario.armour),
        "target": scenario.target.name,
        "shooter": scenario.shooter.name,
        **{name: getattr(scenario.scene, name) for name in scene_keys},
    }


def extras_of(scenario: Scenario) -> dict[str, Any]:
    """A user's own columns, under names that cannot clash with ours."""
    owners = {"weapon": scenario.weapon, "armour": scenario.armour[0], "target": scenario.target}
    return {f"{role}.{k}": v for role, entry in owners.items() for k, v in entry.extra.items()}


def distinct_jobs(cells: Sequence[Cell]) -> tuple[list[Job], Any]:
    """The jobs, and each cell's place among them: -1 where it is not covered."""
    jobs: dict[Job, int] = {}
    which = [jobs.setdefault(cell.job, len(jobs)) if cell.job else -1 for cell in cells]
    return list(jobs), np.array(which, np.int64)


def cells_frame(cells: Sequence[Cell], trials: Any) -> pd.DataFrame:
    keys = pd.DataFrame([cell.keys for cell in cells]).assign(trials=trials)
    columns = pd.DataFrame([cell.columns for cell in cells])
    last = ["house_rules", "not_covered"]
    columns[last] = columns[last].astype("string")
    return pd.concat([keys, columns.drop(columns=last), columns[last]], axis=1)


def counts_frame(jobs: Sequence[Job], counts: Sequence[run.Counts], which: Any) -> pd.DataFrame:
    """Each cell's bins as rows. `which` gives the cell's job, or -1."""
    # Jobs with the same measures share a key from bins to measures and values.
    keys: dict[tuple[Measure, ...], int] = {}
    key_of = [keys.setdefault(job.measures, len(keys)) for job in jobs]
    every = [measure for measures in keys for measure in measures]
    starts = np.cumsum([0, *(measure.top + 1 for measure in every)])
    key_starts = starts[np.cumsum([0, *map(len, keys)])]
    codes, names = pd.factorize(np.array([measure.name for measure in every], object))

    none = run.Counts(np.zeros(0, np.intp), np.zeros(0, np.int64))
    lengths = np.array([len(each.bins) for each in (none, *counts)])
    bins, numbers = (np.concatenate(parts) for parts in zip(none, *counts, strict=True))
    bins += np.repeat(key_starts[[0, *key_of]], lengths)
    measure = np.searchsorted(starts, bins, "right") - 1

    firsts, taken = (np.cumsum(lengths) - lengths)[which + 1], lengths[which + 1]
    rows = np.repeat(firsts - (np.cumsum(taken) - taken), taken) + np.arange(taken.sum())
    return pd.DataFrame(
        {
            "cell": np.repeat(np.arange(len(which), dtype=np.int32), taken),
            "measure": pd.Categorical.from_codes(codes[measure][rows], pd.Index(list(names))),
            "value": (bins - starts[measure]).astype(np.int32)[rows],
            "count": numbers[rows],
        }
    )


def _of_populations(
    kind: Kind, question: Question, axes: Mapping[str, list[Any]], draws: int
) -> Result:
    if question.exact:
        raise InputError(
            f"A population is sampled, so it has no exact answer. Drop {spelt('exact', True)}."
        )
    every = list(asked(question, axes))
    with progress(len(every) * question.trials, "trials", question.progress) as advance:
        ran = [_drawn(kind, question, each, draws, advance) for each in every]
    cells = [cell for cell, _ in ran]
    jobs, counts = [cell.job for cell in cells if cell.job], [each for _, each in ran if each]
    covered = np.array([cell.job is not None for cell in cells])
    which = np.where(covered, np.cumsum(covered) - 1, -1)
    made = provenance(kind.name, question, jobs, {**axes, "characters": [draws]})
    made["interval"] = POPULATION_METHOD
    frame = cells_frame(cells, covered * question.trials)
    return Result.of(frame, counts_frame(jobs, counts, which), made)


def _drawn(
    kind: Kind, question: Question, what: Asked, draws: int, advance: Callable[[int], object]
) -> tuple[Cell, run.Counts | None]:
    """One cell's counts, over all its draws. With no population it has one, like any cell."""
    trials = shares(question.trials, draws if what.has_population else 1)
    counts: list[run.Counts] = []
    caveats: list[str] = []
    for first in range(0, len(trials), DRAWS_AT_ONCE):
        spans = []
        for draw, share in enumerate(trials[first : first + DRAWS_AT_ONCE], first):
            cell = cell_for(kind, *what, drawing(what.translator.system, question.seed, draw))
            if cell.job is None:
                advance(sum(trials[first:]))
                return cell, None
            spans.append(run.Span(cell.job, draw * STRIDE, share))
            caveats += filter(None, cell.columns["caveats"].split("; "))
        counts += run.simulate_spans(spans, question.seed, question.threads, advance)
    whole, worth = counts[0], question.trials
    if what.has_population:
        whole, worth = pooled(counts, trials, spans[0].job.measures)
        leans_on = filter(None, (cell.columns["house_rules"], "the players' choices"))
        cell.columns["house_rules"] = "; ".join(leans_on)
    cell.columns.update(caveat_column(caveats))
    cell.columns.update(characters=len(trials) * what.has_population, effective_trials=worth)
    return cell, whole
