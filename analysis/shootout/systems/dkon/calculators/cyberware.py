"""Cyberware: what a load-out costs, in dollars and in Humanity."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from shootout.dice.exact import Odds, odds
from shootout.dice.expression import Expression
from shootout.dice.loose import played, total
from shootout.dice.notation import parse
from shootout.errors import InputError
from shootout.systems.arguments import amount, instance, listed, truth, whole, word

__all__ = [
    "CLASSES",
    "chance_of_no_humanity",
    "dollars",
    "glue_armor_dollars",
    "humanity_loss",
    "humanity_lost",
    "pieces",
]

HUMANITY = 70  # of a new character
MOST_PIECES = 100
HALF_DIE = "1d6/2"


class Ware(NamedTuple):
    loss: str  # every die explodes on a 6
    dollars: tuple[int, int] | None  # least and most; glue armor's depend on the clothing's
    adapter: str | None = None


# Where the book gives a class two dice codes, "alien" is the one that is far from human.
CLASSES = {
    "accessory": Ware(HALF_DIE, (100, 500)),
    "biosystem": Ware(HALF_DIE, (1500, 6000)),
    "alien biosystem": Ware("3d6", (1500, 6000)),
    "cyberaudio adapter": Ware("2d6", (500, 500)),
    "cyberaudio": Ware(HALF_DIE, (200, 400), "cyberaudio adapter"),
    "cyberhand": Ware(HALF_DIE, (150, 600)),
    "alien cyberhand": Ware("2d6", (150, 600)),
    "cyberfoot": Ware(HALF_DIE, (150, 600)),
    "alien cyberfoot": Ware("2d6", (150, 600)),
    "cyberlimb": Ware("2d6", (2000, 4000)),
    "cyberlimb device": Ware(HALF_DIE, (100, 1500)),
    "alien cyberlimb device": Ware("2d6", (100, 1500)),
    "cyberoptic adapter": Ware("2d6", (500, 500)),
    "cyberoptic": Ware(HALF_DIE, (300, 600), "cyberoptic adapter"),
    "glue armor": Ware("2d6", None),
    "facial glue armor": Ware("5d6", None),
    "implant": Ware("1d6", (200, 600)),
    "neuro adapter": Ware("1d6", (1000, 1000)),
    "neurosystem": Ware("1d6", (300, 2000), "neuro adapter"),
}
ADAPTERS = {ware.adapter for ware in CLASSES.values()} - {None}

LoadOut = str | Sequence[str]


def pieces(load_out: LoadOut, installed: LoadOut = ()) -> list[str]:
    """All that must be fitted, in order: each adapter goes in once, before its first system."""
    have, fitted = _named(installed), list[str]()
    have += filter(None, [CLASSES[name].adapter for name in have])
    for name in _named(load_out):
        for piece in filter(None, (CLASSES[name].adapter, name)):
            if piece not in ADAPTERS or piece not in have + fitted:
                fitted.append(piece)
    return fitted


def humanity_loss(
    load_out: LoadOut, installed: LoadOut = (), *, half_dice_explode: bool = True
) -> Odds:
    """The Humanity that a load-out takes. What is `installed` already only spares adapters.

    Ours: 1d6/2 explodes like any die, and is then halved and rounded up. The book's "1-3" holds
    with `half_dice_explode=False`.
    """
    return odds(_dice(load_out, installed, half_dice_explode))


def chance_of_no_humanity(
    load_out: LoadOut,
    humanity: int = HUMANITY,
    installed: LoadOut = (),
    *,
    half_dice_explode: bool = True,
) -> float:
    """The chance that it takes all the Humanity that is left. The book says nothing of the cost."""
    loss = humanity_loss(load_out, installed, half_dice_explode=half_dice_explode)
    return loss.at_least(whole("humanity", humanity, 1, 1000))


def humanity_lost(
    load_out: LoadOut,
    dice: Iterable[int],
    installed: LoadOut = (),
    *,
    half_dice_explode: bool = True,
) -> int:
    """The loss for dice that you rolled, in the order of `pieces`. A 6's reroll follows it."""
    expression = _dice(load_out, installed, half_dice_explode)
    return played(lambda: total(expression), listed("dice", dice))


def dollars(
    load_out: LoadOut, installed: LoadOut = (), prices: Mapping[str, float] = {}
) -> tuple[float, float]:
    """The least and the most that it costs, without surgery or built-in weapons.

    `prices` are the GM's, by class. Glue armor needs one: see `glue_armor_dollars`.
    """
    prices = instance("prices", prices, Mapping)
    agreed = {
        word("prices", k, CLASSES): amount(f"{k}'s price", v, 0, 1e9) for k, v in prices.items()
    }
    least = most = 0.0
    for piece in pieces(load_out, installed):
        span = (agreed[piece],) * 2 if piece in agreed else CLASSES[piece].dollars
        if span is None:
            raise InputError(f"{piece} costs twice its clothing variant. Give that in prices.")
        least, most = least + span[0], most + span[1]
    return least, most


def glue_armor_dollars(clothing_dollars: float) -> float:
    return 2 * amount("clothing_dollars", clothing_dollars, 0, 1e9)


def _named(load_out: LoadOut) -> list[str]:
    names = list(load_out) if isinstance(load_out, list | tuple) else [load_out]
    if len(names) > MOST_PIECES:
        raise InputError(f"A load-out has at most {MOST_PIECES} pieces, not {len(names):,}.")
    return [word("cyberware", name, CLASSES) for name in names]


def _dice(load_out: LoadOut, installed: LoadOut, half_dice_explode: bool) -> Expression:
    half = "1d6!/2" if truth("half_dice_explode", half_dice_explode) else HALF_DIE
    codes = (CLASSES[piece].loss for piece in pieces(load_out, installed))
    each = (parse(half if code == HALF_DIE else f"{code}!") for code in codes)
    return Expression(tuple(term for expression in each for term in expression.terms), 0)
