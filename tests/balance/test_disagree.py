from dataclasses import replace

import pytest
from scipy.stats import kendalltau

import shootout as so
from results.solving import small_solver
from shootout.systems.registry import SYSTEMS

TWO = {"system": ["leadchrome", "dkon"], "armour": "none", "progress": False}


def guns(*e_factors):
    """In rising order in Lead & Chrome, and as given in [d]."""
    return [
        so.Weapon(
            name=f"dc {dc}", stats={"leadchrome": {"pen": 3, "dc": dc}, "dkon": {"e_factor": e}}
        )
        for dc, e in enumerate(e_factors, 1)
    ]


@pytest.mark.parametrize(
    ("e_factors", "tau", "reversals"),
    [((1, 5, 20), 1, 0), ((20, 5, 1), -1, 3), ((5, 1, 20), 1 / 3, 1)],
)
def test_a_planted_order(e_factors, tau, reversals):
    details = so.disagree(weapon=guns(*e_factors), **TWO).details
    row = details["agreement"].iloc[0]
    assert list(row[["tau", "tau_lo", "tau_hi"]]) == pytest.approx([tau] * 3)
    assert row["reversed"] == len(details["reversals"]) == reversals


def test_a_planted_disagreement_leads_both_lists():
    found = so.disagree(weapon=guns(40, 1, 2), **TWO)
    assert list(found.frame.loc[0, ["weapon", "highest", "lowest"]]) == [
        "dc 1",
        "dkon",
        "leadchrome",
    ]
    reversal = found.details["reversals"].loc[0, ["system", "prefers", "other_prefers"]]
    assert list(reversal) == ["leadchrome", "dc 3", "dc 1"]


def test_agreement_is_kendalls_tau_b_and_noise_widens_it():
    exact, rolled = (
        so.disagree(weapon="kind:handgun", exact=each, trials=2000, **TWO) for each in (True, False)
    )
    tau = kendalltau(exact.frame["p_leadchrome"], exact.frame["p_dkon"]).statistic
    assert exact.details["agreement"]["tau"][0] == pytest.approx(tau)
    assert rolled.details["agreement"]["tau_lo"][0] < tau < rolled.details["agreement"]["tau_hi"][0]


def test_a_system_agrees_with_its_copy_exactly():
    usual = SYSTEMS["dkon"]
    found = so.disagree(
        system=[usual, replace(usual, name="copy")],
        weapon=["10mm Auto", "7.62x39mm", ".32 S&W"],
        armour="none",
    )
    assert (found.frame[["gap", "gap_lo", "gap_hi"]] == 0).all(axis=None)
    assert found.details["agreement"]["tau"][0] == 1


def test_what_is_not_covered_is_left_out_and_named(tmp_path):
    found = so.disagree(weapon=[*guns(1, 5), "5mm pistol"], armour="none", measure="kill")
    assert set(found.frame["weapon"]) == {"dc 1", "dc 2"}
    assert found.frame["p_asmrb"].isna().all()
    notes = " ".join(found.notes)
    assert (
        "ASMRB and [d-KonstruKtioN]: no order to compare" in notes
        and "no dc for 5mm pistol" in notes
    )
    found.save(tmp_path / "found.json")
    assert so.reproduce(tmp_path / "found.json")
    lines = so.load(tmp_path / "found.json").plot().axes[0].lines
    assert sum(len(dots.get_xdata()) for dots in lines if dots.get_label() == "dkon") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"system": "dkon"}, "Give two or more"),
        ({"weapon": "5mm pistol"}, "Give the entries stats for both"),
        ({**TWO, "weapon": "Uzi", "burst": 10, "exact": True, "threads": 1}, "Drop exact=True"),
    ],
)
def test_bad_input(options, message):
    with small_solver(), pytest.raises(so.InputError, match=message):
        so.disagree(**options)
