"""A toy analysis: how far apart are the best case and the worst, in each game?"""

from shootout.balance.analysis import Analysis, ask_about
from shootout.balance.figures import columns
from shootout.options import MEASURE, ONE, STUDY_OPTION, option
from shootout.results.finding import Finding
from shootout.studies.registry import study_named
from shootout.studies.signatures import command

WIDE = option("wide", 0.1, "A spread past this is called wide.", 0.0, 1, **ONE)


def bars(finding, *, title=None):
    from matplotlib.figure import Figure

    figure = Figure()
    figure.subplots().bar(finding.frame["weapon"], finding.frame["p"])
    return figure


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
