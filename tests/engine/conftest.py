import pytest

from shootout.engine.job import Job
from shootout.engine.kernels.worker import Worker
from shootout.studies.compare import plan_attack
from shootout.studies.question import ask


@pytest.fixture(scope="session")
def worker() -> Worker:
    return Worker()


@pytest.fixture(scope="session")
def job_for():
    """The job of one cell, from the options of `compare`."""

    def job_for(system, **options) -> Job:
        question = ask({"system": system, **options}, weapon=".44 Magnum", armour="kevlar vest")
        (translator,), (scenario,) = question.translators(), question.scenarios()
        return plan_attack(translator, scenario).job

    return job_for
