"""ASMRB's bursts, shells and vehicles. Each gives a die of whole outcomes."""

import math
from functools import cache
from typing import NamedTuple

import icepool
from icepool import Die, d6

from twins.asmrb import LOCATIONS, MORTALITY_LOCATIONS, killing_damage, normal_damage, one_hit

CON, BODY, STUN, PD, ED = 10, 10, 20, 2, 2


class Toll(NamedTuple):
    """What some blows come to."""

    body: int = 0
    stun: int = 0
    stunning: bool = False
    mortal: bool = False

    def plus(self, other):
        return Toll(
            self.body + other.body,
            self.stun + other.stun,
            self.stunning or other.stunning,
            self.mortal or other.mortal,
        )

    def events(self, later=0, drop=0):
        kill = self.mortal or self.body >= 2 * BODY
        down = kill or self.stun >= STUN
        fatal = kill or self.body + later >= BODY - drop
        return {
            "harm": self.stun > 0,
            "stun": down or self.stunning,
            "down": down,
            "kill": kill,
            "fatal": fatal,
        }


def blow(body, stun, mortal=False):
    body = max(body, 0)
    stun = max(stun, body)
    return Toll(body, stun, stun > CON, mortal)


def together(*tolls):
    total = Die([Toll()])
    for toll in tolls:
        total = icepool.map(Toll.plus, total, toll, star=False)
    return total


def whole_body(dc, defence, rigid_def=0, ignorance=0):
    """Normal damage with no location. `rigid_def` counts again if no BODY gets through."""

    def hit(rolled):
        body = rolled[0] - defence - ignorance
        return blow(body, rolled[1] - defence - rigid_def * (body <= 0))

    return normal_damage(dc, ignorance).map(hit, star=False)


def fragments(needs, stun_mod, **fragment):
    def pattern(roll):
        groups = 1 if roll == 3 and needs < 3 else 0 if roll == 18 else 1 + (needs - roll) // 2
        group = one_hit(stun_mod=stun_mod + groups - 1, **fragment)
        each = group.map(lambda w: blow(w.body, w.stun_taken, w.kill), star=False)
        return together(*[each] * groups)

    return (3 @ d6).map(pattern)


def shell(dc, charge_dc, delay, defence, piercing):
    """A direct hit on soft armour that covers everything."""

    def killing(location, rolled, dc, armour, stun_mod):
        place = LOCATIONS[location]
        body = math.floor(max(rolled - armour, 0) * place.body_x)
        stun = rolled * (place.stun_x + stun_mod) - armour - (PD if armour else 0)
        if body == 0 or location not in MORTALITY_LOCATIONS:
            return blow(body, stun)
        survives = max(21 - min(body, dc) - stun_mod - place.stun_x + 2, 6)
        return (3 @ d6 > survives).map(lambda dies: blow(body, stun, dies))

    def hit(location, rolled):
        reduced = max(defence - piercing, 0)
        inside = delay and rolled > reduced
        burst_dc = charge_dc + 4 * inside
        burst_dc += burst_dc == dc

        def burst(blown):
            effects = [
                (rolled, dc, reduced, 0),
                (blown, burst_dc, 0, 2) if inside else (blown, burst_dc, defence, 0),
            ]
            return killing(location, *max(effects, key=lambda e: (e[0] > e[2], e[1])))

        return killing_damage(burst_dc).map(burst)

    return icepool.map(hit, 3 @ d6, killing_damage(dc))


def dose(dc):
    """The toll now, the BODY that goes later, and the fall in the BODY characteristic."""

    def hit(rolled):
        body, total = rolled
        stun = max(total - max(PD, ED), 2 * body)
        maximum = 20 - total
        new = BODY if maximum >= BODY else math.ceil(maximum + (BODY - maximum) * 2 / 4)
        return Toll(0, stun, stun > CON), 2 * body, BODY - new

    return normal_damage(dc).map(hit, star=False)


class Wreck(NamedTuple):
    severity: int = 0
    whole_body: bool = False
    crew_dc: int = 0
    stopped: bool = False
    ablaze: bool = False


def penetration(dc, stun_mod, slots):
    """One roll on the table, and all that it leads to."""

    @cache
    def one_roll(dc):
        def entry(roll):
            over = roll + dc + stun_mod - 16
            if over < 0:
                return Wreck()
            if over >= 3 * len(slots) and dc > 1:
                twice = one_roll(dc - 1), one_roll(dc - 1)
                return icepool.map(lambda a, b: Wreck(*map(max, a, b)), *twice, star=False)
            band, slot = divmod(min(over, 3 * len(slots) - 1), len(slots))
            part = slots[slot]
            wreck = Wreck(
                band + 1,
                band > 0 and part not in ("crew", "cargo"),
                dc if part == "crew" else 0,
                band == 2 and part in ("engine", "suspension"),
            )
            if part != "fuel":
                return wreck
            return (3 @ d6 <= (8, 11, 14)[band]).map(lambda lit: wreck._replace(ablaze=lit))

        return (3 @ d6).map(entry)

    return one_roll(dc)


def vehicle_hit(dc, stun_mod, defence, ignorance, slots):
    """The BODY lost, and the `Wreck`."""

    def hit(rolled):
        through = rolled - defence
        if through <= 0:
            return Die([(0, Wreck())])
        body = max(through - ignorance, 0)
        return penetration(through, stun_mod, slots).map(
            lambda wreck: (body if wreck.whole_body else body // 2, wreck), star=False
        )

    return killing_damage(dc).map(hit)
