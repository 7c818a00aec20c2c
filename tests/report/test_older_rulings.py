"""Results that 0.1.0 really saved, under rulings that have changed since."""

from pathlib import Path

import pytest

import shootout as so
from shootout.report.corrections import MADE
from shootout.results.provenance import CORRECTIONS

SAVED = Path(__file__).with_name("saved-by-0.1.0")


@pytest.mark.parametrize("name", ["birdshot", "burst", "duel", "sword"])
def test_it_reproduces_the_old_way_though_today_counts_otherwise(name):
    found, saved = so.reproduce(SAVED / f"{name}.json"), so.load(SAVED / f"{name}.json")
    assert found, found
    assert any("as it was played then" in note for note in found.notes)
    today = getattr(so, saved.study)(**saved.provenance["question"], trials=2000)
    assert today.counts["count"].tolist() != saved.counts["count"].tolist()


@pytest.mark.parametrize(
    ("name", "told"), [("closing", "range as it stands"), ("suppression", "one burst")]
)
def test_a_mended_fault_differs_and_is_named(name, told):
    found = so.reproduce(SAVED / f"{name}.json")
    assert not found
    (note,) = (note for note in found.notes if note.startswith("corrections"))
    assert told in note


def test_a_finding_that_tried_every_ruling_is_not_given_the_new_ones():
    found = so.reproduce(SAVED / "rulings.json")
    assert found, found


def test_results_record_every_correction():
    assert len(MADE) == CORRECTIONS
