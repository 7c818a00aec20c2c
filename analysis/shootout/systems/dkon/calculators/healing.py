"""Blood loss, transfusions and healing (§7, §8)."""

from math import ceil
from typing import NamedTuple

from shootout.errors import InputError
from shootout.systems.arguments import truth, whole, word
from shootout.systems.dkon.switches import Rules

__all__ = ["after_rest", "blood_loss", "days_of_rest", "transfuse", "transfusion"]

BLOOD_TYPES = "O+", "O-", "A+", "A-", "B+", "B-", "AB+", "AB-"
CARE = "none", "first aid", "medic"
DP_A_DAY, BLOOD_A_DAY = 1, 2


class Hurt(NamedTuple):
    dp: int  # each is a per cent of impairment
    blood_lost: int


def blood_loss(dp: int, care: str = "none", *, severe: bool = False) -> int:
    """The Blood Points that one wound costs. It is `severe` with a struck vessel or a lost limb."""
    _, *turns = Rules().bleeding[truth("severe", severe)]
    return whole("dp", dp) * turns[CARE.index(word("care", care, CARE))]


def transfusion(donor: str, recipient: str) -> str:
    """Whether it is "possible", "impossible", or possible only "once"."""
    donor, recipient = _blood_type("donor", donor), _blood_type("recipient", recipient)
    if not set(donor[:-1]) - {"O"} <= set(recipient[:-1]):
        return "impossible"
    return "once" if (donor[-1], recipient[-1]) == ("+", "-") else "possible"


def transfuse(
    blood_lost: int, blood_given: int, donor: str, recipient: str, *, had_once: bool = False
) -> int:
    """The blood still missing after a trained medic's transfusion, which never adds a surplus.

    The book gives no amount, so you do. `had_once`: the recipient has had their one Rh+
    transfusion, from any donor (ours).
    """
    verdict = transfusion(donor, recipient)
    if verdict == "impossible":
        raise InputError(f"{recipient} cannot take {donor} blood. Find another donor.")
    if truth("had_once", had_once) and verdict == "once":
        raise InputError(f"{recipient} can take {donor} blood only once. Find an Rh- donor.")
    lost = whole("blood_lost", blood_lost)
    return max(lost - whole("blood_given", blood_given), 0)


def after_rest(dp: int, blood_lost: int, days: int) -> Hurt:
    """What is left after so many days of total rest."""
    dp, blood_lost = _hurt(dp, blood_lost)
    days = whole("days", days)
    return Hurt(max(dp - DP_A_DAY * days, 0), max(blood_lost - BLOOD_A_DAY * days, 0))


def days_of_rest(dp: int, blood_lost: int = 0, joint_days: int = 0) -> int:
    """Until all is healed. The rule for a damaged joint is lost: give its time as `joint_days`."""
    dp, blood_lost = _hurt(dp, blood_lost)
    joint_days = whole("joint_days", joint_days)
    return max(ceil(dp / DP_A_DAY), ceil(blood_lost / BLOOD_A_DAY), joint_days)


def _hurt(dp: int, blood_lost: int) -> Hurt:
    return Hurt(whole("dp", dp), whole("blood_lost", blood_lost))


def _blood_type(name: str, given: str) -> str:
    """The book writes O as a zero. Signs matter here, as they do not in other names."""
    text = str(given).strip().upper().replace("0", "O").replace("\N{MINUS SIGN}", "-")
    if text not in BLOOD_TYPES:
        raise InputError(f"{name}: {given!r} is no blood type. Give {', '.join(BLOOD_TYPES)}.")
    return text
