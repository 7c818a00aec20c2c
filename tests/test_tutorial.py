"""The commands of docs/tutorial.md run, and find what it says that they find."""

import pandas as pd
import pytest

import shootout as so
from following import ROOT, follow, pictures

PAGE = ROOT / "docs/tutorial.md"


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    return folder, follow(PAGE, folder)


def test_it_prints_and_draws_what_it_shows(followed):
    folder, text = followed
    assert PAGE.read_text("utf-8") == text, f"Run python docs/refresh.py {PAGE}"
    assert [name for name in pictures(PAGE) if not (folder / name).exists()] == []


def test_the_wasp_is_mostly_picked_and_is_the_best_bargain(followed):
    _, printed = followed
    (wasp,) = (line.split() for line in printed.splitlines() if line.startswith("1     Wasp"))
    assert int(wasp[6]) > 80 and "The best bargain is Wasp" in " ".join(printed.split())


def test_only_the_two_faulty_guns_are_mended_and_another_is_moved(followed):
    folder, _ = followed
    old, new = (
        pd.read_csv(folder / f, index_col=0) for f in ("examples/homebrew.csv", "mended.csv")
    )
    before, after = old.stack().to_dict(), new.stack().dropna().to_dict()
    changed = {cell: value for cell, value in after.items() if before.get(cell) != value}
    assert {gun for gun, _ in changed} == {"Zip gun", "Wasp"} and len(changed) == 4
    assert (changed["Zip gun", "Lead & Chrome DC"], changed["Wasp", "Lead & Chrome PEN"]) == (2, 5)
    moved = so.load(folder / "patch.json").details["moved"].set_index("name")
    assert moved.loc["Alley Cat", "change_lo"] > 0
    assert "## Who else was moved" in (folder / "notes/report.md").read_text("utf-8")
