import pytest

from shootout.runtime.job import Job
from shootout.studies.question import ask


@pytest.fixture(scope="session")
def job_for():
    """The job of one cell, from a study's options. It is None if the game does not cover it."""

    def job_for(system, study="compare", **options) -> Job:
        question = ask({"system": system, "play": "plain", **options}, study, **usual(system))
        return question.cases()[0].plan().job

    def usual(system):
        is_shipped = isinstance(system, str)
        return {"weapon": ".44 Magnum", "armour": "kevlar vest"} if is_shipped else {}

    return job_for
