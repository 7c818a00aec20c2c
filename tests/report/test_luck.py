"""A result of another release must agree within the luck of the dice, and no more loosely."""

import json
from pathlib import Path

import pytest

import shootout as so

SAVED = Path(__file__).with_name("saved-by-0.1.0")
ASKED = {"system": "dkon", "weapon": ["9mm", ".44 Magnum"], "armour": "none", "trials": 4000}
ASKED |= {"play": "plain"}
ROLLED = ASKED | {"exact": False}
# The rulings that 0.1.0 played, and had no switch for.
FIRST = {"burst_penalty": 0, "long_bursts": False, "helpless_defend": True}
FIRST |= {"greatest_range": False, "wounded_movement": False, "one_handed_fire": False}
FIRST |= {"small_shot": "harmless", "suspension_rounding": "nearest", "shot_shares": "nearest"}
FIRST |= {"nerve_under_fire": False, "crippled_arm_drops": False, "crippled_leg": 0}
FIRST |= {"buck_mm": 0.0, "unlisted_rounds": "formula"}


@pytest.fixture
def elsewhere(tmp_path):
    """Saves a result as a release with other dice would have, and perhaps with other rules."""

    def elsewhere(result, edit=lambda data: None):
        data = json.loads(result.render("json"))
        made = data["provenance"]
        made.update(shootout="0.2.9", seed=made["seed"] + 1000)
        for about in made["systems"].values():
            for name in about["changed"]:
                del about["switches"][name]
            about["changed"] = {}
        edit(data)
        (tmp_path / "result.json").write_text(json.dumps(data))
        return tmp_path / "result.json"

    return elsewhere


@pytest.mark.parametrize(
    "study",
    [
        "compare",
        "duel",
        "rank",
        "diff",
        "sensitivity",
        pytest.param("tournament", marks=pytest.mark.long),
    ],
)
def test_other_dice_agree(elsewhere, study):
    for seed in range(2):
        found = so.reproduce(elsewhere(getattr(so, study)(**ROLLED | {"trials": 300}, seed=seed)))
        assert found.differences == [] and "within the luck of the dice" in repr(found)


def test_other_characters_agree(elsewhere):
    drawn = so.compare(**ASKED | {"system": "leadchrome"}, target="rolled", characters=30)
    assert so.reproduce(elsewhere(drawn)).differences == []


@pytest.mark.parametrize(
    ("study", "told"),
    [
        ("compare", "counts: system dkon, weapon 9mm Parabellum: "),
        ("rank", "figures: system dkon, weapon .44 Magnum: p is "),
        ("diff", ": after is "),
    ],
)
def test_other_rules_are_found_and_named(elsewhere, shootout, study, told):
    harder = getattr(so, study)(**ROLLED, given_hit=False, rule="dkon.base_chance=5")
    ran = shootout(f"reproduce {elsewhere(harder)}")
    assert ran.code == 1 and told in ran.out
    assert "Shootout 0.2.9 gives the very same counts" in ran.out
    assert "dkon has new ones, which were re-run as base_chance = 20" in ran.out


@pytest.mark.parametrize("study", ["compare", "rank"])
def test_what_was_exact_must_agree_exactly(elsewhere, study):
    asked = ASKED | {"exact": True, "given_hit": False, "trials": None}
    assert "the re-run matches" in repr(so.reproduce(elsewhere(getattr(so, study)(**asked))))
    assert not so.reproduce(elsewhere(getattr(so, study)(**asked, rule="dkon.base_chance=21")))


def test_a_figure_must_follow_from_the_files_own_counts(elsewhere):
    def edit(data):
        data["rows"][0]["p_down"] += 1e-6

    (difference,) = so.reproduce(elsewhere(so.compare(**ASKED), edit)).differences
    assert difference.startswith("figures: ") and "p_down" in difference


def test_a_count_that_is_added_is_no_luck(elsewhere):
    def edit(data):
        data["counts"]["count"][0] += 1

    assert not so.reproduce(elsewhere(so.compare(**ASKED), edit))


@pytest.mark.parametrize("name", ["birdshot", "burst", "duel", "sword"])
def test_a_changed_ruling_differs_and_its_switch_brings_the_figures_back(name, tmp_path):
    path = SAVED / f"{name}.json"
    assert not so.reproduce(path)
    data = json.loads(path.read_text("utf-8"))
    for about in data["provenance"]["systems"].values():
        about["changed"] |= FIRST
    (tmp_path / "stated.json").write_text(json.dumps(data))
    assert so.reproduce(tmp_path / "stated.json").differences == []


@pytest.mark.parametrize("name", ["closing", "suppression"])
def test_a_mended_fault_differs(name):
    assert "counts: " in repr(so.reproduce(SAVED / f"{name}.json"))


def test_a_finding_that_tried_every_ruling_is_not_given_the_new_ones():
    assert so.reproduce(SAVED / "rulings.json").differences == []
