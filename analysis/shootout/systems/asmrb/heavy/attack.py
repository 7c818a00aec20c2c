"""One round or one burst: a direct hit, blast, heat, fragments and radiation."""

from shootout.dice.rolls import Dice, look_up, reread, under
from shootout.systems.asmrb.attack import hits as aimed_hits
from shootout.systems.asmrb.attack import (
    killing_dice,
    killing_wound,
    normal_damage,
    normal_dice,
    reduced_def,
)
from shootout.systems.asmrb.calculators.fragments import groups_struck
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
    Cell,
    Condition,
    Wound,
)
from shootout.systems.asmrb.records import ATTACK, CON_ROLL, KILLING, LOCATION
from shootout.systems.asmrb.switches import CHEST


def hits(cell: Cell, me: Condition, foe: Condition, dice: Dice) -> int:
    """A burst needs no attack roll: it strikes whatever is within its reach."""
    return aimed_hits(cell, me, foe, dice) if cell.aimed else int(cell.in_reach)


def wound(cell: Cell, foe: Condition, dice: Dice, out: Wound) -> None:
    """Each effect in turn, and then their sum."""
    out.earlier_body, out.earlier_stun, out.earlier_mortal = 0, 0, False
    out.worst_dc, out.worst_body, out.worst_stun = 0, 0, 0
    out.mortal, out.failed_con = False, False
    if cell.direct:
        direct_hit(cell, dice, out)
    if cell.blast_dc > 0:
        blast(cell, dice, out)
    if cell.thermal_dc > 0:
        burn(cell, dice, out)
    if cell.fragment_dc > 0:
        fragments(cell, foe, dice, out)
    if cell.radiation_dc > 0:
        irradiate(cell, dice, out)

    out.body, out.stun, out.mortal = out.earlier_body, out.earlier_stun, out.earlier_mortal
    out.location = out.worst_location if out.first_location else cell.whole_body
    if cell.impairment and 2 * out.worst_body > cell.body and not cell.vehicle:
        out.failed_con = not under(dice, CON_ROLL, cell.con_roll)


def direct_hit(cell: Cell, dice: Dice, out: Wound) -> int:
    """BODY from a projectile or from its charge: of those that get through, the higher DC (§16)."""
    out.location = out.worst_location  # where close shot's last group struck
    if cell.groups == 1 or not cell.one_location or out.earlier % cell.groups == 0:
        locate(cell, dice, out)
    dc, stun_mod, defence = cell.dc, cell.stun_mod, reduced_def(cell, out.location)
    if cell.normal:
        normal_damage(cell, dice, out)
        return struck(cell, dice, out, dc, defence, stun_mod)

    rolled = killing_dice(dice, KILLING, dc)
    pierced = rolled > defence
    if pierced:
        out.crew_dc = max(out.crew_dc, cell.behind_armour[min(rolled - defence, MOST_POINTS)])
    if pierced and cell.inside_dc > dc:
        dc, stun_mod, defence = cell.inside_dc, cell.inside_stun_mod, 0
        rolled = killing_dice(dice, INSIDE, dc)
    elif cell.contact_dc > (dc if pierced else 0):
        blown = killing_dice(dice, CONTACT, cell.contact_dc)
        outside = cell.contact_def[out.location]
        if blown > outside or (not pierced and cell.contact_dc > dc):
            dc, stun_mod, defence, rolled = cell.contact_dc, cell.contact_stun_mod, outside, blown
    killing_wound(cell, dice, out, rolled, defence, dc, stun_mod)
    return struck(cell, dice, out, dc, defence, stun_mod)


def blast(cell: Cell, dice: Dice, out: Wound) -> int:
    """BODY from normal damage to the whole body, at Piercing 0 and Speed Class 0 (§16.21)."""
    body, stun = normal_dice(dice, BLAST, cell.damage_ignorance)
    out.body = max(body - cell.blast_def - cell.pd - cell.damage_ignorance, 0)
    out.stun = max(stun - (cell.blast_def if out.body else cell.blast_held_def) - cell.pd, 0)
    out.location = CHEST
    return tally(cell, dice, out, cell.blast_dc, cell.blast_def, 0)


def burn(cell: Cell, dice: Dice, out: Wound) -> int:
    """BODY from heat. Once T-DEF fails it all gets through, and meets only ED (§17.5)."""
    body, stun = normal_dice(dice, THERMAL, cell.damage_ignorance)
    if body <= cell.thermal_def:
        return 0
    out.body, out.stun = max(body - cell.ed - cell.damage_ignorance, 0), max(stun - cell.ed, 0)
    out.location = CHEST
    return tally(cell, dice, out, cell.thermal_dc, cell.ed, 0)


def fragments(cell: Cell, foe: Condition, dice: Dice, out: Wound) -> int:
    """BODY from fragments: a group, and one more at +1 Stun Mod for each 2 of margin (§16.24)."""
    needs = cell.fragment_roll - (0 if foe.down or foe.stunned else cell.fragment_dodge)
    needs = max(needs, cell.always_hits)
    if not under(dice, ATTACK, min(needs, cell.never_hits - 1)):
        return 0
    groups = groups_struck(needs, reread(dice, ATTACK, cell.always_hits, cell.never_hits))
    out.fragment_groups, body = groups, 0
    for group in range(groups):
        if group == 0 or cell.fragments_scatter:
            locate(cell, dice, out)
        body += fragment_group(cell, dice, out, cell.fragment_stun_mod + groups - 1)
    return body


def fragment_group(cell: Cell, dice: Dice, out: Wound, stun_mod: int) -> int:
    """BODY from one group, as a killing hit."""
    rolled = killing_dice(dice, FRAGMENT, cell.fragment_dc)
    defence = cell.fragment_def[out.location]
    killing_wound(cell, dice, out, rolled, defence, cell.fragment_dc, stun_mod)
    return struck(cell, dice, out, cell.fragment_dc, defence, stun_mod)


def irradiate(cell: Cell, dice: Dice, out: Wound) -> int:
    """BODY that radiation will take later: doubled, and with no defence. STUN comes now (§17.4)."""
    body, stun = normal_dice(dice, RADIATION, 0)
    out.stat_loss = stun
    if cell.bulk_dice > 0:
        more_body, more_stun = normal_dice(dice, BULK, 0)
        body, stun = body + more_body, stun + more_stun
    out.dose = 2 * body
    stun = max(stun - max(cell.pd, cell.ed), out.dose)
    out.earlier_stun, out.worst_stun = out.earlier_stun + stun, max(out.worst_stun, stun)
    return out.dose


def locate(cell: Cell, dice: Dice, out: Wound) -> None:
    out.location = CHEST
    if cell.hit_locations and not cell.vehicle:
        out.location = look_up(dice, LOCATION, cell.locations)
        out.first_location = out.first_location or out.location + 1


def struck(cell: Cell, dice: Dice, out: Wound, dc: int, defence: int, stun_mod: int) -> int:
    if out.body == 0 and cell.detached[out.location]:
        out.stun = 0  # §13.4
    return tally(cell, dice, out, dc, defence, stun_mod)


def tally(cell: Cell, dice: Dice, out: Wound, dc: int, defence: int, stun_mod: int) -> int:
    # Adds the latest blow to the round's sum, and gives its BODY.
    stun = 0 if cell.vehicle else max(out.stun, out.body)
    out.earlier_stun, out.worst_stun = out.earlier_stun + stun, max(out.worst_stun, stun)
    body, mortal, out.mortal = out.body, out.mortal, False
    if cell.highest_only and body > 0:
        if dc < out.worst_dc:
            return 0
        if dc > out.worst_dc:
            out.worst_dc, out.earlier_body, out.worst_body = dc, 0, 0
    if cell.vehicle and body > 0:
        penetrating = max(dc - defence, 1) if cell.penetrates_by_class else body
        body = penetrate(cell, dice, out, penetrating, stun_mod)
    out.earlier_body += body
    out.earlier_mortal |= mortal
    if body >= out.worst_body:
        out.worst_body, out.worst_location = body, out.location
    return body
