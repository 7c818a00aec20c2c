"""A toy study: does one attack hurt, and yet leave the target up?"""

from shootout.charts.axis import Axis
from shootout.charts.lanes import Lanes
from shootout.charts.page import chart
from shootout.charts.rows import by_game
from shootout.options import option
from shootout.results.metric import Metric, by_name
from shootout.results.result import Result
from shootout.results.words.comparing import stating
from shootout.studies import compare
from shootout.studies.answer import run_study
from shootout.studies.registry import StudySpec
from shootout.studies.signatures import command


@chart
def dots(page):
    page.open("Per cent of attacks.")
    lanes = Lanes(page, by_game(page, page.result.frame, "p_graze"), Axis(0, 1))
    lanes.whiskers(lanes.rows["y"], lanes.rows["p_graze_lo"], lanes.rows["p_graze_hi"])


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
