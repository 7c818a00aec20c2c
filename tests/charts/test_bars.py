"""Labelled bars in panels, as a new analysis would use them."""

import numpy as np
import pandas as pd
import pytest

from charts.kept import kept
from charts.looking import faults, labelled, written
from shootout.charts.bars import bars
from shootout.charts.page import chart
from shootout.charts.rows import by_heading

ROWS = pd.DataFrame(
    {
        "heading": ["Rifles", "Rifles", "Pistols"],
        "label": ["Kessler-Voss Mk IV marksman's rifle", "Carbine", "Wasp"],
        "p": [0.2, 0.95, np.nan],
        "p_lo": [0.1, 0.9, np.nan],
        "p_hi": [0.3, 0.99, np.nan],
        "worth": [-1.5, 4, 1200],
    }
)


@chart
def example(page, columns):
    page.open(key=page.interval_key())
    titles = {column: column.title() for column in columns}
    bars(page, by_heading(page, ROWS.assign(q=0.5, r=0.5), "p"), titles, amounts=["worth"])


@pytest.mark.parametrize(("width", "blocks"), [(700, 1), (360, 2)])
def test_chances_and_amounts_have_a_panel_each(width, blocks):
    figure = example(kept("hits"), columns=["p", "worth", "q", "r"], width=width, sort="high")
    chances, amounts, *_ = figure.axes
    assert list(labelled(chances.containers, "p")[0].datavalues) == [0.95, 0.2]
    assert [[*each[:, 0]] for each in chances.collections[0].get_segments()] == [
        [0.9, 0.99],
        [0.1, 0.3],
    ]
    assert list(amounts.containers[0].datavalues) == [4, -1.5, 1200]
    assert {"95%", "not covered", "-1.5", "1,200"} <= {*written(figure)}
    assert written(figure).count("Wasp") == blocks and list(faults(figure)) == []
