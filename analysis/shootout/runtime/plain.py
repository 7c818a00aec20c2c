"""Plays one trial in plain Python. It takes the same dice as its compiled rules do."""

from shootout.compiler.primitives import stream
from shootout.dice.rolls import rolling
from shootout.runtime.job import Job
from shootout.runtime.trial import Trial, play


def play_plainly(job: Job, seed: int, number: int, trial: Trial | None = None) -> list[int]:
    """Its row of measures. `trial` may be of a subclass of the job's, which watches it."""
    with rolling(trial := trial or job.trial()):
        play(trial, job.plan, stream(seed, number))
    return [int(value) for value in trial.row[: job.columns]]
