"""A message names an option as its reader would write it."""

from pathlib import Path

import pytest

import shootout as so
from shootout.spelling import as_flags, option_text


@pytest.mark.parametrize(
    ("given", "python", "shell"),
    [
        (("exact", True), "exact=True", "--exact"),
        (("target_weapon",), "target_weapon=...", "--target-weapon"),
        (("range_m", 1, 25), "range_m=[1, 25]", "--range-m 1 --range-m 25"),
        (("column", "mass=Wt (g)"), 'column="mass=Wt (g)"', '--column "mass=Wt (g)"'),
    ],
)
def test_each_form(given, python, shell):
    with as_flags():
        assert option_text(*given) == shell
    assert option_text(*given) == python


def test_the_mend_works_as_it_is_written(shootout):
    Path("guns.csv").write_text("Name,Calibre (mm),Weight,Velocity (m/s)\n--odd,9,124,360\n")
    assert "--unit mass=grains" in shootout("stats --catalogue guns.csv").err
    with pytest.raises(so.InputError, match='unit="mass=grains"'):
        so.stats(catalogue="guns.csv")
    assert set(so.stats(catalogue="guns.csv", unit="mass=grains").frame["name"]) == {"--odd"}
