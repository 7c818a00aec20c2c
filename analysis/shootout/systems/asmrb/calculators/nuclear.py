"""A nuclear burst's Damage Classes, unrounded, and their timing (§17.1 to §17.3, §17.6).

The text has lost these formulas. Those for fission are from ASMRB's web page. For pure fusion and
antimatter, and for placement, give the classes at 1 m yourself.
"""

from math import floor, inf, log2, sqrt
from typing import NamedTuple

from shootout.systems.arguments import (
    amount,
    instance,
    positive,
    truth,
    whole,
    word,
)
from shootout.systems.asmrb.calculators.explosions import reach_m

__all__ = [
    "Effects",
    "blast_delay_s",
    "dc_avoided",
    "dive_s",
    "effects_at",
    "fireball_m",
    "fission",
    "interval_s",
]

AIR_M = {  # that take 1 DC off the heat
    "very clear": 30_000,
    "clear": 10_000,
    "haze": 3000,
    "thin fog": 1000,
    "fog": 300,
    "vacuum": inf,
}
FIREBALL_DC = 20
SOUND_MPS = 330


class Effects(NamedTuple):
    blast: float
    thermal: float
    hard: float
    medium: float
    soft: float


def fission(tons: float) -> Effects:
    """At 1 m, before the air takes its share."""
    tons = positive("tons", tons)
    doublings = log2(tons)
    hard = 16 + doublings if tons < 1000 else 16 + 5 * tons**0.1 if tons <= 3e7 else 19 + doublings
    return Effects(24 + 1.2 * doublings, 22 + 0.9 * doublings, hard, 18 + doublings, 24 + doublings)


def effects_at(
    core: Effects,
    range_m: float,
    air: str = "clear",
    air_density: float = 1,
    *,
    soft_exponential: bool = False,
) -> Effects:
    """In the open. `air_density` is 1 at sea level. Soft radiation's last term is doubtful."""
    core = Effects(*(amount("core", dc, -1000, 1000) for dc in instance("core", core, Effects)))
    metres, air = max(amount("range_m", range_m), 1), word("air", air, AIR_M)
    spread = 2 * log2(metres)
    crossed = metres * amount("air_density", air_density) * (air != "vacuum")
    exponential = truth("soft_exponential", soft_exponential)
    # No DC outlasts 20 doublings of the soft term, and many more would overflow.
    return Effects(
        core.blast - 3 * log2(metres),
        core.thermal - spread - metres / AIR_M[air],
        core.hard - spread - crossed / 200,
        core.medium - spread - crossed / 120,
        core.soft - spread - (2 ** min(crossed, 20) if exponential else 2 * crossed),
    )


def interval_s(tons: float, placement: float = 1) -> float:
    """How long heat and hard radiation take to arrive. `placement` is a lost table's factor."""
    return sqrt(positive("tons", tons)) / 200 * positive("placement", placement)


def dive_s(margin: int) -> float:
    """Seconds to get under cover, on a DEX roll made by so much."""
    return 1 / (1 << whole("margin", margin, 0, 100) // 2)


def dc_avoided(exposed_s: float, interval_s: float) -> int:
    """One for each halving of the time spent in the open."""
    exposed_s, interval_s = positive("exposed_s", exposed_s), positive("interval_s", interval_s)
    return max(floor(log2(interval_s / exposed_s)), 0)


def fireball_m(core_blast: float) -> float:
    return reach_m(amount("core_blast", core_blast, -100, 200), FIREBALL_DC)


def blast_delay_s(range_m: float) -> float:
    return amount("range_m", range_m) / SOUND_MPS
