import pytest

from shootout.runtime.job import Job
from shootout.engine.kernels.worker import Worker
from shootout.studies.question import ask


@pytest.fixture(scope="session")
def worker() -> Worker:
    return Worker()


@pytest.fixture(scope="session")
def job_for():
    """The job of one cell, from the options of `compare`."""

    def job_for(system, **options) -> Job:
        question = ask({"system": system, **options}, weapon=".44 Magnum", armour="kevlar vest")
        (case,) = question.cases()
        return case.plan().job

    return job_for
