"""Reads the ranges that are typed. A comma may part two of them, or mark thousands."""

import re

from shootout.errors import InputError
from shootout.options import SCENE

FARTHEST = SCENE["range_m"].spec.most
THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}(\.\d+)?")
NUMBER = re.compile(r"(0|[1-9]\d*)(\.\d*)?(e[+-]?\d+)?|\.\d+")
HOW = "Give a range in metres, or several: 5, 20, 80."


def read_ranges(text: str) -> list[float]:
    words = (word.strip(",") for word in re.sub(r"(?<=\d) ?m\b|;", " ", text).split())
    ranges = [_metres(each, word) for word in words if word for each in _numbers(word)]
    if not ranges:
        raise InputError(HOW)
    return list(dict.fromkeys(ranges))


def _numbers(word: str) -> list[str]:
    parts = word.split(",")
    if not THOUSANDS.fullmatch(word) or float("".join(parts)) > FARTHEST:
        return parts
    if not parts[1].startswith("0"):
        raise InputError(
            f"“{word}” could be one range or two. Write {''.join(parts)} for one, or put a space "
            "after the comma for two."
        )
    return ["".join(parts)]


def _metres(number: str, word: str) -> float:
    if not NUMBER.fullmatch(number) or float(number) > FARTHEST:
        raise InputError(f"“{word}” is not a range from 0 to {FARTHEST:,.0f} m. {HOW}")
    metres = float(number)
    return int(metres) if metres.is_integer() else metres
