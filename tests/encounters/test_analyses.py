"""What only a night asks of the analyses. tests/balance/test_any_study.py has the rest."""

from collections import Counter

import pytest

import plainly
import shootout as so
from encounters.nights import bins, night, played

FILE = """\
party = ["2 x soldier, M14, NIJ I", { who = "veteran, 9mm", name = "Doc", first_aid = true }]

[[fight]]
foes = ["2 x civilian, .22 Long Rifle"]

[[fight]]
rest_minutes = 10
care = "medic"
foes = ["2 x thug, 9mm"]
"""
ASKED = {"system": "dkon", "trials": 3000, "play": "plain"}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "night.toml").write_text(FILE)
    return tmp_path / "night.toml"


def reproduces(found, file):
    """Even once the night's own file has gone."""
    found.save(saved := file.with_name("found.json"))
    file.unlink(missing_ok=True)
    return so.reproduce(saved).differences == []


def test_solve_finds_the_largest_gang(file):
    deaths = list(played(file, **ASKED, fight=2, gang=[2, 3]).frame["p_any_death"])
    goal = f"any_death<{sum(deaths) / 2}"
    found = so.solve("gang", goal, study="encounter", night=file, between=(1, 5), **ASKED)
    assert found.frame.query("verdict == 'fits'")["most"].item() == 2
    assert reproduces(found, file)


def test_diff_and_rank_say_what_better_vests_buy(file):
    asked = {"study": "encounter", "night": file, "armour": ["own", "NIJ IV + helmet"], **ASKED}
    own, better = played(file, **ASKED, fight=2, armour=asked["armour"]).frame["p_any_death"]
    assert own == played(file, **ASKED, fight=2).frame["p_any_death"].item()
    assert so.rank(**asked, of="armour").frame["armour"][0] == "NIJ IV + helmet"
    found = so.diff(**asked, measure="any_death")
    (row,) = found.frame.itertuples()
    assert (row.before, row.after, row.verdict) == (
        pytest.approx(own),
        pytest.approx(better),
        "lower",
    )
    assert reproduces(found, file)


def test_diff_of_two_nights(file):
    harder = file.with_name("harder.toml")
    harder.write_text(FILE.replace("2 x thug", "5 x thug"))
    found = so.diff(study="encounter", night=[file, harder], **ASKED)
    (row,) = found.frame.itertuples()
    wins = played([file, harder], **ASKED, fight=2).frame["p_win"]
    assert [row.before, row.after] == pytest.approx(list(wins)) and row.verdict == "lower"
    assert reproduces(found, file)


def test_a_sweep_is_topped_up_and_reproduces(file):
    sweep, store = file.with_name("sweep.toml"), file.with_name("store")
    for trials in (500, 3000):
        sweep.write_text(
            f'study = "encounter"\ntrials = {trials}\n[axes]\nsystem = "dkon"\n'
            'play = "plain"\nnight = "night.toml"\ngang = [1, 3]\n'
        )
        so.sweep.run(sweep, store, progress=False)
    found = so.sweep.load(store)
    whole = played(file, **ASKED, fight=2, gang=[1, 3])
    assert list(found.frame["p_any_death"]) == list(whole.frame["p_any_death"])
    assert list(found.characters["p_dies"]) == list(whole.characters["p_dies"])
    assert reproduces(found, file)


def swept(*files, **options):
    axes = {"system": "dkon", "play": "plain", "night": [*map(str, files)]}
    store = files[0].with_name("store")
    so.sweep.run(
        {"study": "encounter", "trials": 3000, "axes": axes}, store, progress=False, **options
    )
    return so.sweep.load(store)


def with_sheet(file):
    (sheet := file.with_name("party.csv")).write_text("Name,Type,Weapon\nVex,fighter,M16\n")
    file.write_text('catalogue = "party.csv"\n' + FILE.replace("party = [", 'party = ["Vex", '))
    return sheet


@pytest.mark.parametrize(("was", "now"), [("2 x thug", "5 x thug"), ("M16", "knife")])
def test_a_sweep_notices_that_its_night_or_the_partys_sheet_was_edited(file, was, now):
    sheet = with_sheet(file)
    swept(file)
    for each in (file, sheet):
        each.write_text(each.read_text().replace(was, now))
    with pytest.raises(so.InputError, match="the night 'night' has changed"):
        swept(file)
    assert sorted(bins(swept(file, redo=True))) == sorted(bins(played(file, **ASKED, fight=2)))


def test_a_sweep_keeps_a_night_that_a_later_run_leaves_out(file):
    (other := file.with_name("other.toml")).write_text(FILE.replace("2 x thug", "5 x thug"))
    swept(file, other)
    file.write_text(FILE.replace("2 x thug", "thug"))
    found = swept(file, redo=True)
    assert {*found.frame["night"]} == {"night", "other"} and reproduces(found, file)


def test_a_result_is_reported_and_reproduces(file):
    result = played(file, **ASKED)
    so.report(result, out=file.parent)
    page = file.with_name("report.html").read_text(encoding="utf-8")
    assert "How the party fares" in page and "Doc" in page
    assert reproduces(result, file)


def test_a_partys_sheet_goes_with_its_result(file):
    sheet = with_sheet(file)
    result = played(file, **ASKED)
    sheet.unlink()
    assert reproduces(result, file)


def test_explain_replays_the_nights_that_were_counted():
    document = night(["2 x average, 9mm"], ["2 x average, 9mm"])
    replays = [
        plainly.explain("encounter", night=document, system="dkon", trial=n) for n in range(8)
    ]
    counted = played(document, 8, system="dkon").rows("beats")
    beats = Counter(replay.results["dkon"]["beats"] for replay in replays)
    assert beats == dict(zip(counted["value"], counted["count"], strict=True))
    assert "enemy average 1 attacks average" in "\n".join(map(repr, replays))
