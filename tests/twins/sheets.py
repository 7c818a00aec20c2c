"""The starters' sheets, read without Shootout."""

import csv
from pathlib import Path

STARTERS = Path(__file__).parents[2] / "analysis" / "shootout" / "starters"


def rows(game, *sheets):
    """By name. Empty cells are left out, and whole numbers are numbers."""
    lines = ((STARTERS / game / f"{sheet}.csv").read_text("utf-8").splitlines() for sheet in sheets)
    return {
        row["name"]: {k: int(v) if v.lstrip("-").isdigit() else v for k, v in row.items() if v}
        for each in lines
        for row in csv.DictReader(each)
    }
