"""A result gives its means, names what it left out, and says what its figures are of."""

import pytest
from pytest import approx

import shootout as so
from game.playing import attack, example, written
from results.solving import small_solver
from shootout.report.picker import picker
from shootout.report.shell import command

GUN = {"weapon": "9mm", "armour": "kevlar vest", "exact": True}
# Lead & Chrome's detailed wounds multiply with each hit.
BURSTS = {"system": "leadchrome", "weapon": ["Uzi", ".44 Magnum"], "burst": 20, "exact": True}
LEFT_OUT = "Too big to solve exactly, and so left out: Uzi"


def said(table):
    return " ".join(table.render().split())


def drawn(figure):
    texts = [*figure.texts, *(text for axes in figure.axes for text in axes.texts)]
    return " ".join(" ".join(text.get_text() for text in texts).split())


def test_a_distribution_gives_every_mean_even_in_its_short_form(tmp_path):
    (sheet := tmp_path / "gear.csv").write_text("name,damage\nA,d40\nB,d260\n")
    game = written(tmp_path, attack("foe.lost += 200 * roll(weapon.damage)\nreturn True"))
    asked = {"system": game, "catalogue": sheet, "weapon": ["A", "B"], "armour": "none"}
    exact = so.compare(**asked, exact=True)
    assert list(exact.table("lost").brief().shown["mean"][:3]) == ["4100", "26100", ""]
    rolled = so.compare(**asked, trials=2000).distribution("lost").groupby("weapon").first()
    assert (rolled["mean_lo"] < [4100, 26100]).all() and (rolled["mean_hi"] > [4100, 26100]).all()
    assert "mean" not in exact.table("outcome").shown


@pytest.mark.parametrize(
    ("study", "measure", "column", "heading"),
    [
        (so.fight, "attacks", "mean_attacks_when_ended", "mean when ended"),
        (so.aftermath, "days", "mean_days_to_heal_when_timed", "mean when timed"),
    ],
)
def test_its_mean_is_the_summarys(study, measure, column, heading):
    result = study(**GUN, system="dkon", max_attacks=3, play="plain")
    table = result.table(measure)
    means = table.frame.groupby(result.keys, sort=False)["mean"].first()
    assert list(means) == approx(list(result.frame[column]))
    assert heading in table.shown


@pytest.fixture(scope="module")
def partly():
    with small_solver():
        return so.compare(**BURSTS, armour=["none", "kevlar vest"])


def test_what_is_too_big_to_solve_is_named_in_every_table(partly, caplog):
    for table in (partly.brief(), partly.side_by_side(), partly.table("hits").brief()):
        assert LEFT_OUT in said(table) and "not worked out" in said(table)
        assert "no rule" not in said(table)
    caplog.clear()
    partly.render("csv", "hits")
    assert LEFT_OUT in caplog.text
    assert "too big to solve" in partly.where(weapon="Uzi").brief().opening[1]
    assert "left out" not in said(partly.where(weapon=".44 Magnum").brief())
    assert "not worked out" in picker(partly).model["measures"][0]["texts"]


@pytest.mark.parametrize("chart", ["outcomes", "distribution", "heat_map", "armour_gain"])
def test_and_on_every_chart(partly, chart):
    words = drawn(partly.plot(chart=chart))
    assert LEFT_OUT in words and "rule or stats" not in words


def test_a_target_out_of_range_is_not_for_want_of_a_rule():
    far = so.compare(**GUN, system="dkon", range_m=[10, 5000])
    assert list(far.brief().shown["hits"].str.strip()) == ["50.0%", "out of range"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"weapon": "knife", "range_m": 300}, "no armour, at arm's length whatever the range."),
        ({"weapon": "knife"}, "no armour, at arm's length."),
        ({"weapon": ["knife", "M16"], "range_m": 300}, "300 m, but at arm's length with the knife"),
        ({"weapon": ["knife", "M16"], "range_m": [5, 300]}, "at arm's length with the knife"),
    ],
)
def test_a_blow_is_struck_at_arms_length(options, words):
    result = so.fight(system="dkon", armour="none", exact=True, play="plain", **options)
    assert words in said(result.brief()) and words in drawn(result.plot())


def test_but_a_gun_and_a_duel_keep_their_range():
    far = {"system": "dkon", "armour": "none", "range_m": 300, "trials": 100, "play": "plain"}
    guns = so.fight(weapon=["knife", "M16"], **far).where(weapon="M16")
    for result in (guns, so.duel(weapon="knife", **far)):
        assert "at 300 m" in said(result.brief()) and "arm's" not in said(result.brief())


@pytest.mark.parametrize("weapon", ["9mm", "12-gauge 00 buck", "knife"])
def test_figures_per_hit_are_those_of_a_given_hit(weapon):
    asked = {"weapon": weapon, "armour": "kevlar vest", "range_m": 40, "out_after_s": 15}
    both = so.compare(**asked, trials=10_000).frame
    given = so.compare(**asked, trials=10_000, given_hit=True).frame
    for event in ("harm", "stun", "down", "kill", "fatal", "disable", "out"):
        assert (both[f"p_{event}_per_hit_lo"] <= given[f"p_{event}_hi"]).all()
        assert (both[f"p_{event}_per_hit_hi"] >= given[f"p_{event}_lo"]).all()


def test_games_are_compared_per_hit_first_and_per_attack_too():
    both, given = so.compare(**GUN), so.compare(**GUN, given_hit=True)
    assert list(both.frame["p_down_per_hit"]) == approx(list(given.frame["p_down"]))
    brief = both.brief()
    assert brief.opening[1] == given.brief().opening[1].replace("target", "target per hit")
    assert list(brief.shown["drops per hit"])[::2] == ["19.1%", "24.0%"]
    per_attack = so.compare(**GUN, given_hit=False).brief().shown["drops"]
    assert list(brief.shown["drops per attack"]) == list(per_attack)
    assert brief.shown.columns[1] == both.table().shown.columns[1] == "drops per hit"
    assert both.side_by_side().shown["[d-KonstruKtioN]"].item() == "24.0% (12.0%)"
    chart = both.plot()
    (dead,) = (bars for bars in chart.axes[0].containers if bars.get_label() == "dead")
    assert [bar.get_width() for bar in dead] == approx(list(given.frame["p_kill"]))
    assert "Drops per attack" in drawn(chart)


@pytest.mark.parametrize(
    "options",
    [{"system": "dkon"}, {"given_hit": False}, {"stance": "aimed"}, {"range_m": [5, 50]}],
    ids=str,
)
def test_one_game_or_a_question_about_the_roll_stays_per_attack(options):
    assert "per hit" not in said(so.compare(**GUN, **options).brief())


def test_several_blows_in_one_attack_are_not_called_one_hit():
    asked = {"system": [example("d20"), "dkon"], "weapon": "knife", "armour": "none"}
    assert "p_down_per_hit" in so.compare(**asked, exact=True).frame
    assert "p_down_per_hit" not in so.compare(**asked, set="knife.d20.attacks=2", exact=True).frame


def test_a_published_command_asks_for_the_same_figures():
    assert "--per-attack" in command(so.compare(**GUN, given_hit=False))
    assert "--per-attack" not in command(so.compare(**GUN))


def test_the_explorer_names_what_is_unsolved_and_follows_its_tick():
    with small_solver():
        shown = so.explore(**BURSTS, armour="none")
    assert LEFT_OUT in shown.table.value and "no rule" not in shown.table.value
    shown = so.explore(**GUN)
    shown.pickers["given_hit"].value = False
    assert "One attack" in shown.table.value and "per hit" not in shown.table.value
