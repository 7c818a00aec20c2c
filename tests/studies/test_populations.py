"""Rolled characters as a population."""

import json

import pytest
from pytest import approx
from typer.testing import CliRunner

import shootout as so
from shootout.cli import app
from shootout.results.intervals import interval
from shootout.systems.leadchrome.calculators.characters import Character, generate, rolled_odds
from shootout.systems.leadchrome.calculators.checks import task_chance

SCENE = {"system": "leadchrome", "weapon": "9mm", "armour": "none", "progress": False}
SMALL = SCENE | {"trials": 3000, "characters": 30, "play": "plain"}


def test_intervals_allow_for_the_drawing_of_characters():
    truth = sum(p * task_chance(n, 3) for n, p in rolled_odds("coordination").by_total.items())
    options = SMALL | {"shooter": "rolled", "trials": 30_000}
    rows = [so.compare(seed=seed, **options).frame.iloc[0] for seed in range(60)]
    as_if_independent = [interval(row["p_hit"] * 30_000, 30_000) for row in rows]
    assert sum(row["p_hit_lo"] <= truth <= row["p_hit_hi"] for row in rows) >= 54
    assert sum(low <= truth <= high for low, high in as_if_independent) < 30
    assert max(row["p_hit_hi"] - row["p_hit_lo"] for row in rows) < 0.2


def test_rolled_targets_fall_as_often_as_their_exact_mixture():
    # Super-simple wounds read only Size, which makes the mixture short.
    options = SCENE | {"given_hit": True, "rule": "leadchrome.mode=super-simple"}
    sizes = rolled_odds("size").by_total
    each = [so.Fighter(name=str(n), stats={"leadchrome": {"size": n}}) for n in sizes]
    truth = so.compare(target=each, exact=True, **options).frame["p_down"] @ [*sizes.values()]
    row = so.compare(target="rolled", trials=200_000, **options).frame.iloc[0]
    assert row["p_down_lo"] < truth < row["p_down_hi"] < row["p_down_lo"] + 0.02


def test_a_character_for_each_trial_loses_nothing():
    row = so.compare(shooter="rolled", **SMALL | {"trials": 20}).frame.iloc[0]
    assert (row["characters"], row["effective_trials"]) == (20, 20)


@pytest.mark.parametrize("study", [so.compare, so.fight, so.duel])
def test_other_cells_threads_and_order_change_no_count(study):
    def counts(result, target):
        return result.where(target=target).counts.astype({"measure": str}).to_dict("list")

    mixed = study(target=["point buy", "average", "rolled"], threads=2, **SMALL)
    for target in ("average", "rolled"):
        assert counts(mixed, target) == counts(study(target=target, threads=1, **SMALL), target)
    assert list(mixed.frame["characters"]) == [30, 0, 30]
    assert mixed.frame["effective_trials"][1] == 3000 > mixed.frame["effective_trials"][2]


def test_means_and_medians_widen_too():
    result = so.duel(shooter="rolled", target="rolled", **SMALL | {"trials": 30_000})
    naive = type(result)(
        result.cells.drop(columns="effective_trials"), result.counts, result.provenance
    )
    for name in ("p_win", "mean_seconds", "p90_seconds"):
        honest, narrow = (r.frame[f"{name}_hi"] - r.frame[f"{name}_lo"] for r in (result, naive))
        assert honest[0] > 2 * narrow[0]


def test_generous_points_win_duels():
    row = so.duel(shooter="point buy 70", target="point buy 30", **SMALL).frame.iloc[0]
    assert row["p_win_lo"] > 0.8


def test_each_member_of_a_side_is_drawn_apart():
    log = repr(so.explain("duel", ally=["2 x rolled"], target="rolled", **SCENE, play="plain"))
    drawn = [line for line in log.splitlines() if line.startswith("Drawn from rolled")]
    assert len(set(drawn)) == 3


def test_explain_replays_each_draw_with_the_characters_that_generate_gives():
    options = SCENE | {"shooter": "Point-Buy 55  for Agility skill 8", "seed": 5}
    replays = [so.explain(trial=draw, **options) for draw in range(30)]
    wounds = so.compare(trials=30, **options).distribution("wound")
    told = [replay.results["leadchrome"]["wound"] for replay in replays]
    assert dict(zip(wounds["label"], wounds["count"], strict=True)) == {
        w: told.count(w) for w in told
    }
    for replay, one in zip(replays, generate(30, points=55, favour="agility", seed=5), strict=True):
        assert f"agility 10, coordination {one.coordination}, nerve {one.nerve}," in " ".join(
            repr(replay).split()
        )


def test_only_systems_with_the_rules_are_covered():
    house = so.variant("leadchrome", name="house", switches={"mode": "quick"})
    result = so.compare(target="rolled", **SMALL | {"system": ["dkon", "leadchrome", house]})
    assert list(result.frame["not_covered"].notna()) == [True, False, False]
    assert "30 draws of characters" in repr(result)


def test_your_own_fighter_keeps_its_name():
    result = so.compare(target="rolled", catalogue=[Character().fighter("rolled")], **SMALL)
    assert "characters" not in result.frame


@pytest.mark.parametrize("command", ["compare", "duel"])
def test_it_reproduces_from_the_command_line(command, tmp_path):
    words = (
        f"{command} --target rolled --characters 40 --trials 400 --weapon 9mm --system leadchrome"
    )
    saved = tmp_path / "result.json"
    saved.write_text(CliRunner().invoke(app, [*words.split(), "--format", "json"]).stdout)
    stated = json.loads(saved.read_text())["rows"][0]
    assert stated["characters"] == 40
    assert so.load(saved).frame["effective_trials"][0] == approx(stated["effective_trials"])
    assert so.reproduce(saved)


@pytest.mark.parametrize(
    ("study", "options", "fault"),
    [
        (so.compare, {"exact": True}, "no exact answer"),
        (so.compare, {"characters": 5}, "characters: 5 is too small"),
        (so.compare, {"target": "rolled 50"}, "Cannot read the population"),
        (so.compare, {"target": "point buy 99"}, "24 to 73"),
        (so.compare, {"target": "rolled for nerv"}, "Did you mean 'nerve'"),
        (so.duel, {"target": "rolled skill 11"}, "skill: '11' is too large"),
        (so.rank, {"weapon": ["9mm", ".44"], "exact": True}, "no exact answer"),
        (so.stats, {}, "is a population"),
    ],
)
def test_bad_input(study, options, fault):
    with pytest.raises(so.InputError, match=fault):
        study(**SCENE | {"target": "rolled"} | options)
