"""Exact chances, for the attacks that have few enough paths."""

from collections.abc import Sequence

from shootout.engine import run
from shootout.engine.job import Job
from shootout.errors import InputError
from shootout.spelling import spelt
from shootout.studies.progress import progress
from shootout.studies.question import Question

UNSOLVED = "too many paths to solve exactly, so simulate it"
MOST_PROJECTILES = 12  # with more, it can take a minute to find that there are too many paths


def solved(jobs: Sequence[Job], question: Question) -> dict[Job, run.Counts]:
    """Those that can be solved. If the question insists on exactness, there must be one."""
    # Several projectiles nearly always have too many paths, and finding that out is slow.
    most = MOST_PROJECTILES if question.exact else 1
    tried = [job for job in jobs if _projectiles(job) <= most]
    with progress(len(tried), "cells", question.progress) as advance:
        found = run.solve(tried, question.threads, advance)
    if question.exact and jobs and not any(found):
        raise too_many_paths(jobs[0])
    return {job: counts for job, counts in zip(tried, found, strict=True) if counts}


def too_many_paths(job: Job) -> InputError:
    return InputError(
        f"An attack in {job.system.name} has too many paths to solve exactly, as bursts and "
        f"shot often do. Drop {spelt('exact', True)} to simulate it."
    )


def refuse_exact(study: str, question: Question) -> None:
    if question.exact and study != "compare":
        raise InputError(
            f"Only single attacks are solved exactly: the {study} has too many states. "
            f"Drop {spelt('exact', True)} to simulate it."
        )


def _projectiles(job: Job) -> int:
    terms = job.terms[0]
    return terms.pattern * terms.rounds * terms.volleys
