from pathlib import Path

import pytest

import shootout as so

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("name", ["deadliest", "outcomes"])
def test_the_committed_figures_rest_on_results_that_still_reproduce(name):
    assert so.reproduce(ROOT / "figures" / f"{name}.json")


def test_the_readme_leads_with_what_its_figure_shows():
    rows = so.load(ROOT / "figures/deadliest.json").frame.to_dict("records")
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    titles = {"asmrb": "ASMRB", "leadchrome": "Lead & Chrome", "dkon": "[d-KonstruKtioN]"}
    for event in ("p_down", "p_kill", "p_fatal"):
        leader = max(rows, key=lambda row: row[event])
        assert f"{titles[leader['system']]} ({leader[event]:.1%})" in readme
