"""What one change does: before and after, on the same dice."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.diff_sides import split
from shootout.balance.endings import PatientEvaluator, needs_endings
from shootout.balance.figures import Figures
from shootout.balance.findings import Analysis, all_signed
from shootout.balance.paired import Difference, Tally, play_draws, play_off
from shootout.results.finding import Finding
from shootout.results.tables import key_text
from shootout.studies.case import Case, has_population
from shootout.studies.evaluate import Evaluation
from shootout.studies.exact import too_many_states
from shootout.studies.frames import cells_frame
from shootout.studies.progress import progress
from shootout.studies.registry import PlannedCase, study_named
from shootout.studies.signatures import takes_options

FEW_CHARACTERS = 30  # in a sample that only shows how long fights take

Row = tuple[PlannedCase, PlannedCase, Difference]  # before, after, and the one less the other


@takes_options
def diff(
    *,
    study: str = "compare",
    measure: str | None = None,
    change: str | None = None,
    precision: float | None = None,
    **options: Any,
) -> Finding:
    """After minus before, for each match-up and system.

    The change is `set`, else `rule`, else the first option with two values. Each row runs until
    its sign is known, or its interval is within `precision`, and for at most `trials`.

    Example:
        >>> diff(weapon=["9mm Parabellum", ".45 ACP"], exact=True).frame
        >>> diff(study="aftermath", care=["none", "medic"], measure="survives").frame
    """
    sides = split(study_named(study), measure, change, options)
    analysis = Analysis("diff", sides.after, sides.metric, sides.saved)
    if sides.change != "system":
        analysis.keys = analysis.keys.drop(columns=sides.change, errors="ignore")
    analysis.keys = analysis.keys.rename(columns={"after": "aftermath_of"})  # a figure's name here
    analysis.made["notes"] += sides.notes
    befores, how, metric = sides.before.cases(), sides.after.run, sides.metric
    rows = list(_solved(analysis, befores)) if how.exact else _played(analysis, befores, precision)
    analysis.check_measure()

    joined, found = [], [difference for *_, difference in rows]
    for before, after, difference in rows:
        why = before.not_covered or after.not_covered
        plans = [plan.uncovered(why) if why else plan for plan in (before, after)]
        analysis.evaluations += [Evaluation(plan, None, difference.trials) for plan in plans]
        house_rules = tuple(dict.fromkeys(before.house_rules + after.house_rules))
        joined.append(Evaluation(plans[1]._replace(house_rules=house_rules)))
    about = cells_frame(analysis.keys, joined)[["house_rules", "not_covered"]]
    figures = pd.DataFrame(found).assign(verdict=[each.verdict for each in found])
    frame = pd.concat([analysis.keys, figures, about], axis=1)

    shown = frame[[*analysis.grid.varied, "system"]].astype(object).map(key_text)
    for side in ("before", "after"):
        shown[side] = [
            "" if pd.isna(each) else f"{metric.times * each:.3g}" for each in frame[side]
        ]
    shown["difference"] = all_signed(metric, frame, "difference")
    if not how.exact:
        shown["trials"] = [f"{each.trials:,}" if each.trials else "" for each in found]
    shown["verdict"] = frame["verdict"] + (": " + frame["not_covered"]).fillna("")
    quiet = (frame["verdict"] == "undecided") & (frame["differed"] == 0)
    shown.loc[quiet, "verdict"] = "undecided: no trial differed"
    arguments = {"measure": metric.name, "change": sides.change, "precision": precision}
    per_cent = ", in per cent" if metric.is_chance else ""
    return analysis.finding(
        f"{sides.words}: {metric.words} per {analysis.trial}{per_cent}",
        frame,
        shown,
        _cautions(frame, precision),
        {**arguments, **sides.again},
        interval="95% for each row, valid whenever the run stops",
        each="paired trials a row",
        unit=f"{metric.points} of {analysis.trial}s" if metric.is_chance else metric.points,
    )


def _solved(analysis: Analysis, befores: Sequence[Case]) -> Iterator[Row]:
    evaluator, count = analysis.evaluator, len(befores)
    found = evaluator([*befores, *analysis.cases])
    analysis.rest_on(found)
    figures = Figures(found, analysis.metric, evaluator.lost())
    if evaluator.jobs and not figures.covered.any():
        raise too_many_states(evaluator.jobs[0])
    changes, *_ = figures.minus(np.arange(count, 2 * count), np.arange(count))
    for i, change in enumerate(changes):
        means = figures.value[i], figures.value[count + i]
        difference = (
            Difference() if np.isnan(change) else Difference(*means, change, change, change)
        )
        yield found[i].plan, found[count + i].plan, difference


def _pairs(analysis: Analysis, befores: Sequence[Case]) -> Iterator[Sequence[Case]]:
    """Each before and after, with as long as its fights need."""
    how = analysis.question.run._replace(progress=False, characters=FEW_CHARACTERS)
    sampler = PatientEvaluator(how)
    for pair in zip(befores, analysis.cases, strict=True):
        if needs_endings(analysis.question, analysis.metric):
            cases, samples = sampler.fitted(pair)
            analysis.rest_on(samples)
            yield cases
        else:
            yield pair


def _played(analysis: Analysis, befores: Sequence[Case], precision: float | None) -> list[Row]:
    evaluator, metric, how = analysis.evaluator, analysis.metric, analysis.question.run
    pairs = list(_pairs(analysis, befores))
    rows: dict[int, Row] = {}
    tallies: dict[Hashable, Tally] = {}
    waiting = []
    with progress(2 * len(pairs) * how.trials, "trials", how.progress) as advance:
        for row, cases in enumerate(pairs):
            if any(has_population(case.values) for case in cases):
                draws = list(zip(*map(evaluator.draws, cases), strict=True))
                (before, _), (after, _) = next(
                    (two for two in draws if not all(plan.job for plan, _ in two)), draws[0]
                )
                if before.job and after.job:
                    work = [(Tally(a, b, metric), stretch) for (a, stretch), (b, _) in draws]
                    before, after = (evaluator.over([d[side][0] for d in draws]) for side in (0, 1))
                    rows[row] = before, after, play_draws(work, how, advance)
                    continue
            else:
                before, after = map(evaluator.plan, cases)
            if before.job and after.job:
                key = tuple(
                    (p.job.likeness, p.columns.get("beat_s")) for p in (before, after) if p.job
                )
                if key not in tallies:
                    tallies[key] = Tally(before, after, metric)
                waiting.append((row, before, after, tallies[key]))
            rows[row] = before, after, Difference()
        advance(
            2 * how.trials * (sum(not each.trials for *_, each in rows.values()) - len(tallies))
        )
        play_off(list(tallies.values()), how, precision, advance)
    rows |= {row: (before, after, tally.difference()) for row, before, after, tally in waiting}
    return list(rows.values())


def _cautions(frame: pd.DataFrame, precision: float | None) -> Iterator[str]:
    margins = (frame["difference_hi"] - frame["difference_lo"]) / 2
    if precision and (missed := (margins > precision).sum()):
        yield f"{missed} of {len(frame)} rows ran out of trials short of the precision."
    if {*frame["verdict"]} - {"not covered"} == {"same"}:
        yield "The change makes no difference to any row: it is unused or cancels out."
    if (frame["verdict"] == "undecided").any():
        yield "Undecided: the interval still held 0. More trials may settle it."
