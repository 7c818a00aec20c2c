"""No command or call loses a file: every writer goes through one guard."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import shootout as so
from shootout.balance.armoury.search import Search

SHEET = """\
Name,Kind,Price,Magazine,PEN,DC
Snub,pistol,100,10,5,2
Buzz,smg,300,10,5,3
Doom,shotgun,900,10,5,4
"""
NIGHT = """\
catalogue = "party.csv"
party = ["Ada, 9mm"]
[[fight]]
foes = ["average, 9mm"]
"""
SWEEP = {"exact": True, "axes": {"system": "dkon", "weapon": "9mm", "armour": "none"}}
WHERE = "--system leadchrome --range-m 2 --armour none --trials 200"
GUNS = f"--catalogue guns.csv {WHERE}"
HIT = "compare --system dkon --weapon 9mm --armour none --exact"
FIX = f"rebalance {GUNS} --may-change dc=1..9"
MINE = "A week's work\n"


@pytest.fixture(autouse=True)
def sheets(shootout):
    Path("guns.csv").write_text(SHEET)


def hit(weapon="9mm"):
    return so.compare(system="dkon", weapon=weapon, armour="none", exact=True)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(shootout, line):
    """The message of a command that must fail, and leave every file as it was."""
    before, ran = everything(), shootout(line)
    assert ran.code == 2 and everything() == before
    return ran.err


@pytest.mark.parametrize("flag", ["", "--overwrite"])
@pytest.mark.parametrize(
    "line",
    [
        "encounter night.txt --system dkon --trials 100 --out party.csv",
        "encounter night.txt --system dkon --trials 100 --out night.txt",
        f"patch-notes guns.csv new.csv {WHERE} --out new.csv",
        f"tournament {GUNS} --out sub/../guns.csv",
        f"tournament {GUNS} --out twin.csv",
        "stats --catalogue guns.csv --catalogue more.csv --set Snub.price=1 --out more.csv",
        "sweep export store --out store/manifest.json",
    ],
)
def test_an_input_is_never_replaced(shootout, line, flag):
    Path("party.csv").write_text("name,type\nAda,fighter\n")
    Path("night.txt").write_text(NIGHT)
    Path("new.csv").write_text(SHEET.replace("5,4", "5,3"))
    Path("more.csv").write_text("name,cartridge\nZip,9mm\n")
    Path("twin.csv").hardlink_to("guns.csv")
    if "store" in line:
        so.sweep.run(SWEEP, "store", progress=False)
    said = refusal(shootout, f"{line} {flag}")
    assert "is one of the inputs" in said if flag else "Choose another name" in said


def test_a_result_is_never_saved_over_its_sheet():
    result = so.compare(catalogue="guns.csv", system="leadchrome", armour="none", trials=100)
    with pytest.raises(so.InputError, match="one of the inputs"):
        result.save("guns.csv", overwrite=True)
    assert Path("guns.csv").read_text() == SHEET


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"{HIT} --out", "mine.json"),
        (f"{HIT} --out", "mine.md"),
        (f"{HIT} --chart", "mine.svg"),
        (f"tournament {GUNS} --out", "mine.csv"),
        (f"price {GUNS} --out", "mine.json"),
        (f"price {GUNS} --out", "mine.xlsx"),
        (f"{FIX} --out", "mine.csv"),
        ("stats --catalogue guns.csv --out", "mine.csv"),
        ("sweep export store --out", "mine.csv"),
    ],
)
def test_a_file_needs_overwrite_unless_the_command_wrote_it(shootout, line, name):
    if "store" in line:
        so.sweep.run(SWEEP, "store", progress=False)
    (path := Path(name)).write_text(MINE)
    assert "--overwrite" in refusal(shootout, f"{line} {name}")
    assert shootout(f"{line} {name} --overwrite").code == 0
    assert path.read_bytes() != MINE.encode()
    assert shootout(f"{line} {name}").code == 0
    path.write_bytes(path.read_bytes() + MINE.encode())
    assert "has changed since" in refusal(shootout, f"{line} {name}")


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("mine.json", lambda path, **more: hit().save(path, **more)),
        ("mine.txt", lambda path, **more: hit().table().save(path, **more)),
        ("mine.csv", lambda path, **more: so.audit(system="dkon").save(path, **more)),
        ("mine.png", lambda path, **more: hit().plot(path, **more)),
    ],
)
def test_python_has_the_same_guard(name, write):
    (path := Path(name)).write_text(MINE)
    with pytest.raises(so.InputError, match="overwrite=True"):
        write(path)
    assert path.read_text() == MINE
    write(path, overwrite=True)
    write(path)
    assert path.read_bytes() != MINE.encode()


def test_notes_that_quote_a_table_are_still_the_users(shootout):
    Path("notes.md").write_text(MINE + hit().render("markdown"), "utf-8")
    assert "--overwrite" in refusal(shootout, f"{HIT} --out notes.md")


def test_one_kind_of_output_does_not_replace_another(shootout):
    assert shootout(f"price {GUNS} --out priced.csv").code == 0
    assert "as a table" in refusal(shootout, f"tournament {GUNS} --out priced.csv")


def test_a_sheet_revised_in_place_is_still_the_users(shootout):
    shutil.copy("guns.csv", "other.csv")
    assert shootout("stats --catalogue guns.csv --out guns.csv --overwrite").code == 0
    for sheet in ("guns.csv", "other.csv"):
        assert "--overwrite" in refusal(shootout, f"stats --catalogue {sheet} --out guns.csv")


def test_our_files_are_known_in_a_folder_that_has_moved(shootout):
    lines = [f"{HIT} --out {{}}/hit.{form}" for form in ("json", "csv")]
    lines += [f"{HIT} --chart {{}}/hit.{form}" for form in ("png", "svg", "pdf")]
    lines += ["report {0}/hit.json --out {0}/page"]
    assert [shootout(line.format("here")).code for line in lines] == [0] * 6
    Path("here").rename("there")
    for line in lines:
        ran = shootout(line.format("there").replace("9mm", "AK-47"))
        assert ran.code == 0, ran.err
    assert "AK-47" in Path("there/page/report.md").read_text("utf-8")


def test_a_report_keeps_off_other_files(shootout):
    hit().save("hit.json")
    files = [*map(Path, ("report.md", "report.html", "result.json", "outcomes.png"))]
    for file in files:
        file.write_text(MINE)
        assert f"{file} exists already" in refusal(shootout, "report hit.json --out .")
        file.unlink()
    for file in files:
        file.write_text(MINE)
    assert shootout("report hit.json --out . --overwrite").code == 0
    assert MINE.encode() not in map(Path.read_bytes, files)


def test_a_sweep_keeps_off_another_plan():
    pd.DataFrame({"week": [1]}).to_parquet("plan.parquet")
    with pytest.raises(so.InputError, match="is not a sweep's"):
        so.sweep.run(SWEEP, ".", progress=False)
    assert [*pd.read_parquet("plan.parquet")] == ["week"]


def test_a_tilde_is_the_home_folder(monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    hit().save("~/hit.json")
    so.report("~/hit.json", "~/page")
    so.sweep.run(SWEEP, "~/store", progress=False)
    assert sorted(path.name for path in Path("home").iterdir()) == ["hit.json", "page", "store"]
    assert not Path("~").exists()


def test_a_run_that_fails_at_its_chart_replaces_nothing(shootout):
    shootout(f"{HIT} --out hit.csv")
    other = HIT.replace("9mm", "AK-47")
    line = f"{other} --out hit.csv --chart hit.png --chart-kind by_range"
    assert "needs several ranges" in refusal(shootout, line)


def test_an_interrupted_rebalance_replaces_nothing_and_says_so(shootout, monkeypatch, caplog):
    def interrupted(*_):
        raise KeyboardInterrupt

    line = f"{FIX} --out fix.csv --out fix.json --chart fix.svg --overwrite"
    assert "The goal is met" in shootout(line).out
    finished = everything()
    monkeypatch.setattr(Search, "_try", interrupted)
    caplog.clear()
    ran = shootout(line)
    assert everything() == finished
    assert caplog.text.count("is left as it was") == 3 and "Wrote" not in caplog.text
    assert "The search was stopped" in ran.out and "nothing was found" not in ran.out

    asked = {"catalogue": "guns.csv", "system": "leadchrome", "armour": "none", "trials": 200}
    found = so.rebalance(**asked, range_m=2, out="fix.csv", overwrite=True)
    assert everything() == finished
    assert any(text.get_text().startswith("The search was stopped") for text in found.plot().texts)
