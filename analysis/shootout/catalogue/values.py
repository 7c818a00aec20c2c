"""Checking one value, typed or written as text, against its `Spec`."""

import math
import re
import reprlib
import unicodedata
from difflib import get_close_matches
from typing import Any

from shootout.catalogue.names import folded
from shootout.catalogue.several import pairs_of, parts_of
from shootout.catalogue.stats import Spec, Value
from shootout.errors import InputError

_TRUTHS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)
OVERSIZED = "a number of over 300 digits is too large."
_MAX_BITS = 1024  # as in the largest float
_FRACTION = re.compile(r"([+-]?)(?:(\d*) ?([¼-¾⅐-⅞])|(?:(\d+) )?(\d+) ?/ ?(\d+))")
# Dice notation has a meaning for each of these, but a stat block usually has another.
_SPAN = re.compile(r"(\d{1,9})\s*[-\u2010-\u2015\u2212]\s*(\d{1,9})(?:\s*[^\W\d]{2,})?")
_ALTERNATIVES = re.compile(r"^[\d\s]+/[\d\s/]+$|(?<!^1)/\s*\d*d|^1/(?!2d)", re.IGNORECASE)
_LETTER = re.compile(r"\d(?:\s+|(?=[KR]))([kKrR])$")


def checked(spec: Spec, value: object, place: str) -> Value:
    """`value` as the type that `spec` asks for, or an InputError that starts with `place`.

    Text is parsed ("5", "yes", "1/2", "1½"), and 5.0 will do for 5. Nothing is rounded.
    """
    if oversized(value):
        raise InputError(f"{OVERSIZED} {_mend(spec, '')}").at(place)
    if spec.holds:
        items = items_of(spec, value, place)
        pairs = [f"{name}: {each}" for name, each in items.items()] if type(items) is dict else ()
        return "; ".join(map(str, pairs or items))
    # Going through text treats NumPy's scalars as Python's, and keeps True from passing as 1.
    text = str(value).strip()
    for word in spec.words:
        if folded(word) == folded(text.removesuffix(".")):
            return word

    if spec.type is bool:
        if text.casefold() in _TRUTHS:
            return _TRUTHS[text.casefold()]
        fault = "is neither true nor false"
    elif spec.is_dice:
        try:
            return _dice(f"{value:g}" if isinstance(value, float) else text)
        except InputError as error:
            raise error.at(place) from None
    elif spec.type is str:
        if isinstance(value, str) and not spec.words:
            return text
        fault = "is not one of the choices" if spec.words else "is not text"
    elif not math.isfinite(number := parse_number(text)):
        fault = "is not a number"
    elif spec.type is int and not number.is_integer():
        fault = "is not a whole number"
    elif not spec.least <= number <= spec.most:
        fault = "is too small" if number < spec.least else "is too large"
    else:
        return int(number) if spec.type is int else number
    near = "".join(get_close_matches(text.casefold()[:100], spec.words, n=1, cutoff=0.7))
    mend = f"Did you mean {near!r}?" if near else _mend(spec, text)
    raise InputError(f"{reprlib.repr(value)} {fault}. {mend}", suggestion=near).at(place)


def items_of(spec: Spec, value: object, place: str = "") -> Any:
    """Of a stat that holds several: a list, or for a table a dictionary. A set's are sorted."""
    assert spec.holds
    holder, item = spec.holds
    if holder is dict:
        return {name: checked(item, each, place) for name, each in pairs_of(value, place).items()}
    found = [checked(item, each, place) for each in parts_of(value, place)]
    return sorted({*found}, key=lambda each: str(each).lower()) if holder is set else found


def _dice(text: str) -> str:
    from shootout.dice.exact import odds  # which loads NumPy
    from shootout.dice.notation import parse

    if span := _SPAN.fullmatch(text):
        low, high = int(span[1]), int(span[2])
        summed = f"{low}d{high // low} or " if 1 < low < high and not high % low else ""
        even = f"1d{abs(high - low) + 1}{min(low, high) - 1:+}".removesuffix("+0")
        raise InputError(
            f"{text!r} may be the least and the most of a roll, or a subtraction. "
            f"Write the dice, such as {summed}{even}, or one number."
        )
    if _ALTERNATIVES.search(text):
        raise InputError(
            f"{text!r} may be several rolls, or a division. Give one roll, with a row or "
            "a column for each of the others. To divide, use brackets, as in (4d6)/(2d6)."
        )
    if letter := _LETTER.search(text):
        raise InputError(
            f"the {letter[1]!r} in {text!r} may be a type of damage, or may keep or "
            "reroll dice. Drop it, or write kh1 to keep the highest die or r1 to reroll ones."
        )
    odds(parse(text))
    return text


def oversized(value: object) -> bool:
    """Is it a whole number that no float holds? Python may refuse even to print one."""
    return isinstance(value, int) and value.bit_length() > _MAX_BITS


def parse_number(text: str) -> float:
    """The number that `text` spells, or NaN."""
    text = text.replace("\N{MINUS SIGN}", "-")
    try:
        if not (match := _FRACTION.fullmatch(text)):
            return float(text)
        sign, before_glyph, glyph, whole, above, below = match.groups()
        part = unicodedata.numeric(glyph) if glyph else float(above) / float(below)
        return (float(before_glyph or whole or 0) + part) * (-1 if sign == "-" else 1)
    except (ValueError, ZeroDivisionError):
        return math.nan


def _mend(spec: Spec, text: str) -> str:
    choices = [repr(word) for word in spec.words]
    if spec.type is bool:
        choices.insert(0, "true or false")
    elif spec.type is not str:
        kind = "a whole number" if spec.type is int else "a number"
        choices.insert(0, f"{kind} from {spec.least:.12g} to {spec.most:.12g}")
        if re.search(r"\d,\d|\d ?[^\W\d]", text):
            return f"Give {choices[0]}, with no unit and no comma."
    return f"Give {' or '.join(choices) or 'text in quotes'}."
