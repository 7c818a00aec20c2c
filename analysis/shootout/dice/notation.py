"""Dice notation: 3d6+1, 1d6-1d4, 3½d6, 1d6/2, d%, 4d6kh3, 2d20kl1, d6! and d10!>=9."""

import re
from typing import NamedTuple

from shootout.errors import InputError

MOST_CHARACTERS = 200
MOST_DICE = 1000
MOST_SIDES = 10_000
MOST_NUMBER = 1_000_000

TERM = re.compile(
    r"""(?P<sign>[+-]?)
    (?: (?P<number>\d*)(?P<half>½)? d (?P<sides>\d+|%)
        (?P<explodes>!(?:(?P<compare>>=|>)(?P<threshold>\d+))?)?
        (?:k(?P<which>[hl]?)(?P<keep>\d*))?
        (?:/(?P<divisor>\d+))?
      | (?P<constant>\d+) )
    (?=[+-]|$)""",
    re.VERBOSE | re.ASCII,
)
EXAMPLES = "Write it like 3d6+1, 1d6-1d4, 3½d6, d%, 4d6kh3, 2d20kl1 or d6!."


class Term(NamedTuple):
    """Like dice. The kept ones are summed, the sum divided and rounded up, then signed."""

    sign: int
    number: int
    sides: int
    keep: int  # the highest so many; negative for the lowest
    explodes_from: int | None = None
    divisor: int = 1


class Expression(NamedTuple):
    terms: tuple[Term, ...]
    constant: int


def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"A dice expression is limited to {MOST_CHARACTERS} characters.")
    try:
        return _parse(text)
    except InputError as error:
        raise InputError(f"Dice {text!r}: {error}") from None


def _parse(text: str) -> Expression:
    rest = re.sub(r"(?<![\d/.])1/2(?=\s*d)|\s+1/2(?=\s*d)|\.5(?=\s*d)", "½", text.lower())
    if re.search(r"\d\s+\d", rest):
        raise InputError("two numbers stand side by side. Put + or - between them.")
    rest = "".join(rest.split()).replace("\N{MINUS SIGN}", "-").replace("–", "-")
    if not rest:
        raise InputError(f"there is nothing to roll. {EXAMPLES}")
    terms: list[Term] = []
    constant = 0
    while rest:
        match = TERM.match(rest)
        if not match:
            raise InputError(f"cannot read {rest!r}. {EXAMPLES}")
        rest = rest[match.end() :]
        if match["constant"]:
            constant += int(match["sign"] + match["constant"])
        else:
            terms += _terms(match)
    if sum(term.number for term in terms) > MOST_DICE:
        raise InputError(f"the limit is {MOST_DICE:,} dice. Roll fewer.")
    if abs(constant) > MOST_NUMBER:
        raise InputError(f"the limit for added numbers is {MOST_NUMBER:,}.")
    return Expression(tuple(terms), constant)


def _terms(match: re.Match[str]) -> list[Term]:
    sign = -1 if match["sign"] == "-" else 1
    number = int(match["number"] or (0 if match["half"] else 1))
    sides = int(match["sides"].replace("%", "100"))
    if number > MOST_DICE or not 1 <= sides <= MOST_SIDES:
        raise InputError(f"the limit is {MOST_DICE:,} dice, of 1 to {MOST_SIDES:,} sides.")
    if match["half"]:
        if match["explodes"] or match["divisor"] or match["keep"] is not None:
            raise InputError("a half die cannot explode, be kept or be divided. Add it apart.")
        return [Term(sign, number, sides, number), Term(sign, 1, sides, 1, divisor=2)]

    keep = number if match["keep"] is None else int(match["keep"] or 1)
    if match["keep"] is not None and not 1 <= keep <= number:
        raise InputError(f"cannot keep {keep} of {number} dice. Keep from one to all of them.")
    divisor = int(match["divisor"] or 1)
    if not 1 <= divisor <= MOST_NUMBER:
        raise InputError(f"cannot divide by {divisor}. Divide by 1 to {MOST_NUMBER:,}.")
    explodes_from = None
    if match["explodes"]:
        explodes_from = int(match["threshold"] or sides) + (match["compare"] == ">")
        if explodes_from <= 1:
            raise InputError(
                "every face explodes, so it would never stop. Leave a face that ends it."
            )
        if explodes_from > sides:
            raise InputError(
                f"no face of a d{sides} reaches {explodes_from}. Lower it, or drop '!'."
            )
    keep = -keep if match["which"] == "l" else keep
    return [Term(sign, number, sides, keep, explodes_from, divisor)]
