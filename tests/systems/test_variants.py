"""House rules as data."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

import shootout as so
from shootout.game.variants import recipe
from shootout.runtime import programs
from shootout.systems.registry import SHIPPED

FLAT = Path(__file__).parents[2] / "examples" / "flat-tasks.toml"
MAGNUM = {"weapon": ".44 Magnum", "armour": "none"}


def exactly(system, event, **options):
    frame = so.compare(**MAGNUM | options, system=system, exact=True).frame
    return frame[f"p_{event}"].tolist()


def test_one_d10_for_tasks():
    """Coordination 6 and skill 3 against 20. A 1 fails; a 10 adds a die, and so reaches 11."""
    flat = so.variant("leadchrome", "Flat Tasks", dice={"task": "1D10"})
    assert exactly(["leadchrome", flat], "hit") == pytest.approx([0.55, 0.1])
    assert exactly(flat, "hit", range_m=2) == pytest.approx([0.5])
    assert exactly(flat, "hit", range_m=20) == pytest.approx([0.1 * 0.5])


def test_other_attack_dice_keep_their_own_natural_results():
    swingy = so.variant("asmrb", "swingy", dice={"attack": "d20"}, switches={"attack_base": 100})
    assert exactly(swingy, "hit") == pytest.approx([19 / 20])


def test_a_whole_location_table_on_other_dice():
    heads = so.variant(
        "dkon",
        "heads",
        dice={"location": "2d6"},
        tables={"location_rolls": {"2-6": "Head", "7+": "left leg"}, "head_death": {"1+": 100}},
    )
    to_head = float((2 @ d(6)).probability("<=", 6))
    assert exactly(heads, "kill", given_hit=True) == pytest.approx([to_head])
    assert exactly(heads, "kill", location="head", given_hit=True) == pytest.approx([1])


def test_a_wound_table():
    deadly = so.variant(
        "leadchrome", "deadly", tables={"lethal_wounds": {"0+": "death/amputation"}}
    )
    assert exactly(deadly, "kill", given_hit=True) == pytest.approx([5 / 20])  # skull to heart


def test_a_column_of_a_table_and_a_formula_constant():
    soft = so.variant("asmrb", "soft", tables={"locations": {"hand": {"body_x": 20}}})
    assert exactly(["asmrb", soft], "kill", aim_at="hand", given_hit=True) == pytest.approx([0, 1])
    halved = so.variant("dkon", "halved", switches={"e_factor_divisor": 100})
    frame = so.stats(system=["dkon", halved], weapon="9mm", stats="formula").frame
    usual, changed = frame[frame["stat"] == "e_factor"]["unrounded"]
    assert changed == pytest.approx(usual / 2)


def test_a_variant_takes_its_parents_stats_unless_it_has_its_own():
    changes = ["9mm.asmrb.dc=9", "9mm.asmrb.piercing=1", "9mm.hero.piercing=2"]
    frame = so.stats(system=["asmrb", "hero"], weapon="9mm", set=changes).frame
    values = frame.set_index(["system", "stat"])["value"]
    assert [values["hero", "dc"], values["hero", "piercing"], values["asmrb", "piercing"]] == [
        9,
        2,
        1,
    ]


def test_stock_hero_is_plain_defence():
    """2d6 at the chest, x3 +1 STUN, against DEF 14 and PD 2: the vest stops all BODY."""
    options = {"armour": "kevlar vest", "aim_at": "chest", "given_hit": True}
    stun = (2 @ d(6)) * 4 - 16
    assert exactly("hero", "stun", **options) == pytest.approx([float(stun.probability(">", 10))])
    assert exactly("hero", "down", **options) == pytest.approx([float(stun.probability(">=", 20))])
    assert exactly("hero", "fatal", **options) == [0]
    asmrb, hero = exactly(["asmrb", "hero"], "kill", given_hit=True)
    assert hero < asmrb  # no Mortality roll


@pytest.mark.parametrize("study", [so.compare, so.fight, so.duel])
def test_a_variant_compiles_nothing_and_an_empty_one_counts_as_its_parent(study):
    asked = {**MAGNUM, "trials": 500, "play": "plain"}
    parent = study(**asked, system="dkon")
    compiled = programs._kept.cache_info().misses
    other = so.variant("dkon", "other", dice={"wound shock": "d12"})
    both = study(**asked, system=[so.variant("dkon", "same"), other])
    assert programs._kept.cache_info().misses == compiled
    assert both.where(system="same").counts.equals(parent.counts)
    assert not both.where(system="other").counts.equals(parent.counts)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_template_reads_back_as_the_same_rules(name, tmp_path):
    (tmp_path / "mine.toml").write_text(so.template(name), "utf-8")
    frame = so.compare(system=[name, tmp_path / "mine.toml"], exact=True).frame
    usual, mine = (frame[frame["system"] == each]["p_fatal"] for each in (name, "my_rules"))
    assert usual.tolist() == mine.tolist()


def test_a_result_names_a_variants_changes_and_reproduces_without_its_file(tmp_path):
    (rules := tmp_path / "flat.toml").write_bytes(FLAT.read_bytes())
    result = so.compare(**MAGNUM, system=rules, trials=1000)
    assert "Task = 1d10, its own" in " ".join(result.notes())
    (tmp_path / "saved.json").write_text(result.render("json"), "utf-8")
    rules.unlink()
    assert so.reproduce(tmp_path / "saved.json")


def test_a_recipe_holds_only_what_differs():
    made = so.variant("hero", "mine", switches={"set_ocv": 0}, dice={"attack": "3d6"})
    assert recipe(made)["parent"] == "asmrb"
    assert recipe(made)["dice"] == recipe(made)["tables"] == {}
    assert "piercing" in recipe(made)["switches"] and "set_ocv" not in recipe(made)["switches"]


def test_diff_pairs_a_variant_with_its_parent():
    row = so.diff(**MAGNUM, system=["leadchrome", FLAT], measure="hit", exact=True).frame.iloc[0]
    assert (row["system"], row["before"], row["after"]) == (
        "flat",
        pytest.approx(0.55),
        pytest.approx(0.5),
    )


def test_a_sweep_takes_a_rules_file_from_beside_itself_and_notices_a_change(tmp_path):
    rules, sweep = tmp_path / "house.toml", tmp_path / "sweep.toml"
    rules.write_text('parent = "dkon"\n[tables.head_death]\n"1+" = 5')
    sweep.write_text('trials = 100\n[axes]\nsystem = ["dkon", "house.toml"]\n"house.neck" = "all"')
    so.sweep.run(sweep, tmp_path / "out", progress=False)
    systems = so.sweep.load(tmp_path / "out").frame["system"]
    assert (systems == "house").sum() == 2 * (systems == "dkon").sum() > 0
    rules.write_text('parent = "dkon"\n[tables.head_death]\n"1+" = 95')  # so that a count moves
    with pytest.raises(so.InputError, match="rules of house have changed"):
        so.sweep.run(sweep, tmp_path / "out", progress=False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[tables.head_death]\n"1-3" = 5\n"5+" = 9', "head_death: There is a gap: no row holds 4"),
        ('[tables.head_death]\n"1-5" = 5\n"5+" = 9', r"Rows 1-5 and 5\+ overlap"),
        ('[tables.head_death]\n"2+" = 5', "no row holds 1"),
        ('[tables.head_death]\n"1-9" = 5', r"no row holds 10\+"),
        ('[tables.head_death]\n"1-49" = 5\n"50+" = 9', "may begin at 40"),
        ('[tables.head_death]\n"1+" = 101', "too large"),
        ('[tables.head_death]\n"low" = 1', "is no row"),
        ("[tables.head_death]", "no rows"),
        ('[tables.head_deth]\n"1+" = 1', "Did you mean 'head_death'"),
        ('[tables.location_rolls]\n"1-99" = "head"', "no row holds 100"),
        ('[tables.location_rolls]\n"1-101" = "head"', "must hold 1-100"),
        ('[tables.location_rolls]\n"1+" = "haed"', "Did you mean 'head'"),
        ("[tables.bleeding]\nsimple = { unaided = 9 }", "simple.unaided: 9 is too large"),
        ("[tables.bleeding]\nsimple = 2", "Write row simple as"),
        ('[dice]\nlocation = "d20"', "Give tables.location_rolls"),
        ('[dice]\nlocation = "9d9"', "limit"),
        ('[dice]\nattack = "d20"', "cannot change"),
        ('[dice]\ndeath = "d20+1"', "not a roll of like dice"),
        ('[switches]\nneck = "leg"\nnek = 1', "switches.neck.*\n.*house.toml: switches.nek"),
        ('neck = "head"', r"goes under \[switches\]"),
        ("dice = 3", "dice must be a table"),
        ('name = "asmrb"', "already"),
        ('name = "weapon"', "Rename"),
    ],
)
def test_a_bad_rules_file_is_refused(text, message, tmp_path):
    (tmp_path / "house.toml").write_text(f'parent = "dkon"\n{text}')
    with pytest.raises(so.InputError, match=f"house.toml: .*{message}"):
        so.rules(tmp_path / "house.toml")


def test_two_different_variants_may_not_share_a_name():
    twins = [so.variant("dkon", "mine", switches={"neck": neck}) for neck in ("head", "limb")]
    with pytest.raises(so.InputError, match="Two different systems"):
        so.rules(twins)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.dictionaries(st.from_regex(r"\A\d{1,2}(-\d{1,2}|\+)?\Z"), st.integers(-1, 101), max_size=4)
)
def test_any_table_is_refused_or_holds_each_number_once(rows):
    try:
        made = so.variant("dkon", "any", tables={"head_death": rows})
    except so.InputError:
        return
    for number in range(1, 120):
        [value] = [value for key, value in rows.items() if holds(key, number)]
        assert value == [v for first, v in made.rules.head_death if first <= number][-1]


def holds(key, number):
    first, *last = key.replace("+", "-999").split("-")
    return int(first) <= number <= int(last[0] if last else first)
