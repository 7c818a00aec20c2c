"""A toy study, to be put beside the others: does one attack hurt, and yet leave the target up?"""

from shootout.results.metric import Metric, by_name
from shootout.results.result import Result
from shootout.studies.registry import StudySpec
from shootout.studies.specs import compare


class Grazes(Result):
    study = "graze"

    @staticmethod
    def metrics(options):
        return by_name(Metric("graze", "outcome", "=", 2))


STUDY = StudySpec(Grazes, compare.plan, "graze", compare.COLUMNS)
