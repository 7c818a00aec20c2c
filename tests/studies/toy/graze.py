"""A toy study: does one attack hurt, and yet leave the target up?"""

from shootout.options import option
from shootout.results.metric import Metric, by_name
from shootout.results.result import Result
from shootout.results.words.comparing import stating
from shootout.studies import compare
from shootout.studies.answer import run_study
from shootout.studies.registry import StudySpec
from shootout.studies.signatures import command


def dots(result, *, title=None):
    from matplotlib.figure import Figure

    figure = Figure()
    figure.subplots().plot(result.frame["p_graze"], "o")
    return figure


class Grazes(Result):
    study = "graze"
    charts = (dots,)

    @staticmethod
    def metrics(options):
        return by_name(Metric("graze", "outcome", "=", 2))

    def found(self, words, quantity):
        yield stating(words, self.covered, quantity, "the target", "shrugs off", "of attacks")


def plan(translator, scenario, paces, **own):
    scene = scenario.scene._replace(range_m=scenario.scene.range_m + paces)
    return compare.plan(translator, scenario._replace(scene=scene), **own)


PACES = option("paces", 0, "Step back by so many metres first.", 0, 100)
STUDY = StudySpec(Grazes, plan, "graze", compare.COLUMNS, takes=(PACES, "play", "pin", "ban"))


@command(Grazes, shared=STUDY.offered, explorer="A graze")
def graze(**options):
    """How often an attack only grazes."""
    return run_study("graze", options)
