"""Weighs each option: how often good play takes it, and what a side loses if it is banned."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.analysis import Analysis
from shootout.balance.figures import SCORE, Figures, columns
from shootout.balance.tactics.advice import Advice, advice_on
from shootout.balance.tactics.finding import (
    BELOW_NOUGHT,
    NO_CHOICES,
    SMALL,
    TERMS,
    Tactics,
)
from shootout.balance.tactics.shares import share_of
from shootout.balance.tactics.watching import Replays, Sighting, replay
from shootout.balance.training import FEW_CHOICES
from shootout.combat.manners import option_of
from shootout.combat.plan import Role
from shootout.errors import InputError
from shootout.results.intervals import interval
from shootout.runtime.job import Job
from shootout.studies.case import Case, has_population
from shootout.studies.coaching import MAX_DRAWS
from shootout.studies.evaluate import Evaluation
from shootout.studies.exact import too_many_states
from shootout.studies.play import SIDES, choices_in
from shootout.studies.progress import progress
from shootout.studies.question import ask
from shootout.studies.registry import study_named
from shootout.studies.signatures import command

TRIALS = {"duel": 40_000, "encounter": 10_000}  # a night has many more options to ban
RARE = 0.1  # of the trials. Play hardly changes for the loss of an option that is taken in fewer
DOMINANT = 0.9  # of the times that it is offered
RIVALS = "good", "plain", "random"
OFFERED = dict.fromkeys([*study_named("duel").offered, *study_named("encounter").offered])


class Viewpoint(NamedTuple):
    """One side of one case; or both, if they mirror each other."""

    case: int
    sides: tuple[int, ...]
    replays: Replays
    choices: dict[str, list[Sighting]]
    options: dict[str, list[str]]  # by choice


@command(Tactics, shared=OFFERED, arguments=("night",), explorer="Tactics: what good players do")
def tactics(
    night: str | Path | dict[str, Any] | list[Any] | None = None, **options: Any
) -> Tactics:
    """Which options good players use, and what each is worth.

    It takes the options of `duel`, or those of `encounter` if it is given a `night`. For each
    side and option, `share` is how often good play takes it, and `ban_cost` is the chance to win,
    with a draw as half, that the side loses without it once both sides have adapted.
    `details["advice"]` has rules of thumb, and `details["skill"]` sets good play against worse.

    Example:
        >>> tactics(weapon="9mm", range_m=[5, 50], system="dkon", trials=2000).details["advice"]
    """
    study = "duel" if night is None else "encounter"
    given = options if night is None else {**options, "night": night}
    question = ask(given, study, trials=TRIALS[study])
    analysis = Analysis("tactics", question, SCORE, question)
    analysis.evaluator.trusts_priors, analysis.evaluator.max_choices = False, FEW_CHOICES
    analysis.run()
    if not any(each.counts for each in analysis.evaluations):
        raise too_many_states(analysis.evaluator.jobs[0])
    views: list[Viewpoint] = []
    with progress(len(analysis.cases), "cases replayed", question.run.progress) as advance:
        for case in range(len(analysis.cases)):
            views += _viewpoints(analysis, case)
            advance(1)
    if not views:
        raise InputError(
            "Nobody who plays well has a choice to make in this match-up, so it has no tactics. "
            "Leave play good and its options unpinned, or offer a choice in your rules with may "
            "or choose."
        )
    frame = _weighed(analysis, views)
    details = {"advice": _advice(analysis, views), "skill": _skill(analysis, views)}
    return analysis.finding(
        Tactics,
        frame,
        _notes(analysis, frame),
        {},
        details,
        each="trials for each ban",
        unsaid=["study"],  # the night, or its lack, says which
        replayed=min(view.replays.trials for view in views),
    )


def _viewpoints(analysis: Analysis, number: int) -> Iterator[Viewpoint]:
    case, (plan, counts, *_) = analysis.cases[number], analysis.evaluations[number]
    if not (plan.job and counts and any(plan.job.good_sides)):
        return
    how = analysis.question.run
    replays = replay(*_players(analysis, case, plan.job), how.trials, how.seed)
    is_mirrored = _is_mirrored(plan.job) and not has_population(case.values)
    for sides in [(0, 1)] if is_mirrored else [(0,), (1,)]:
        choices: dict[str, list[Sighting]] = {}
        for each in replays.sightings:
            if each.side in sides and plan.job.good_sides[each.side]:
                choices.setdefault(each.choice, []).append(each)
        options = {name: _options(analysis, case, sides[0], own) for name, own in choices.items()}
        if options := {name: own for name, own in options.items() if own[1:]}:
            yield Viewpoint(number, sides, replays, choices, options)


def _players(analysis: Analysis, case: Case, job: Job) -> tuple[list[Job], int]:
    """The case's jobs with the policies that played them, and how many policies there are."""
    evaluator = analysis.evaluator
    if not has_population(case.values):
        (policies,) = evaluator.policies([job._replace(policy=None)])
        return [job._replace(policy=each) for each in policies], len(policies)
    policies = evaluator.policies_of_draws(lambda draw: evaluator.plan(case, draw).job)
    draws = (evaluator.plan(case, n % evaluator.how.characters).job for n in range(MAX_DRAWS))
    jobs = enumerate(filter(None, draws))
    return [each._replace(policy=policies[n % len(policies)]) for n, each in jobs], len(policies)


def _roles(job: Job, side: int) -> list[Role]:
    sides = ((fight.roles[: fight.party], fight.roles[fight.party :]) for fight in job.plan.fights)
    return [role for both in sides for role in both[side]]


def _is_mirrored(job: Job) -> bool:
    def outline(side: int) -> object:
        roles = [role._replace(distance=0, kind=0) for role in _roles(job, side)]
        return roles, job.plan.players[side], {b[1:] for b in job.plan.bans if b.side == side}

    return not job.study.stages and outline(0) == outline(1)


def _limited(case: Case, limit: str, side: int, choice: str, option: str) -> Case:
    """With one more pin or ban."""
    limits = *(case.values[limit] or ()), f"{SIDES[side]}.{choice}={option}"
    return case._replace(values={**case.values, limit: limits})


def _options(analysis: Analysis, case: Case, side: int, sightings: Sequence[Sighting]) -> list[str]:
    """Those that were offered, and the ways of attacking that were too poor to be."""
    choice, system = sightings[0].choice, case.translator.system
    found = dict.fromkeys(option for each in sightings for option in each.offered)
    ways = (way for group in system.tactics for way in group if choice in way)
    for option in dict.fromkeys(option_of(choice, way[choice]) for way in ways):
        pinned = _limited(case, "pin", side, choice, option)
        if option not in found and (job := pinned.plan_one(analysis.question.run.seed).job):
            arms = (arm for role in _roles(job, side) for arm in role.arms)
            attacks = (attack for arm in arms for steps in arm.against for attack in steps)
            labels = {way.label for attack in attacks for way in attack.ways}
            if any(json.loads(label).get(choice) == option for label in labels):
                found[option] = None
    if all(option.isdecimal() for option in found):
        return sorted(found, key=int)
    usual = choices_in(system).get(choice, ()) if system.tactics else ()
    return [*dict.fromkeys([*(each for each in usual if each in found), *found])]


def _figures(analysis: Analysis, cases: Sequence[Case]) -> Figures:
    """Of the question's own cases, and then of these."""
    every: list[Evaluation] = [*analysis.evaluations, *analysis.evaluate(cases)]
    return Figures(every, analysis.metric, analysis.evaluator.lost())


def _weighed(analysis: Analysis, views: Sequence[Viewpoint]) -> pd.DataFrame:
    options = [(v, c, option) for v in views for c, own in v.options.items() for option in own]
    is_exact, bans = analysis.question.run.exact, dict[int, Case]()
    for place, (view, choice, option) in enumerate(options):
        case = analysis.cases[view.case]
        trials = len({each.trial for each in view.choices[choice] if each.taken == option})
        if trials or is_exact:
            bans[place] = _limited(case, "ban", view.sides[0], choice, option)
            if trials < RARE * view.replays.trials:
                analysis.evaluator.lend(case, bans[place])
    figures = _figures(analysis, [*bans.values()])
    positions = {place: position for position, place in enumerate(bans, len(analysis.cases))}
    rows = []
    for place, (view, choice, option) in enumerate(options):
        if place in positions:
            pair = [view.case], [positions[place]]
            these, those = reversed(pair) if view.sides[0] else pair
            cost = [each.item() for each in figures.minus(these, those)]
        else:  # a ban can change only the trials in which the option would be taken
            cost = [0.0, 0.0, interval([0], [view.replays.trials])[1].item()]
        sightings = view.choices[choice]
        offers = [each for each in sightings if option in each.offered]
        menu = analysis.cases[view.case].translator.system.tactics
        is_on_menu = any(choice in way for ways in menu for way in ways)  # and so always open
        uptake = share_of(option, sightings if is_on_menu else offers, view.replays)
        row = {"case": view.case, "choice": choice, "option": option}
        row |= columns("share", share_of(option, sightings, view.replays))
        row |= columns("ban_cost", cost) | {"verdict": _verdict(uptake, *cost)}
        rows += [{"side": side, **row, "mirrored": len(view.sides) > 1} for side in view.sides]
    return _keyed(analysis, rows)


def _verdict(uptake: Sequence[float], cost: float, least: float, most: float) -> str:
    """Each rests on the ends of intervals, so that more trials should not overturn it."""
    share, rarest, _ = uptake
    verdicts = {
        "dominates": rarest >= DOMINANT and least > 0,
        "useless": most < SMALL and share == 0,
        "optional": most < SMALL,
        "matters": least > 0,
        "unsure": True,
    }
    return next(verdict for verdict, holds in verdicts.items() if holds)


def _keyed(analysis: Analysis, rows: list[dict[str, Any]]) -> pd.DataFrame:
    """Rows with a `case` and a `side`, in that order, under their cases' keys."""
    own = pd.DataFrame(rows).sort_values(["case", "side"], kind="stable").reset_index(drop=True)
    keys = analysis.keys.iloc[own.pop("case")].reset_index(drop=True)
    return pd.concat([keys, own.assign(side=[SIDES[each] for each in own["side"]])], axis=1)


def _skill(analysis: Analysis, views: Sequence[Viewpoint]) -> pd.DataFrame:
    """What each side's good play scores against each kind of rival."""
    pairs = [(view, rival) for view in views for rival in RIVALS]
    cases = []
    for view, rival in pairs:
        case, other = analysis.cases[view.case], SIDES[1 - view.sides[0]]
        cases.append(case._replace(values={**case.values, f"{other}_play": rival}))
    figures, rows = _figures(analysis, cases), []
    for position, (view, rival) in enumerate(pairs, len(analysis.cases)):
        score, low, high = np.clip(figures.at(position), 0, 1).tolist()
        own = (1 - score, 1 - high, 1 - low) if view.sides[0] else (score, low, high)
        row = {"against": rival, **columns("p", own), "mirrored": len(view.sides) > 1}
        rows += [{"case": view.case, "side": side, **row} for side in view.sides]
    return _keyed(analysis, rows)


def _advice(analysis: Analysis, views: Sequence[Viewpoint]) -> pd.DataFrame:
    """Cases that differ only in range are pooled, so that a rule can turn on it."""
    keys = analysis.keys.drop(columns="range_m", errors="ignore")
    group = keys.groupby([*keys], sort=False, dropna=False).ngroup()
    pools: dict[tuple[int, tuple[int, ...]], list[Viewpoint]] = {}
    for view in views:
        pools.setdefault((group[view.case], view.sides), []).append(view)
    rows = []
    for (_, sides), pool in pools.items():
        for choice in dict.fromkeys(choice for view in pool for choice in view.options):
            sightings = [
                each._replace(trial=each.trial * len(pool) + place)
                for place, view in enumerate(pool)
                for each in view.choices.get(choice, ())
            ]
            for advice in advice_on(choice, sightings):
                row = {"case": pool[0].case, **advice._asdict(), "mirrored": len(sides) > 1}
                rows += [{"side": side, **row} for side in sides]
    if not rows:
        return pd.DataFrame(columns=[*keys, "side", *Advice._fields, "mirrored"])
    return _keyed(analysis, rows).drop(columns="range_m", errors="ignore")


def _notes(analysis: Analysis, frame: pd.DataFrame) -> Iterator[str]:
    played = {each.plan.system for each in analysis.evaluations if each.counts}
    if lacking := sorted(played - {*frame["system"]}):
        yield NO_CHOICES(games=[*map(analysis.game, lacking)])
    if (frame["ban_cost_hi"] < 0).any():
        yield BELOW_NOUGHT()
    yield TERMS(small=100 * SMALL, dominant=DOMINANT)
