"""Each starter agrees with its twin, and no longer does when one of the twin's numbers is off."""

import random
from itertools import product

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import shootout as so
from shootout.studies import coaching
from starters.careful import scripted
from twins import fantasy, fencing, wargame
from twins.sheets import STARTERS

TRIALS, BATTLES, DAYS = 20_000, 1000, 2000
MAX_ERRORS = 4  # standard ones. Of a hundred figures, one is further off on 1 seed in 150
WARGAME = {
    "system": STARTERS / "wargame" / "wargame.py",
    "catalogue": [STARTERS / "wargame" / f"{name}.csv" for name in ("units", "weapons")],
}
FENCING = {
    "system": STARTERS / "fencing" / "fencing.py",
    "catalogue": STARTERS / "fencing" / "fencers.csv",
}


def errors(ours, samples):
    """By figure, the standard errors between Shootout's mean and that of the twin's samples."""
    samples = pd.DataFrame(samples, dtype=float)
    assert {*samples} == {*ours}
    unseen = np.maximum(samples.mean(), 1) ** 2 / len(samples)  # a rare event may not have come up
    spread = np.sqrt(samples.var() + unseen)
    error = spread * np.sqrt(1 / samples.count() + 1 / TRIALS)
    return ((pd.Series(ours) - samples.mean()) / error).abs()


@pytest.mark.parametrize(
    "names",
    [
        ("Veterans", "carbine", "Zealots"),
        ("Scouts", "long rifle", "Veterans"),
        ("Infantry", "launcher", "Tank"),
        ("Tank", "cannon", "Veterans"),
        ("Walker", "autocannon", "Tank"),
    ],
)
def test_a_wargame_attack(names):
    asked = dict(zip(("shooter", "weapon", "target"), names, strict=True))
    result = so.compare(**WARGAME, **asked, armour="none", exact=True)

    def agrees(unit, gun, target):
        twin = wargame.attack(unit, gun, target)
        for place, measure in enumerate(("slain", "hurt")):
            chances = result.distribution(measure).set_index("value")["p"]
            expected = [float(twin.marginals[place].probability(n)) for n in range(13)]
            if [chances.get(n, 0) for n in range(13)] != approx(expected, abs=1e-9):
                return False
        return True

    unit, gun, target = (wargame.SHEET[name] for name in names)
    assert agrees(unit, gun, target)
    assert not agrees(unit, gun | {"piercing": gun["piercing"] - 1}, target | {"save": 3})


def test_a_wargame_battle_on_points():
    night = STARTERS / "wargame" / "match.toml"
    result = so.encounter(night, system=WARGAME["system"], play="plain", trials=TRIALS)
    ours = {name: result.frame[f"p_{name}"].item() for name in ("win", "tie", "wipe")}
    ours |= dict(enumerate(result.characters["mean_slain"]))
    sides = (
        "Infantry Infantry Tank Veterans",
        "Militia Militia Militia Scouts Scouts Walker Zealots",
    )
    armies = [[wargame.SHEET[name] for name in side.split()] for side in sides]

    def battles(number, **rules):
        dice = random.Random(1)
        for lead, slain in (wargame.battle(dice, *armies, **rules) for _ in range(number)):
            ends = {"win": lead > 0, "tie": lead == 0, "wipe": lead == -np.inf}
            yield ends | dict(enumerate(slain))

    assert errors(ours, battles(BATTLES)).max() < MAX_ERRORS
    assert errors(ours, battles(BATTLES // 4, rounds=4)).max() > MAX_ERRORS


@pytest.mark.parametrize(("move", "luck"), [*product(fencing.MOVES, ("no", "yes"))])
def test_a_fencing_exchange(move, luck):
    """A target who is passive always cuts."""
    pins, pair = (
        [f"ally.move={move}", f"ally.spend luck={luck}"],
        {"shooter": "Duellist", "target": "Master"},
    )
    result = so.compare(**FENCING, **pair, weapon="sabre", armour="none", pin=pins, exact=True)
    ours = [result.histogram(name, 2)[0, 1] for name in ("shooter_taken", "taken")]
    me, foe = (fencing.SHEET[name] for name in pair.values())
    assert ours == approx(fencing.exchange(me, foe, move, "cut", luck == "yes"), abs=1e-9)
    if move != "feint":
        slip = fencing.exchange(me | {"skill": 1}, foe, move, "cut", luck == "yes")
        assert ours != approx(slip, abs=1e-3)


def test_the_best_play_of_a_bout():
    (row,) = so.duel(**FENCING, shooter="Duellist", target="Novice", exact=True).frame.itertuples()
    score = fencing.bout(fencing.SHEET["Duellist"], fencing.SHEET["Novice"])
    assert row.p_win + row.p_draw / 2 == approx(score(1, 3), abs=1e-5)
    assert row.p_win + row.p_draw / 2 != approx(score(1, 2), abs=1e-2)


@pytest.fixture(scope="module")
def careful_day(tmp_path_factory):
    rules = scripted(tmp_path_factory.mktemp("careful") / "fantasy.py")
    return so.encounter(
        STARTERS / "fantasy" / "day.toml", system=rules, play="plain", trials=TRIALS
    )


def day_errors(result, number):
    ours, dice, days = {}, random.Random(1), []
    for row in result.frame.itertuples():
        ours |= {f"win {row.fight}": row.p_win, f"death {row.fight}": row.p_any_death}
    deeds = [column.removeprefix("mean_") for column in result.spending]
    for row, deed in product(result.resources.to_dict("records"), deeds):
        ours[f"{row['character']} {deed} {row['fight']}"] = row[f"mean_{deed}"]
    for row, deed in product(result.whole_night.characters.to_dict("records"), deeds[:-1]):
        ours[f"{row['character']} {deed}"] = row[f"mean_{deed}"]
    for _ in range(number):
        fights, day = [*fantasy.Day(dice).play()], {}
        for fight in (1, 2, 3):
            day[f"win {fight}"], day[f"death {fight}"], _ = fights[:fight][-1]
        for hero, deed in product(fantasy.PARTY, deeds):
            amounts = [tally[hero, deed] for *_, tally in fights]
            day |= {f"{hero} {deed} {fight}": each for fight, each in enumerate(amounts, 1)}
            day |= {f"{hero} {deed}": sum(amounts)} if deed != deeds[-1] else {}
        days.append(day)
    return errors(ours, days)


def test_a_fantasy_day(careful_day):
    assert day_errors(careful_day, DAYS).max() < MAX_ERRORS


@pytest.mark.parametrize(("name", "stat"), [("Wizard", "slots"), ("burning hands", "targets")])
def test_a_fantasy_day_with_a_slip(careful_day, monkeypatch, name, stat):
    monkeypatch.setitem(fantasy.SHEET[name], stat, fantasy.SHEET[name][stat] - 1)
    assert day_errors(careful_day, DAYS // 10).max() > MAX_ERRORS


@pytest.mark.end_to_end
def test_good_play_wins_the_day_as_often_as_a_careful_script(careful_day):
    rules, day = (STARTERS / "fantasy" / name for name in ("fantasy.py", "day.toml"))
    good = so.encounter(day, system=rules, foe_play="plain", trials=TRIALS)
    assert good.frame["p_win_lo"].iloc[-1] > careful_day.frame["p_win_hi"].iloc[-1]


@pytest.mark.end_to_end
def test_the_day_is_learned_alike_on_any_number_of_threads(monkeypatch):
    rules, day = (STARTERS / "fantasy" / name for name in ("fantasy.py", "day.toml"))
    asked, policies = {"foe_play": "good", "trials": 10, "training": 2000}, []
    for threads in (1, 2):
        monkeypatch.setattr(coaching, "_kept", {})
        policies.append(
            so.encounter(day, system=rules, threads=threads, **asked).provenance["policies"]
        )
    assert policies[0] == policies[1]
