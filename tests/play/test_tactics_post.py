"""Each claim of examples/tactics/post.md, against its saved results."""

from functools import cache
from pathlib import Path

import shootout as so
from shootout.report.parts import Prose
from shootout.report.post import read_file

FOLDER = Path(__file__).parents[2] / "examples" / "tactics"
POST = " ".join((FOLDER / "post.md").read_text("utf-8").split())


@cache
def frame(file):
    return so.load(FOLDER / f"{file}.json").frame


def figures(file, system, choice, option, column="share"):
    """By range."""
    rows = frame(file).set_index(["side", "system", "choice", "option", "range_m"]).sort_index()
    return rows.loc[("ally", system, choice, option), column]


def test_the_committed_page_is_of_this_post():
    page, post = (FOLDER / "report.html").read_text("utf-8"), read_file(FOLDER / "post.md")
    assert all(part.html in page for part in post.parts if isinstance(part, Prose))


def test_aiming():
    chrome, dkon = (figures("rifles", each, "stance", "aimed") for each in ("leadchrome", "dkon"))
    assert max(chrome[5], dkon[5], dkon[25]) < 0.05 and min(chrome[100], dkon[100]) > 0.95
    assert 0.2 < chrome[25] < 0.8
    chrome, dkon = (
        100 * figures("rifles", each, "stance", "aimed", "ban_cost")[100]
        for each in ("leadchrome", "dkon")
    )
    assert f"by {chrome:.0f} points in Lead & Chrome and by {dkon:.0f} in" in POST
    braced, aimed = (figures("rifles", "asmrb", "stance", each) for each in ("braced", "aimed"))
    assert braced[[5, 25]].min() == 1 and aimed[100] < 0.1
    assert braced[100] + aimed[100] > 0.995  # an aimed shot is Braced too
    costs = 100 * figures("rifles", "asmrb", "stance", "braced", "ban_cost")
    assert f"lose from {costs.min():.0f} to {costs.max():.0f} points" in POST


def test_bursts():
    assert figures("rifles", "asmrb", "burst", "10").min() > 0.6
    assert figures("rifles", "leadchrome", "burst", "1")[[5, 100]].max() < 0.25
    lengths = frame("rifles").query("system == 'leadchrome' and choice == 'burst'")
    assert lengths["ban_cost"].max() < 0.02
    most = frame("rifles").query("system == 'dkon' and choice == 'burst'")["ban_cost"].max()
    assert f"costs about {100 * most:.0f} points at most" in POST
    wins = frame("single-shots").groupby("system", observed=True)["p_win"].agg(["min", "max"])
    assert "{:.0%} to {:.0%} of duels in ASMRB".format(*wins.loc["asmrb"]) in POST
    assert "{:.0%} to {:.0%} in Lead & Chrome".format(*wins.loc["leadchrome"]) in POST
    assert wins.loc["dkon"].between(0.48, 0.52).all()


def test_the_head():
    assert frame("rifles").query("option == 'anywhere'")["share"].min() == 1
    heads = frame("vests").query("side == 'ally' and option == 'head'").set_index("system")
    assert heads["share"].round(1).to_dict() == {"asmrb": 0, "leadchrome": 1, "dkon": 1}
    assert (heads["share"]["asmrb"], heads["share"]["dkon"]) == (0, 1)
    assert f"costs {100 * heads.loc['dkon', 'ban_cost']:.0f} points" in POST
    assert heads.loc["leadchrome", "ban_cost"] < 0.04
    for choice, option in (("stance", "braced"), ("double_fire", "yes")):
        assert figures("vests", "asmrb", choice, option).min() > 0.95
