"""Rules mean what they say, whatever else the game, the sheet or the machine holds."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

import plainly
import shootout as so
from game.playing import HEAD, attack, exact, example, stats, written

SEVERAL = HEAD.replace("bonus: int = 2", "attacks: int = 3")
KILLS = attack("foe.harmed = foe.down = True\nreturn True")
SOLO = {"party": ["average"], "fight": [{"foes": ["average"]}]}


def lost(path, **options):
    found = so.compare(system=path, exact=True, **{"armour": "none"} | options).distribution("lost")
    return (found["value"] * found["p"]).sum()


@pytest.mark.parametrize(
    ("body", "mean"),
    [
        ("foe.lost += 1", 3),
        ("foe.lost += 1 + (weapon.attacks > 5)", 3),
        ("foe.lost += 4 - weapon.attacks", 3),
        ("foe.lost += roll('d1', times=1 + (weapon.attacks > 5))", 3),
        ("for _ in range(2 if weapon.attacks > 1 else 1):\n    foe.lost += 1", 6),
        ("foe.lost += roll('d1', times=weapon.attacks)", 3),
        ("n = weapon.attacks\nn *= 2\nm = n\nfor _ in range(m):\n    foe.lost += 1", 6),
        ("n, m = weapon.attacks, 1\nfoe.lost += roll('d1', n)", 3),
        ("n = weapon.attacks\nwhile n > 0:\n    n -= 1\n    foe.lost += 1", 3),
        ("foe.lost += pool(weapon.attacks)", 3),
    ],
)
def test_a_turn_is_so_many_attacks_unless_the_rules_count_them_out(tmp_path, body, mean):
    pool = "def pool(size):\n    return roll('d1', times=size)"
    assert lost(written(tmp_path, pool, attack(f"{body}\nreturn True"), head=SEVERAL)) == mean


@pytest.mark.parametrize("written_as", ["d6", "1d6"])
def test_dice_equal_their_text_among_many_others(tmp_path, written_as):
    path = written(tmp_path, attack(f"return weapon.damage == '{written_as}'"))
    weapons = [so.Weapon(name=f"w{n}", stats={"mine": {"damage": f"d6+{n}"}}) for n in range(300)]
    weapons.append(so.Weapon(name="plain", stats={"mine": {"damage": "d6"}}))
    found = so.compare(system=path, weapon=weapons, armour="none", trials=10).frame
    assert list(found["weapon"][found["p_hit"] == 1]) == ["w0", "plain"]


def test_a_fraction_of_initiative_counts(tmp_path):
    path = written(tmp_path, KILLS, "def initiative(me):\n    return 5 + me.hit_points / 1000")
    slow = {"target": "civilian", "set": {"civilian.mine.hit_points": 9}}
    assert plainly.duel(system=path, armour="none", trials=200, **slow).frame["p_win"].item() == 1


def test_nested_loops_run(tmp_path):
    body = "for _ in range(110):\n    for _ in range(100):\n        foe.lost += 1\nreturn True"
    assert lost(written(tmp_path, attack(body))) == 11_000


def test_lists_made_in_play_and_many_fields(tmp_path):
    fields = (
        "".join(f"\n    field_{n}: int" for n in range(20)) + "\n    t: Annotated[list[int], 3]"
    )
    body = """
        dice = [roll("d2") for _ in range(weapon.bonus)]
        foe.field_19 = foe.t[dice[0]] = len([each for each in dice if each > 1])
        foe.lost = foe.field_19 + sum(foe.t)
        return True
    """
    head = HEAD.replace("marked: bool", f"marked: bool{fields}")
    assert lost(written(tmp_path, attack(body), head=head)) == approx(2)


def test_nobody_gives_care_that_does_nothing(tmp_path):
    body = "foe.harmed = True\nfoe.down = foe.bleeding = roll('d4') == 1\nreturn True"
    path = written(tmp_path, attack(body), "def bleed(me):\n    me.dead = roll('d20') == 1")

    def wins(**aid):
        night = {"party": [{"who": "3 x average", **aid}], "fight": [{"foes": ["3 x average"]}]}
        return plainly.encounter(night, system=path, trials=500).frame["p_win"].item()

    assert wins(first_aid=True) == wins()


def test_harm_done_in_a_turn_is_credited(tmp_path):
    path = written(tmp_path, KILLS, "def turn(me, fight):\n    fight.foe.down = True")
    found = plainly.encounter(SOLO, system=path, trials=200)
    assert 0 < found.frame["p_win"].item() == approx(found.characters["mean_dropped"].item())


def test_a_party_that_wins_and_bleeds_out_has_one_outcome(tmp_path):
    both = attack("me.harmed = me.bleeding = foe.harmed = foe.down = True\nreturn True")
    bleed = "def bleed(me):\n    me.lost += 1\n    me.dead = me.lost > 3"
    (row,) = plainly.encounter(
        SOLO, system=written(tmp_path, both, bleed), trials=200
    ).frame.itertuples()
    assert (row.p_win, row.p_wipe) == (0, 1)


def test_a_games_name_is_not_respelt(tmp_path):
    path = tmp_path / "armor_wars.py"
    path.write_text(Path(example("tunnels")).read_text("utf-8"), "utf-8")
    row = exact(so.compare, str(path), set=stats("armor_wars", bonus=12))
    assert (row.system, row.p_hit) == ("armor_wars", approx(1))
    (tmp_path / "gear.csv").write_text("name,armor_wars.bonus\nClub,1\n", "utf-8")
    listed = exact(so.compare, str(path), catalogue=tmp_path / "gear.csv", weapon="Club")
    own = exact(so.compare, str(path), weapon=so.Weapon(name="Club", armor_wars={"bonus": 1}))
    assert listed.p_hit == own.p_hit == approx(1 / 2)


def test_a_plain_game_keeps_the_names_that_a_gun_game_gives_meaning(tmp_path):
    names = "KINDS = ROLLS = QUIRKS = ANNEX = LABELS = KEY_STATS = UNREAD = THROWN = Wound = 3"
    head = HEAD.replace("hit_points: int = 10", "fresh: int = 2")
    rule = attack("foe.lost = KINDS + foe.fresh\nreturn True")
    assert lost(written(tmp_path, names, rule, head=head)) == 5


@pytest.mark.parametrize(
    "looked_up", ['{"Orc": 4}[foe.kin]', '{"1d6": 4}[weapon.damage]', '4 * (foe.kin in {"ORC"})']
)
def test_explain_finds_the_same_entry_as_play(tmp_path, looked_up):
    head = HEAD.replace("hit_points: int = 10", 'kin: str = "orc"')
    path = written(tmp_path, attack(f"foe.lost = {looked_up}\nreturn True"), head=head)
    assert so.explain(system=path).results["mine"]["lost"] == lost(path) == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_run_goes_on_when_the_cache_can_take_no_more(tmp_path):
    code = f"""if True:
        import resource, shootout
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        print(shootout.compare(system={example("tunnels")!r}, armour="none", trials=9).frame.shape)
    """
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-Bc", code], env=cold, capture_output=True, text=True)
    assert done.stdout.startswith("(1, "), done.stderr
    assert not any(each.stat().st_size for each in tmp_path.rglob("*") if each.is_file())
