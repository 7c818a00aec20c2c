import csv
import json
from io import StringIO
from pathlib import Path

import pytest

import shootout as so

# A command line, the same call in Python, its row fields, and a word of its answer.
COMMANDS = {
    "compare": (
        "compare --weapon Uzi --armor none --range-m 5 --range-m 20 --trials 1e3 --seed 4",
        lambda: so.compare(weapon="Uzi", armour="none", range_m=[5, 20], trials=1000, seed=4),
        "system weapon armour target range_m trials p_hit p_hit_lo p_hit_hi",
        "Uzi",
    ),
    "stats": (
        "stats --weapon '.44 Magnum'",
        lambda: so.stats(weapon=".44 Magnum"),
        "system name stat value source",
        "published",
    ),
    "rules": ("rules --system dkon", lambda: so.rules("dkon"), "switch default reason", "widest"),
    "dice": ("dice -1d4 + 100", lambda: so.dice("-1d4 + 100"), "value p", "96"),
}


@pytest.mark.parametrize("form", ["table", "csv", "json", "markdown"])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_prints_what_its_function_gives(shootout, command, form):
    line, call, fields, word = COMMANDS[command]
    code, out, _ = shootout(f"{line} --format {form}{'' if command == 'dice' else ' --full'}")
    expected = call()
    assert (code, out) == (0, expected.render(form))
    assert word in out
    if form == "json":
        assert json.loads(out)["provenance"]["shootout"] == so.__version__
    if form in ("csv", "json"):
        rows = json.loads(out)["rows"] if form == "json" else list(csv.DictReader(StringIO(out)))
        assert len(rows) == len(expected.frame)
        assert set(fields.split()) <= set(rows[0])
    if form == "markdown":
        table = expected.table() if hasattr(expected, "table") else expected
        assert sum(row.startswith("| ") for row in out.splitlines()) == len(table.shown) + 2


def test_a_chart_is_written_and_standard_output_holds_only_the_result(shootout, caplog):
    code, out, _ = shootout("compare --weapon Uzi --trials 100 --format json --chart new/a.png")
    assert (code, len(json.loads(out)["rows"])) == (0, 6)
    assert "a.png" in caplog.text
    assert Path("new/a.png").read_bytes().startswith(b"\x89PNG")


def test_set_and_rule_reach_the_rules(shootout):
    line = "compare --system dkon --weapon Uzi --armour none --exact --format json"
    changed = f"{line} --set Uzi.dkon.e_factor=0 --rule dkon.base_chance=30"
    usual, row = (json.loads(shootout(each).out)["rows"][0] for each in (line, changed))
    assert (row["p_hit"], row["p_harm"]) == pytest.approx((usual["p_hit"] + 0.1, 0))
