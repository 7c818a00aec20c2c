"""One round or one burst: a direct hit, blast, heat, fragments and radiation."""

from shootout.game import roll, under
from shootout.systems.asmrb.attack import hits as aimed_hits
from shootout.systems.asmrb.attack import (
    killing_dice,
    killing_wound,
    normal_damage,
    normal_dice,
    reduced_def,
)
from shootout.systems.asmrb.calculators.fragments import groups_struck
from shootout.systems.asmrb.heavy.effects import suffer
from shootout.systems.asmrb.heavy.penetration import penetrate
from shootout.systems.asmrb.heavy.records import (
    BLAST,
    BULK,
    CONTACT,
    FRAGMENT,
    INSIDE,
    MOST_POINTS,
    RADIATION,
    THERMAL,
    Shot,
    State,
    Wound,
)
from shootout.systems.asmrb.records import ATTACK, CON_ROLL, KILLING, LOCATION
from shootout.systems.asmrb.switches import CHEST


def hits(me: State, foe: State, shot: Shot) -> int:
    """A burst needs no attack roll: it strikes whatever is within its reach."""
    return aimed_hits(me, foe, shot) if shot.aimed else int(shot.in_reach)


def wound(foe: State, shot: Shot, out: Wound) -> None:
    """Each effect in turn, and then their sum."""
    out.earlier_body, out.earlier_stun, out.earlier_mortal = 0, 0, False
    out.worst_dc, out.worst_body, out.worst_stun = 0, 0, 0
    out.mortal, out.failed_con = False, False
    if shot.direct:
        direct_hit(shot, out)
    if shot.blast_dc > 0:
        blast(shot, out)
    if shot.thermal_dc > 0:
        burn(shot, out)
    if shot.fragment_dc > 0:
        fragments(shot, foe, out)
    if shot.radiation_dc > 0:
        irradiate(shot, out)

    out.body, out.stun, out.mortal = out.earlier_body, out.earlier_stun, out.earlier_mortal
    out.location = out.worst_location if out.first_location else shot.whole_body
    if foe.impairment and 2 * out.worst_body > shot.body and not shot.vehicle:
        out.failed_con = not under(CON_ROLL, foe.con_roll)
    suffer(foe, shot, out)


def direct_hit(shot: Shot, out: Wound) -> int:
    """BODY from a projectile or from its charge: of those that get through, the higher DC (§16)."""
    out.location = out.worst_location  # where close shot's last group struck
    if shot.groups == 1 or not shot.one_location or out.earlier % shot.groups == 0:
        locate(shot, out)
    dc, stun_mod, defence = shot.dc, shot.stun_mod, reduced_def(shot, out.location)
    if shot.normal:
        normal_damage(shot, out)
        return struck(shot, out, dc, defence, stun_mod)

    rolled = killing_dice(KILLING, dc)
    pierced = rolled > defence
    if pierced:
        out.crew_dc = max(out.crew_dc, shot.behind_armour[min(rolled - defence, MOST_POINTS)])
    if pierced and shot.inside_dc > dc:
        dc, stun_mod, defence = shot.inside_dc, shot.inside_stun_mod, 0
        rolled = killing_dice(INSIDE, dc)
    elif shot.contact_dc > (dc if pierced else 0):
        blown = killing_dice(CONTACT, shot.contact_dc)
        outside = shot.contact_def[out.location]
        if blown > outside or (not pierced and shot.contact_dc > dc):
            dc, stun_mod, defence, rolled = shot.contact_dc, shot.contact_stun_mod, outside, blown
    killing_wound(shot, out, rolled, defence, dc, stun_mod)
    return struck(shot, out, dc, defence, stun_mod)


def blast(shot: Shot, out: Wound) -> int:
    """BODY from normal damage to the whole body, at Piercing 0 and Speed Class 0 (§16.21)."""
    body, stun = normal_dice(BLAST, shot.blast_dc, shot.damage_ignorance)
    out.body = max(body - shot.blast_def - shot.pd - shot.damage_ignorance, 0)
    out.stun = max(stun - (shot.blast_def if out.body else shot.blast_held_def) - shot.pd, 0)
    out.location = CHEST
    return tally(shot, out, shot.blast_dc, shot.blast_def, 0)


def burn(shot: Shot, out: Wound) -> int:
    """BODY from heat. Once T-DEF fails it all gets through, and meets only ED (§17.5)."""
    body, stun = normal_dice(THERMAL, shot.thermal_dc, shot.damage_ignorance)
    if body <= shot.thermal_def:
        return 0
    out.body, out.stun = max(body - shot.ed - shot.damage_ignorance, 0), max(stun - shot.ed, 0)
    out.location = CHEST
    return tally(shot, out, shot.thermal_dc, shot.ed, 0)


def fragments(shot: Shot, foe: State, out: Wound) -> int:
    """BODY from fragments: a group, and one more at +1 Stun Mod for each 2 of margin (§16.24)."""
    needs = shot.fragment_roll - (0 if foe.down or foe.stunned else shot.fragment_dodge)
    needs = max(needs, shot.always_hits)
    if (rolled := roll(ATTACK)) > min(needs, shot.never_hits - 1):
        return 0
    groups = groups_struck(needs, rolled)
    out.fragment_groups, body = groups, 0
    for group in range(groups):
        if group == 0 or shot.fragments_scatter:
            locate(shot, out)
        body += fragment_group(shot, out, shot.fragment_stun_mod + groups - 1)
    return body


def fragment_group(shot: Shot, out: Wound, stun_mod: int) -> int:
    """BODY from one group, as a killing hit."""
    rolled = killing_dice(FRAGMENT, shot.fragment_dc)
    defence = shot.fragment_def[out.location]
    killing_wound(shot, out, rolled, defence, shot.fragment_dc, stun_mod)
    return struck(shot, out, shot.fragment_dc, defence, stun_mod)


def irradiate(shot: Shot, out: Wound) -> int:
    """BODY that radiation will take later: doubled, and with no defence. STUN comes now (§17.4)."""
    body, stun = normal_dice(RADIATION, shot.radiation_dc, 0)
    out.stat_loss = stun
    if shot.bulk_dice > 0:
        more_body, more_stun = normal_dice(BULK, shot.bulk_dice, 0)
        body, stun = body + more_body, stun + more_stun
    out.dose = 2 * body
    stun = max(stun - max(shot.pd, shot.ed), out.dose)
    out.earlier_stun, out.worst_stun = out.earlier_stun + stun, max(out.worst_stun, stun)
    return out.dose


def locate(shot: Shot, out: Wound) -> None:
    out.location = CHEST
    if shot.hit_locations and not shot.vehicle:
        out.location = roll(shot.location, purpose=LOCATION)
        out.first_location = out.first_location or out.location + 1


def struck(shot: Shot, out: Wound, dc: int, defence: int, stun_mod: int) -> int:
    if out.body == 0 and shot.detached[out.location]:
        out.stun = 0  # §13.4
    return tally(shot, out, dc, defence, stun_mod)


def tally(shot: Shot, out: Wound, dc: int, defence: int, stun_mod: int) -> int:
    # Adds the latest blow to the round's sum, and gives its BODY.
    stun = 0 if shot.vehicle else max(out.stun, out.body)
    out.earlier_stun, out.worst_stun = out.earlier_stun + stun, max(out.worst_stun, stun)
    body, mortal, out.mortal = out.body, out.mortal, False
    if shot.highest_only and body > 0:
        if dc < out.worst_dc:
            return 0
        if dc > out.worst_dc:
            out.worst_dc, out.earlier_body, out.worst_body = dc, 0, 0
    if shot.vehicle and body > 0:
        penetrating = max(dc - defence, 1) if shot.penetrates_by_class else body
        body = penetrate(shot, out, penetrating, stun_mod)
    out.earlier_body += body
    out.earlier_mortal |= mortal
    if body >= out.worst_body:
        out.worst_body, out.worst_location = body, out.location
    return body
