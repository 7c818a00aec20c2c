"""Every analysis of every study recovers what was planted, for fixed fighters and populations."""

import pytest
from pytest import approx

import shootout as so
from shootout.studies.registry import study_named, study_names

GAME = "leadchrome"
WEAK, STRONG = (
    so.Weapon(name=name, leadchrome={"pen": 3, "dc": dc}, dkon={"e_factor": e_factor})
    for name, dc, e_factor in (("weak", 1, 20), ("strong", 6, 2))  # [d] has them the other way
)
NIGHT = {"party": ["average, 9mm"], "fight": [{"foes": ["average, 9mm"]}]}
# Each study's options, a measure, the study's own column for it, and 1 if more is better.
STUDIES = {
    "compare": ({"given_hit": False}, "down", "p_down", 1),
    "fight": ({"max_attacks": 500}, "attacks", "mean_attacks_when_ended", -1),
    "duel": ({"target_weapon": "9mm"}, "win", "p_win", 1),
    "encounter": ({"night": NIGHT}, "win", "p_win", 1),
    "aftermath": ({"after": "attack", "care": "none", "times_s": 15}, "out_15s", "p_out_15s", 1),
}
PEOPLE = {"fixed": {}, "rolled": {"target": "rolled", "characters": 60}}


class Planted:
    def __init__(self, study, people, folder):
        own, self.measure, self.column, self.better = STUDIES[study]
        self.study, self.folder = study, folder
        self.options = {"system": GAME, "armour": "none", "trials": 6000, "play": "plain"}
        self.options |= own | PEOPLE[people]
        self.asked = {**self.options, "study": study, "exact": False}

    def figures(self, **options):
        """As the study itself gives them."""
        return list(getattr(so, self.study)(**self.options | options).frame[self.column])


def diff(p):
    found = so.diff(**p.asked, weapon=[WEAK, STRONG], measure=p.measure)
    (row,) = found.frame.itertuples()
    assert [row.before, row.after] == approx(p.figures(weapon=[WEAK, STRONG]))
    assert row.verdict == ("higher" if p.better > 0 else "lower")
    return found


def solve(p):
    shooters = [so.Fighter(name=f"skill {n}", leadchrome={"skill": n}) for n in (3, 4)]
    halfway = sum(p.figures(weapon=STRONG, shooter=shooters)) / 2
    goal = f"{p.measure}{'>' if p.better > 0 else '<'}{halfway}"
    found = so.solve("shooter.leadchrome.skill", goal, **p.asked, weapon=STRONG, between=(1, 6))
    # An interval may leave the value on either side of the edge undecided.
    (fits,) = found.frame.query("verdict == 'fits'").itertuples()
    assert fits.least in (4, 5) and fits.most == 6 and found.frame["least"].min() in (3, 4)
    return found


def rank(p):
    found = so.rank(**p.asked, weapon=[WEAK, STRONG], measure=p.measure)
    rows = found.frame[["weapon", "status"]].to_numpy().tolist()
    assert rows == [["strong", "dominant"], ["weak", "dominated"]]
    figures = found.frame[found.told["column"]]
    assert list(figures) == approx(p.figures(weapon=[STRONG, WEAK]))
    return found


def disagree(p):
    # Only Lead & Chrome makes characters, so the other side of a population is a variant of it.
    mirror = so.variant(GAME, "mirror")
    guns = [
        so.Weapon(name=f"dc {a}", leadchrome={"pen": 3, "dc": a}, mirror={"pen": 3, "dc": b})
        for a, b in ((1, 6), (6, 1))
    ]
    found = so.disagree(**p.asked | {"system": [GAME, mirror]}, weapon=guns, measure=p.measure)
    assert found.details["agreement"]["tau"][0] == -1
    assert list(found.details["reversals"].loc[0, ["prefers", "other_prefers"]]) == ["dc 6", "dc 1"]
    return found


def stat_sensitivity(p):
    options = {"weapon": STRONG, "measure": p.measure, "of": "shooter"}
    found = so.sensitivity(**p.asked, **options, only=["skill", "agility"])
    rows = found.frame.set_index("stat")
    worth = p.better * rows.loc["skill", [f"{p.measure}_per_point_{end}" for end in ("lo", "hi")]]
    assert rows.index[0] == "skill" and (worth > 0).all()
    assert rows.loc["agility", "read"] == (not study_named(p.study).is_passive)
    return found


def rule_sensitivity(p):
    options = {"weapon": STRONG, "measure": p.measure, "only": "close_difficulty"}
    found = so.sensitivity(**p.asked, **options, vary="rules")
    change = found.frame.set_index("value")["change"]
    (usual,), (harder,) = (
        p.figures(weapon=STRONG, rule={f"{GAME}.close_difficulty": n}) for n in (15, 17)
    )
    assert change["17"] == approx(harder - usual) and harder != usual
    return found


def sweep(p):
    top = {key: p.asked[key] for key in ("study", "trials", "characters") if key in p.asked}
    axes = {key: value for key, value in p.options.items() if key not in top}
    axes |= {"weapon": [WEAK], "weapon.leadchrome.dc": [1, 6]}
    so.sweep.run({**top, "axes": axes}, p.folder / "store", progress=False)
    found = so.sweep.load(p.folder / "store")
    assert list(found.frame[p.column]) == p.figures(weapon=[WEAK, STRONG])
    return found


ANALYSES = diff, solve, rank, disagree, stat_sensitivity, rule_sensitivity, sweep


def test_no_study_is_left_out():
    assert sorted(STUDIES) == sorted(study_names())


def mixes():
    """Characters are drawn in the same way for every study, so the quick tests draw for two."""
    for study in STUDIES:
        for people in PEOPLE:
            is_quick = people == "fixed" or study in ("compare", "duel")
            yield pytest.param(study, people, marks=() if is_quick else pytest.mark.long)


@pytest.mark.parametrize(("study", "people"), [*mixes()])
@pytest.mark.parametrize("analysis", ANALYSES)
def test_it_recovers_what_was_planted(analysis, study, people, tmp_path):
    found = analysis(Planted(study, people, tmp_path))
    assert ("draws of characters" in found.method()) == (people == "rolled")
    if people == "fixed":
        found.save(tmp_path / "found.json")
        assert so.reproduce(tmp_path / "found.json").differences == []
        assert so.load(tmp_path / "found.json").plot().axes


def test_a_finding_and_a_sweep_of_a_population_reproduce(tmp_path):
    planted = Planted("fight", "rolled", tmp_path)
    for analysis in (diff, sweep):
        analysis(planted).save(tmp_path / "found.json")
        assert so.reproduce(tmp_path / "found.json").differences == []


def test_a_sweep_of_a_population_is_topped_up_to_the_same_counts(tmp_path):
    axes = {"system": GAME, "weapon": "9mm", "armour": "none", "target": ["rolled", "average"]}
    for trials in (130, 2000):
        so.sweep.run({"trials": trials, "characters": 30, "axes": axes}, tmp_path, progress=False)
    stored, whole = (
        so.sweep.load(tmp_path).frame,
        so.compare(**axes, trials=2000, characters=30).frame,
    )
    assert list(stored["p_down"]) == list(whole["p_down"])
    assert stored["effective_trials"][0] < 2000 == stored["effective_trials"][1]


def test_each_character_of_a_population_moves_from_their_own_stat():
    asked = {"system": GAME, "weapon": "9mm", "armour": "none", "trials": 3000, "characters": 30}
    found = so.sensitivity(study="compare", measure="hit", shooter="rolled", only="skill", **asked)
    usual, better = so.compare(shooter=["rolled skill 3", "rolled skill 4"], **asked).frame["p_hit"]
    assert found.frame["hit_up"][0] == approx(better - usual) and better > usual


def test_a_sides_size_is_a_number_like_any_other(tmp_path):
    asked = {"system": "dkon", "shooter": "elite", "trials": 4000, "play": "plain"}
    sides = [f"1v{n}" for n in range(1, 5)]
    wins = list(so.duel(**asked, sides=sides).frame["p_win"])
    goal = f"win>{(wins[1] + wins[2]) / 2}"
    found = so.solve("sides.targets", goal, study="duel", between=(1, 4), **asked).frame
    assert found[["sides", "verdict", "most"]].to_numpy().tolist() == [["1vN", "fits", 2]]
    axes = {
        "system": "dkon",
        "shooter": "elite",
        "play": "plain",
        "sides.targets": {"from": 1, "to": 4},
    }
    so.sweep.run({"study": "duel", "trials": 4000, "axes": axes}, tmp_path, progress=False)
    stored = so.sweep.load(tmp_path).frame
    assert (list(stored["sides"]), list(stored["p_win"])) == (sides, wins)


def test_seconds_are_on_each_sides_own_clock():
    asked = {"system": "dkon", "weapon": "9mm", "armour": "none", "trials": 2000, "play": "plain"}
    (usual,) = so.fight(**asked).frame["mean_seconds_when_ended"]
    slower = {"dkon.turn_s": 2.5 * so.fight(**asked).frame["beat_s"][0]}
    (row,) = so.diff(**asked, study="fight", measure="seconds", rule=slower).frame.itertuples()
    assert (row.before, row.after) == approx((usual, 2.5 * usual))
    assert row.difference_lo < 1.5 * usual < row.difference_hi


def test_a_fast_gun_that_loses_per_hit_is_not_dominated_in_a_duel():
    fast = so.Weapon(name="fast", kind="smg", rate_of_fire=900, leadchrome={"pen": 3, "dc": 2})
    heavy = so.Weapon(
        name="heavy", kind="handgun", rate_of_fire=30, leadchrome={"pen": 3, "dc": 2.5}
    )
    asked = {"weapon": [fast, heavy], "system": GAME, "armour": "none"}
    assert list(so.rank(**asked).frame["weapon"]) == ["heavy", "fast"]
    duels = so.rank(**asked, study="duel", burst=6, play="plain", trials=4000)
    assert list(duels.frame["weapon"]) == ["fast", "heavy"] and "9mm Parabellum" in duels.title


def test_a_solve_for_one_of_a_studys_own_options_reproduces():
    asked = {"study": "aftermath", "system": "asmrb", "care": "medic", "trials": 300}
    assert so.reproduce(so.solve("delay_s", "survives>0.9", between=(1, 3), exact=False, **asked))


def test_a_long_possible_fight_does_not_blur_a_ranking_by_seconds():
    asked = {
        "weapon": ["9mm", "M14"],
        "armour": "none",
        "system": GAME,
        "trials": 2000,
        "play": "plain",
    }
    found = so.rank(study="fight", measure="seconds", **asked).frame
    assert list(found["status"]) == ["dominant", "dominated"]
