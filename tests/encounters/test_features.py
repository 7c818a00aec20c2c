"""Each key of a night does what it says. Most are read from the story of an uncompiled trial."""

import numpy as np
import pytest

import plainly
import shootout as so
from encounters.nights import GAMES, bins, deeds, job_of, night, played, stories
from shootout.combat.duel import BOTH_DOWN, WIN
from shootout.combat.night import DEATHS, RESULT, WIPE
from shootout.runtime.playing import Simulator
from shootout.systems.asmrb import rounds as asmrb
from shootout.systems.dkon import rounds as dkon
from shootout.systems.dkon.effects import LOST
from shootout.systems.dkon.switches import LEFT_LEG
from shootout.systems.leadchrome import effects
from shootout.systems.leadchrome import rounds as leadchrome
from shootout.systems.leadchrome import switches as body


def hero(who="average, M14", **keys):
    return {"who": who, "name": "Hero", **keys}


def hero_deeds(document, system="dkon", trials=6, **options):
    return [deeds(events, "Hero") for _, events in stories(document, system, trials, **options)]


def attacks(own):
    return [deed.removeprefix("attacks ") for deed in own if deed.startswith("attacks ")]


def fresh(system, who, **options):
    job = job_of(night([who], ["average, 9mm"], range_m=30), system, **options)
    return job.system.hooks.state.with_traits(job.plan.fights[0].roles[0].traits)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize(
    ("targeting", "first"),
    [
        ("nearest", {"near"}),
        ("weakest", {"weak"}),
        ("most dangerous", {"deadly"}),
        ("random", {"near", "weak", "deadly"}),
    ],
)
def test_targeting(system, targeting, first):
    foes = [
        {"who": "average, .22 Long Rifle, NIJ IV + helmet", "name": "near", "range_m": 4},
        {"who": "civilian, .22 Long Rifle", "name": "weak", "range_m": 5},
        {"who": "elite, M14, NIJ IV + helmet", "name": "deadly", "range_m": 5},
    ]
    document = night([hero("elite, 9mm", targeting=targeting)], foes, surprise="party")
    told = hero_deeds(document, system, 12 if targeting == "random" else 3, max_seconds=1)
    assert {attacks(own)[0] for own in told} == first


def test_a_sidearm_is_drawn_when_the_ammunition_is_gone_and_then_the_fighter_leaves():
    gear = {"ammunition": 2, "sidearm": ".22 Long Rifle", "sidearm_ammunition": 1}
    document = night([hero(**gear)], ["average, 9mm"])
    for measures, events in stories(document, "dkon", 3, hit_chance=0.001):
        assert deeds(events, "Hero") == [
            *("attacks average", "attacks average", "turns to their sidearm", "attacks average"),
            "has nothing left to fight with, and leaves",
        ]
        assert (measures["rounds"], measures["wipe"], measures["casualties"]) == (3, 0, 0)


def test_ammunition_is_for_the_whole_night():
    fights = [{"foes": ["civilian, knife"]}] * 3
    result = played({"party": [hero("elite, M14", ammunition=4)], "fight": fights}, fight=3)
    assert list(result.rows("rounds").groupby("cell")["value"].max()) == [4, 4, 4]


def test_a_two_handed_gun_gives_way_to_a_pistol_when_an_arm_is_crippled():
    arms = {"location": "arms", "given_hit": True, "max_seconds": 9}
    document = night([hero(sidearm=".22 Long Rifle")], ["elephant, 9mm"], surprise="foes")
    told = hero_deeds(document, "leadchrome", 12, **arms)
    drawn = [own for own in told if "turns to their sidearm" in own]
    assert any(attacks(own[own.index("turns to their sidearm") :]) for own in drawn)
    unhurt = hero_deeds(document, "leadchrome", 12, **arms | {"location": "legs"})
    assert not any("turns to their sidearm" in own for own in unhurt)


def test_the_weapon_that_reaches_is_used_on_the_foe_that_it_reaches():
    guns = [so.Weapon(name=f"to {m}", max_range_m=m, dkon={"e_factor": 9}) for m in (10, 50)]
    foes = [{"who": "3 x average, to 10", "range_m": 90}, {"who": "thug, to 10", "range_m": 40}]
    asked = {"catalogue": guns, "max_seconds": 8}
    for own in hero_deeds(night([hero("average, to 10", sidearm="to 50")], foes), **asked):
        assert own[:2] == ["turns to their sidearm", "attacks thug"]
    for own in hero_deeds(night([hero("average, to 10")], foes), **asked):
        assert {*own} == {"cannot reach thug with any weapon"}


def test_nobody_attacks_or_is_attacked_before_arriving():
    document = night([hero()], [{"who": "thug, 9mm", "arrives": 3}])
    assert {measures["result"] for measures, _ in stories(document, "dkon", 3, max_seconds=8)} == {
        3
    }
    assert hero_deeds(document, max_seconds=8) == [[]] * 6
    assert any(map(attacks, hero_deeds(document, max_seconds=12)))


def grenadier(range_m):
    party = [hero("average, .22 Long Rifle, NIJ IV + helmet", grenades=2)]
    return night(party, ["4 x average, .22 Long Rifle"], foe_cover="most", range_m=range_m)


def test_each_grenade_is_readied_and_thrown_and_may_catch_neighbours():
    most_hit = thrown = 0
    for measures, events in stories(grenadier(12), "asmrb", 8, max_seconds=20):
        own = deeds(events, "Hero")
        assert own[0] == "readies a grenade"
        thrown = max(thrown, own.count("readies a grenade"))
        most_hit = max(most_hit, measures["character_1_hits"])
    assert thrown == 2 < most_hit


@pytest.mark.parametrize(("range_m", "options"), [(5, {}), (12, {"grenade_far_m": 12}), (40, {})])
def test_no_grenade_is_thrown_too_near_or_too_far(range_m, options):
    told = hero_deeds(grenadier(range_m), "asmrb", 3, max_seconds=12, **options)
    assert any(map(attacks, told)) and not any("readies a grenade" in own for own in told)


def test_riflemen_do_not_stop_for_grenades_when_their_rifles_serve_better():
    def wins(grenades):
        party = [{"who": "4 x soldier, AK-47, kevlar vest", "grenades": grenades}]
        night = {"party": party, "fight": [{"foes": ["4 x soldier, 9mm"], "range_m": 10}]}
        return plainly.encounter(night, system="asmrb", trials=2000).frame["p_win"].item()

    assert wins(2) > wins(0) - 0.01


def test_grenades_are_left_out_with_a_note_where_there_are_no_rules_for_them():
    asked = {"system": ["leadchrome", "dkon"], "trials": 500}
    armed, document = played(grenadier(12), **asked), grenadier(12)
    del document["party"][0]["grenades"]
    assert bins(armed) == bins(played(document, **asked))
    assert any("Left out: grenades" in note for note in armed.notes())


def medics(first_aid):
    party = [{"who": "3 x average, 9mm"}, hero(first_aid=first_aid, behind_m=30)]
    return night(party, ["2 x average, M14"])


def test_a_medic_stops_for_a_fallen_friend():
    def tends(first_aid):
        told = hero_deeds(medics(first_aid), trials=10)
        return any(deed.startswith("gives first aid to average") for own in told for deed in own)

    assert tends(True) and not tends(False)


def test_a_medic_does_not_walk_away_when_the_fight_is_won():
    """The foe has one shot, and is gone before the medic arrives."""
    party = ["average, 9mm", hero(first_aid="medic", behind_m=30, arrives=50)]
    document = night(party, [{"who": "elite, M14", "ammunition": 1}], surprise="foes")
    tended, told = played(document), played(document, care="medic")
    assert bins(tended) == bins(told)
    del party[1]["first_aid"]
    assert tended.frame["p_any_death_hi"][0] < played(document).frame["p_any_death_lo"][0]


def test_a_winner_who_bleeds_to_death_alone_is_a_wipe_and_no_win():
    job = job_of(night(["elite, M14"], ["average, M14"], surprise="foes"), "leadchrome")
    rows = Simulator(job, 1).rows(np.arange(4000))
    assert {*map(tuple, rows[rows[:, RESULT] == WIN][:, [DEATHS, WIPE]].tolist())} == {(0, 0)}
    assert [1, 1] in rows[rows[:, RESULT] == BOTH_DOWN][:, [DEATHS, WIPE]].tolist()


@pytest.mark.parametrize("system", GAMES)
def test_whoever_starts_wounded_is_standing_and_worse_off(system):
    late = [{"who": "average, 9mm", "arrives": 1000}]
    calm = played(night([hero(wounds=2)], late), 300, system=system, max_seconds=10)
    assert calm.frame["p_any_fall"].item() == 0
    whole, hurt = (
        played(night([hero(wounds=wounds)], ["average, M14"]), system=system).frame.iloc[0]
        for wounds in (0, 3)
    )
    assert hurt["p_any_death_lo"] > whole["p_any_death_hi"]


def wounded(me, *wounds):
    for location, result in wounds:
        wound = effects.Wound()
        wound.location, wound.result, wound.lethal = location, result, result < body.BRUISED
        effects.suffer(me, wound)


def test_bruises_fade_in_five_minutes_and_flesh_wounds_stay():
    me = fresh("leadchrome", "average, 9mm")
    hand, leg = body.RIGHT + body.HAND, body.LEFT + body.FOOT
    wounded(me, (hand, body.BRUISED), (hand, body.FLESH), (leg, body.BRUISED))
    for seconds, penalties, states in ((299, (2, 1), (1, 1)), (300, (1, 0), (1, 0))):
        leadchrome.rest(me, seconds)
        assert (me.right_arm_penalty, me.leg_penalty) == penalties
        assert (me.wound_state[hand], me.wound_state[leg]) == states


def test_a_rest_gives_back_stun_but_no_body():
    me = fresh("asmrb", "average, 9mm")
    me.stun_lost, me.body_lost = 15, 4
    asmrb.rest(me, 24)
    assert (me.stun_lost, me.body_lost) == (15 - 2 * me.rec, 4)


def test_a_rest_and_care_between_fights_help():
    def second_fight(**between):
        fights = [{"foes": ["2 x average, 9mm"]}, {"foes": ["2 x average, 9mm"], **between}]
        return played({"party": ["3 x average, 9mm"], "fight": fights}, 20_000, fight=2).frame

    hurried, idle = second_fight(), second_fight(rest_minutes=30)
    tended = second_fight(rest_minutes=30, care="medic")
    assert idle["p_win_lo"][0] > hurried["p_win_hi"][0]  # only ASMRB has STUN to recover
    assert (tended["mean_deaths"] < idle["mean_deaths"]).all()


@pytest.mark.parametrize(
    ("material", "through"), [("2.5 cm of wood", True), ("20 cm concrete", False)]
)
def test_wood_is_shot_through_and_concrete_is_not(material, through):
    def behind(**keys):
        return played(night(["average, M14"], ["average, 9mm"], foe_cover="most", **keys))

    solid, made = behind(), behind(cover_material=material)
    assert list(made.cells["house_rules"].str.contains("through cover")) == [through] * 3
    assert (bins(made) != bins(solid)) == through
    assert list(made.frame["p_win_lo"] > solid.frame["p_win_hi"]) == [through] * 3


def test_the_crippled_hop_or_crawl():
    left, right = ((side + body.FOOT, body.CRIPPLING) for side in (body.LEFT, body.RIGHT))

    def gaits(**options):
        for wounds in ((), [left], [left, right], [(body.ABDOMEN, body.CRIPPLING)]):
            me = fresh("leadchrome", "average, knife", **options)
            wounded(me, *wounds)
            yield leadchrome.gait(me)

    walk = 100 / 3
    assert [*gaits()] == [100, round(walk / 3), round(walk / 5), round(walk / 3)]
    assert [*gaits(rule="leadchrome.wounded_movement=false")] == [100, 0, 0, 100]


@pytest.mark.parametrize(("on", "hurt"), [(True, 75), (False, 100)])
def test_wounds_to_a_leg_or_the_head_take_their_per_cent_of_speed(on, hurt):
    me = fresh("dkon", "average, knife", rule={"dkon.wounded_movement": on})
    me.impairment[LEFT_LEG], me.overall_impairment = 15, 10
    assert dkon.gait(me) == hurt
    me.impairment[LEFT_LEG] = LOST
    assert dkon.gait(me) == 0


@pytest.mark.parametrize(("on", "hurt"), [(True, 50), (False, 100)])
def test_an_impaired_leg_halves_running(on, hurt):
    rule = {"asmrb.impairment": True, "asmrb.wounded_movement": on}
    me = fresh("asmrb", "average, knife", rule=rule)
    me.leg_impaired = True
    assert asmrb.gait(me) == hurt


def test_one_hand_is_worse_for_a_heavy_gun_whether_by_choice_or_by_wound():
    brittle = so.Fighter(name="brittle", asmrb={"body": 3, "stun": 200, "con": 60})

    def wins(one_handed=False, switch=True):
        party = [hero("brittle, M14", burst=3, one_handed=one_handed)]
        asked = {"system": "asmrb", "catalogue": [brittle], "location": "arms"}
        rule = {"asmrb.one_handed_fire": switch, "asmrb.impairment": True}
        return played(night(party, ["average, 9mm"]), 80_000, rule=rule, **asked).frame.iloc[0]

    assert wins(one_handed=True)["p_win_hi"] < wins()["p_win_lo"]
    assert wins()["p_win_hi"] < wins(switch=False)["p_win_lo"]


def test_a_hundred_fighters():
    result = played(night(["60 x soldier, M14"], ["40 x thug, 9mm"]), 30, system="dkon")
    assert result.frame["p_win"].item() == 1 and result.frame["mean_foes_dropped"].item() == 40
    assert list(result.characters["character"]) == [f"soldier {n}" for n in range(1, 61)]


def test_the_characters_add_up_to_the_party():
    result = played(night(["soldier, M14", "2 x civilian, 9mm"], ["3 x thug, 9mm"]))
    summed = result.characters.groupby("system", observed=True, sort=False).sum(numeric_only=True)
    for own, whole in {
        "p_falls": "casualties",
        "p_dies": "deaths",
        "mean_rounds": "rounds",
    }.items():
        assert list(summed[own]) == pytest.approx(list(result.frame[f"mean_{whole}"]))
    best = result.characters.sort_values("mean_dropped").groupby("system", observed=True).last()
    assert {*best["character"]} == {"soldier"}


def test_each_fighter_of_a_population_is_drawn_apart():
    document = night(["2 x rolled, 9mm"], ["2 x rolled, 9mm"])
    replay = plainly.explain("encounter", night=document, system="leadchrome")
    assert len({line for line in replay.lines if line.startswith("Drawn from")}) == 4
    (row,) = played(document, 900, system="leadchrome", characters=30).frame.itertuples()
    assert row.effective_trials < 900 and row.p_win_lo < 0.5 < row.p_win_hi


@pytest.mark.parametrize(
    ("option", "party", "keys"),
    [
        ({"range_m": 40}, "soldier, M14", {"range_m": 40}),
        ({"cover": "most"}, "soldier, M14", {"party_cover": "most"}),
        ({"morale": False}, "soldier, M14", {"morale": False}),
        ({"care": "medic"}, "soldier, M14", {"care": "medic"}),
        ({"weapon": "9mm"}, "soldier, 9mm", {}),
        ({"armour": "NIJ IV"}, "soldier, M14, NIJ IV", {}),
    ],
)
def test_an_option_outranks_the_file(option, party, keys):
    usual = {"range_m": 15, "foe_cover": "most", "morale": True}
    foes, asked = ["3 x thug, 9mm"], {"system": "asmrb", "trials": 500}
    document = night(["2 x soldier, M14"], foes, **usual)
    outranked = bins(played(document, **asked, **option))
    assert outranked == bins(played(night([f"2 x {party}"], foes, **usual | keys), **asked))
    assert outranked != bins(played(document, **asked))


def test_a_gang_keeps_its_leader_and_may_be_resized_in_one_fight():
    def fights(*thugs):
        stated = [{"foes": ["veteran, Uzi", *[f"{n} x thug, 9mm"] * (n > 0)]} for n in thugs]
        return {"party": ["4 x soldier, M14"], "fight": stated}

    asked = {"system": "dkon", "trials": 300, "fight": 2}
    for options, thugs in (({"gang": 5}, (4, 4)), ({"gang": 1, "gang_in": 2}, (2, 0))):
        assert bins(played(fights(2, 3), **asked, **options)) == bins(
            played(fights(*thugs), **asked)
        )
    assert "over 100" in played(fights(2, 3), **asked, gang=97).frame["not_covered"].item()
