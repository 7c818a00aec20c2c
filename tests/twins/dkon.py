"""[d-KonstruKtioN]."""

from fractions import Fraction
from typing import NamedTuple

import icepool
from icepool import Die, d6, d100

from twins import within


class Wound(NamedTuple):
    """`blood_loss` is the untreated total, however few the Blood Points; 0 if killed outright."""

    harm: bool
    stun: bool
    down: bool
    kill: bool
    fatal: bool
    disable: bool
    dp: int
    blood_loss: int


UNHURT = Wound(False, False, False, False, False, False, dp=0, blood_loss=0)
NEVER = Die([False])

LOCATIONS = Die(
    {
        "head": 5,
        "neck": 1,
        "arm": 16,
        "leg": 40,
        "zone 4": 9,
        "zone 3": 9,
        "zone 2": 10,
        "zone 1": 10,
    }
)
# Death % at under 16 Dp, 16 to 34, and 35 or more.
TORSO_DEATH = {
    "zone 1": (60, 90, 99),
    "zone 2": (40, 70, 80),
    "zone 3": (20, 40, 50),
    "zone 4": (10, 30, 40),
}
REGION_OF = {"head": "head", "neck": "face", "arm": "arms", "leg": "legs"}
REGION_OF |= dict.fromkeys(TORSO_DEATH, "torso")


def hit_chance(job_number: int, band: int) -> Fraction:
    return Fraction(min(max(10 * job_number + 20 - 20 * band, 1), 99), 100)


def percent(chance: int) -> Die:
    return d100 <= chance


def one_hit(
    *,
    e_factor: int,
    armour: float = 0,
    blood_points: int = 165,
    neck_as_head: bool = False,
    covers=(),
    location: str | None = None,
) -> Die:
    """A die of `Wound`s. `armour` is the Armor Class, and `math.inf` if proof against the hit."""

    def hit(place):
        dp = max(0, e_factor - armour) if REGION_OF[place] in covers else e_factor
        if dp <= 0:
            return UNHURT
        if place == "neck" and neck_as_head:
            place = "head"

        death = severed = vessel = head_ko = NEVER
        if place == "head":
            death = percent(10 if dp == 1 else 75 if dp <= 5 else 90)
            severed = percent(25) if dp >= 10 else NEVER
            head_ko = percent(95 if dp >= 6 else 50)
        elif place in TORSO_DEATH:
            death = percent(TORSO_DEATH[place][0 if dp < 16 else 1 if dp < 35 else 2])
        else:
            severed = percent(25) if dp > 10 else NEVER
            vessel = d6 == 1
        shock = d6 <= (4 if dp >= 10 else 2 if dp >= 5 else 1)

        def wound(death, severed, vessel, head_ko, shock):
            kill = death or (severed and place in ("head", "neck"))
            down = kill or head_ko or shock
            blood_loss = 0 if kill else dp * (5 if severed or vessel else 3)
            return Wound(
                harm=True,
                stun=down,
                down=down,
                kill=kill,
                fatal=kill or blood_loss >= blood_points,
                disable=down or severed,
                dp=dp,
                blood_loss=blood_loss,
            )

        return icepool.map(wound, death, severed, vessel, head_ko, shock)

    return within(LOCATIONS, REGION_OF, location).map(hit)
