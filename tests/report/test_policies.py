"""A result under good play is run again by the policies that it holds."""

import json

import pytest

import shootout as so
from shootout.runtime import learning
from shootout.studies import coaching

DUEL = {"system": "leadchrome", "weapon": "Uzi", "armour": "none", "trials": 200, "training": 200}


@pytest.fixture(scope="module")
def duels():
    return so.duel(**DUEL, range_m=[5, 50], threads=2)


@pytest.fixture
def untaught(monkeypatch):
    """From here on, a policy can come only from a file."""

    def untaught():
        coaching._kept.clear()
        monkeypatch.setattr(learning, "learn", lambda *_: pytest.fail("It trained again."))

    return untaught


@pytest.mark.parametrize("threads", [1, 3])
def test_on_any_threads(duels, untaught, tmp_path, threads):
    duels.save(tmp_path / "duels.json")
    untaught()
    assert "the re-run matches" in repr(so.reproduce(tmp_path / "duels.json", threads=threads))


def test_from_its_published_folder(duels, untaught, undrawn, tmp_path):
    so.report(duels, tmp_path)
    untaught()
    assert "the re-run matches" in repr(so.reproduce(tmp_path))


@pytest.mark.long
def test_a_finding(untaught, tmp_path):
    so.diff(**DUEL, study="duel", range_m=[5, 50]).save(tmp_path / "diff.json")
    untaught()
    assert "the re-run matches" in repr(so.reproduce(tmp_path / "diff.json"))


def edited(duels, path, edit):
    data = json.loads(duels.render("json"))
    edit(*data["provenance"]["policies"].values())
    path.write_text(json.dumps(data))
    return path


@pytest.mark.parametrize(
    "damage",
    [
        lambda one, _: one.update(weights=one["weights"][:-4]),
        lambda one, _: one.update(rows=one["rows"][:20] + "AAAA" + one["rows"][24:]),
        lambda one, _: one.update(rival_gain="much"),
        lambda one, _: one.pop("trained"),
    ],
)
def test_a_damaged_policy_is_named(duels, tmp_path, damage):
    with pytest.raises(so.InputError, match="policy that the result holds is damaged"):
        so.reproduce(edited(duels, tmp_path / "duels.json", damage))


def test_another_policy_fails_and_does_not_outlast_the_check(duels, tmp_path):
    assert not so.reproduce(edited(duels, tmp_path / "duels.json", dict.update))
    assert so.duel(**DUEL, range_m=[5, 50]).counts.equals(duels.counts)
