from pathlib import Path

import pytest

import shootout as so

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("name", ["deadliest", "outcomes"])
def test_the_committed_figures_rest_on_results_that_still_reproduce(name):
    assert so.reproduce(ROOT / "figures" / f"{name}.json")


def test_the_readme_leads_with_what_its_figure_shows():
    result = so.load(ROOT / "figures/deadliest.json")
    rows = result.frame.to_dict("records")
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    titles = {"asmrb": "ASMRB", "leadchrome": "Lead & Chrome", "dkon": "[d-KonstruKtioN]"}
    *others, most = ranked = sorted(rows, key=lambda row: row["p_out"])
    out = [f"{titles[row['system']]} ({row['p_out']:.1%})" for row in reversed(ranked)]
    assert result.out_after_s == 15 and "Fifteen seconds after" in readme
    assert ", then ".join(out) in readme.partition("*down*")[0]
    assert most["p_out"] > 2 * others[-1]["p_out"] and "more than twice as often" in readme
    for event in ("p_down", "p_kill", "p_fatal"):
        leader = max(rows, key=lambda row: row[event])
        assert f"{titles[leader['system']]} ({leader[event]:.1%})" in readme
