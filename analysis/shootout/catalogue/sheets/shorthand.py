"""What gamers write in a stat block, such as 5+, 20/60 or 1d10 piercing, in plain form."""

import re
from math import gcd

from shootout.catalogue.stats import Spec
from shootout.errors import InputError

_FIGURE = r"\d[\d.,]*"
_BANDS = re.compile(rf"({_FIGURE}) ?([^\d/]*?)(?: ?/ ?{_FIGURE} ?([^\d/]*?))+")
_SLASHED = re.compile(r"(?<![\d.,])(\d{1,9}) ?[/\u2044] ?([1-9]\d{0,8})")
_USUAL_DENOMINATORS = 2, 3, 4, 5, 6, 8, 10, 16, 32, 64
_BARE_D = re.compile(r"(?<![\w.])(\d+)d(?![\w%])", re.IGNORECASE)  # 2d+1, as in GURPS
_WORD_AFTER = re.compile(r"(.*[\d)!%]),? ?\(?([^\W\d_]+(?:/[^\W\d_]+)*)\.?\)?")
_CHANGES_THE_ROLL = re.compile(
    r"(explod|open|reroll|doubl|tripl|hal[fv]|twice|thrice|max|min|high|low|best|worst|keep|drop"
    r"|adv|disadv|each|per$|plus|minus|times|or$|d$)",
    re.IGNORECASE,
)
# Such as "15 (natural armor)", "30 ft., fly 60 ft." or "0 ft., swim 40 ft."
_REMARKED = re.compile(
    r"(?P<before>(?:0 ?ft\.?, )?(?:(?:walk|fly|swim|climb|burrow):? )?)"
    r"(?P<figure>[+\-\u2212]?[\d\u00bc-\u00be\u2150-\u215e](?:[\d./]|,\d)*(?: ?[^\W\d]+\.?)??)"
    r"(?P<after> ?\(.*\).*|[,;] [^\W\d].*| (?:in|with|while) [^\W\d].*|)",
    re.IGNORECASE,
)
_BRACKETED_DICE = re.compile(r"\s*\((\d*d\d+(?: ?[+\-\u2013\u2212] ?\d+)?)\)", re.IGNORECASE)


def around_figure(cell: object) -> tuple[str, str, str]:
    """What a stat block has before its figure, the figure with any unit, and what follows."""
    text = " ".join(str(cell).split())
    found = _REMARKED.fullmatch(text)
    return (found["before"], found["figure"], found["after"]) if found else ("", text, "")


def dice_beside(cell: object) -> str | None:
    """The 3d8 of "13 (3d8)"."""
    found = _BRACKETED_DICE.fullmatch(around_figure(cell)[2])
    return re.sub("[\u2013\u2212]", "-", found[1]).replace(" ", "") if found else None


def first_band(text: str) -> str:
    """Of ranges such as 20/60 ft, the first with its unit. Other text is as it was."""
    bands = _BANDS.fullmatch(text.strip())
    return f"{bands[1]} {bands[2] or bands[3]}".strip() if bands else text


def plain_number(text: str, path: str, spec: Spec | None) -> tuple[str, str]:
    """The text as one number, and a note if something is left out. `spec` is a stat's."""
    slashed = _SLASHED.search(text)
    above, below = map(int, slashed.groups()) if slashed else (0, 1)
    is_fraction = above < below and gcd(above, below) == 1 and below in _USUAL_DENOMINATORS
    is_bands = "range" in path and first_band(text) != text
    if is_bands and "max" not in path and not is_fraction:
        return first_band(text), f"{text!r} is several range bands, and the first is read."
    if is_bands or (slashed and not is_fraction):
        raise InputError(
            f"{text!r} may be several figures, or a fraction. Give one figure, or the fraction "
            f"as a decimal, {above / below:.4g}."
        )
    if spec and spec.type is int:
        return re.sub(r"^(\d+) ?[+%]$", r"\1", text), ""  # a roll of 5+, or a skill of 75%
    if percent := re.fullmatch(r"(\d+(?:\.\d+)?) ?%", text):
        share = float(percent[1]) / 100
        raise InputError(f"{text!r} may be {percent[1]} or {share:g}. Write the one that is meant.")
    return text, ""


def plain_dice(text: str) -> tuple[str, str]:
    """The text as dice notation, and a note on how it is read."""
    from shootout.dice.notation import parse

    dice = _BARE_D.sub(r"\1d6", text)
    readings = {dice: f"{text!r} names no die, so it is read as {dice!r}.", text: ""}
    if (split := _WORD_AFTER.fullmatch(dice)) and not _CHANGES_THE_ROLL.match(split[2]):
        readings[split[1]] = f"The word {split[2]!r} is left out of the dice."
    for reading in (text, *readings):
        try:
            return reading, " ".join([readings[reading], *parse(reading).notes]).strip()
        except InputError:
            continue
    return text, ""
