"""A toy analysis: how far apart are the best case and the worst, in each game?"""

from shootout.balance.analysis import Analysis, ask_about
from shootout.balance.figures import columns
from shootout.charts.axis import Axis
from shootout.charts.lanes import Lanes
from shootout.charts.page import chart
from shootout.charts.rows import by_game
from shootout.options import MEASURE, ONE, STUDY_OPTION, option
from shootout.results.finding import Finding
from shootout.studies.registry import study_named
from shootout.studies.signatures import command

WIDE = option("wide", 0.1, "A spread past this is called wide.", 0.0, 1, **ONE)


@chart
def bars(page):
    page.open("Per cent of attacks.")
    lanes = Lanes(page, by_game(page, page.result.frame, "p"), Axis(0, 1))
    lanes.whiskers(lanes.rows["y"], lanes.rows["p_lo"], lanes.rows["p_hi"])


class Spread(Finding):
    study = "spread"
    charts = (bars,)

    def topic(self, words):
        return f"the spread in {words.match_up()}"

    def verdicts(self, words, quantity):
        spread = self.frame["p"].max() - self.frame["p"].min()
        how = "wide" if spread > words.question["wide"] else "narrow"
        yield f"the spread is {how}, at {quantity.change(spread)}{quantity.points}"


@command(Spread, (WIDE, MEASURE, STUDY_OPTION), explorer="The spread")
def spread(*, wide=0.1, measure=None, study="compare", **options):
    """How far apart the best case and the worst are."""
    question, metric = ask_about(study_named(study), measure, options)
    analysis = Analysis("spread", question, metric)
    analysis.run()
    frame = analysis.keys.assign(**columns("p", analysis.figures().at(analysis.keys.index)))
    return analysis.finding(Spread, frame, [], {"wide": wide, "measure": metric.name})
