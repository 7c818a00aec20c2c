"""A reader of a finding never meets our own names for things."""

import re
from functools import partial
from pathlib import Path

import pytest

import shootout as so

RAW = re.compile(r"\b(dkon|leadchrome|asmrb|[a-z]+_[a-z_]+)\b")
SCENES = {"weapon": ["9mm", "M14", "Uzi"], "range_m": [5, 50], "given_hit": False}
SCENES |= {"system": ["leadchrome", "dkon"], "armour": "kevlar vest"}
ANALYSES = {
    "diff": partial(so.diff, **SCENES | {"weapon": ["9mm", "M14"]}, exact=True),
    "solve": partial(
        so.solve, "armour.dkon.projectile", "down=leadchrome", between=(4, 6), **SCENES
    ),
    "rank": partial(so.rank, cost="weight_kg", **SCENES),
    "disagree": partial(so.disagree, **SCENES),
    "rules": partial(so.sensitivity, vary="rules", only=["e_factor", "close_difficulty"], **SCENES),
    "stats": partial(so.sensitivity, study="compare", of="weapon", **SCENES),
    "audit": partial(so.audit, system="dkon"),
}
SAVED = Path(__file__).parents[1] / "compatibility/0.2.0/results"
ANALYSES |= {
    f"saved {name}": partial(so.load, SAVED / f"{name}.json")
    for name in ("diff", "rank", "tournament", "price", "rebalance", "patch_notes")
}


@pytest.mark.parametrize("name", ANALYSES)
def test_its_summary_and_its_tables_have_no_raw_names(name):
    found = ANALYSES[name]()
    for table in (found.for_reader(), *map(found.table, found.details)):
        text = " ".join([*table.opening, table.title, table.shown.to_csv(index=False)])
        assert RAW.findall(text) == []
