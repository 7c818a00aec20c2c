"""Tables fit the terminal, and lose nothing by it."""

import re

import pytest
from rich.cells import cell_len

import shootout as so
from shootout.results.terminal import laid_out

LONG = "Kessler-Voss Mk IV marksman's rifle, with the long barrel"
FIGURES = [f"{n}1.25 ±0.0{n}" for n in range(1, 9)]
ROWS = [
    ["weapon", "system", *(f"figure number {n}" for n in range(8))],
    [LONG, "asmrb", *FIGURES],
    [LONG, "dkon", *FIGURES],
    ["Wasp", "dkon", *FIGURES],
]


@pytest.mark.parametrize("width", [50, 80, 100, 150])
def test_a_wide_table_fits_and_each_figure_stays_whole_beside_its_name(width):
    lines = laid_out(ROWS, width)
    assert max(map(cell_len, lines)) <= width < max(map(cell_len, laid_out(ROWS, 0)))
    wasp = [re.split("  +", line) for line in lines if line.startswith("Wasp")]
    assert {row[1] for row in wasp} == {"dkon"}
    assert [figure for row in wasp for figure in row[2:]] == FIGURES
    assert {*LONG.split()} <= {*" ".join(lines).split()}


def test_a_table_that_fits_is_left_alone():
    assert laid_out(ROWS, 400) == laid_out(ROWS, 0)
    assert len(laid_out(ROWS, 0)) == len(ROWS) + 1


def test_printing_goes_by_the_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert max(map(len, str(so.rules()).splitlines())) <= 80


def test_a_word_that_fills_a_column_is_said_once_to_make_room():
    rows = [["system", "weapon", "down"], ["leadchrome", "W" * 18, "1"], ["leadchrome", "Zip", "2"]]
    lines = laid_out(rows, 35)
    assert " ".join(lines[:2]) == "In these rows, system is leadchrome."
    assert [line.split() for line in lines[-2:]] == [row[1:] for row in rows[1:]]


def test_wide_characters_and_long_words_are_wrapped_whole():
    names = ["長" * 30, "x" * 70]
    lines = laid_out([["weapon", "down"], *([name, "1"] for name in names)], 40)
    assert max(map(cell_len, lines)) <= 40
    assert "".join(line.split()[0] for line in lines[2:]) == "".join(names)
