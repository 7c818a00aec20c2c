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


def test_the_wasp_is_always_picked_and_is_the_best_bargain(followed):
    _, printed = followed
    (wasp,) = (line.split() for line in printed.splitlines() if line.startswith("1     Wasp"))
    assert wasp[6] == "100" and "The best bargain is Wasp" in " ".join(printed.split())


def test_two_changes_mend_the_first_tier_and_move_its_other_guns(followed):
    folder, _ = followed
    old, new = (
        pd.read_csv(folder / f, index_col=0) for f in ("examples/homebrew.csv", "mended.csv")
    )
    changed = new.stack()[old.stack() != new.stack()].to_dict()
    assert changed == {("Zip gun", "Lead & Chrome DC"): 4, ("Wasp", "Lead & Chrome PEN"): 4}
    moved = so.load(folder / "patch.json").details["moved"].set_index("name")
    assert (moved.loc[["Alley Cat", "Widow's Kiss", "Dockhand"], "change_hi"] < 0).all()
    assert "## Who else was moved" in (folder / "notes/report.md").read_text("utf-8")
