"""A game so plain that answers can be planted in it, and lists of its weapons and armours."""

from typing import Annotated, NamedTuple

import shootout as so
from shootout.game import Prepared, Roll, book, define, roll

CREDIT = "Shootout's tests"
ROUND_S = 1
KEY_STATS = "damage", "soak"
ATTACK, DAMAGE = Roll("attack", "d20"), Roll("damage", "d6")
ROCK, PAPER, SCISSORS = 1, 2, 3


class Rules:
    hit_points: int = book(24, "A fighter is down on losing so many.", 1, 99)


class Weapon:
    damage: Annotated[int, 0, 1000]  # added to the damage die
    aim: Annotated[int, -20, 1000]  # added to the attack roll
    fade: Annotated[int, 0, 1000]  # taken from the attack roll for each 10 m
    sign: Annotated[int, 0, 3]  # rock, paper or scissors


class Armour:
    soak: Annotated[int, 0, 1000]


class State:
    lost: int
    hit_by: int


class Shot(NamedTuple):
    need: int
    damage: int
    sign: int
    hit_points: int


def fill_weapon(sheet, rules):
    sheet.house(damage=4, aim=0, fade=0, sign=0)


def fill_armour(sheet, stops, rules):
    sheet.house(soak=2)


def prepare(m, rules):
    need = 8 - m.weapon["aim"] + int(m.weapon["fade"] * m.scene.range_m / 10)
    damage = m.weapon["damage"] - sum(layer["soak"] for layer in m.armour)
    return Prepared(Shot(need, damage, m.weapon["sign"], rules.hit_points))


def hits(me, foe, at):
    """One cannot miss a foe whose sign one knows, and beats."""
    beats = me.hit_by > 0 and at.sign == me.hit_by % 3 + 1
    return roll(ATTACK) >= at.need or beats


def wound(foe, at, wound):
    foe.lost += max(roll(DAMAGE) + at.damage, 0)
    foe.hit_by = at.sign
    foe.harmed = True
    foe.down = foe.lost >= at.hit_points


TOY = define("toy", globals())
KINDS = "handgun", "smg", "shotgun", "rifle", "machine gun"
ONE_SITUATION = {"system": TOY, "range_m": 10, "armour": "none", "progress": False, "threads": 1}


def gun(name, kind="handgun", price=None, extra=None, **stats):
    return so.Weapon(name=name, kind=kind, price=price, extra=extra or {}, stats={"toy": stats})


def guns(*damages):
    """A, B and so on. Each is of another kind, so that none is another's twin."""
    return [gun("ABCDE"[n], KINDS[n], damage=damage) for n, damage in enumerate(damages)]


def vest(name, soak, **fields):
    return so.Armour(name=name, stats={"toy": {"soak": soak}}, **fields)


def ask(command, entries, **options):
    return command(catalogue=entries, **ONE_SITUATION | options)


def column(found, name, key="weapon"):
    return found.frame.set_index(key)[name].to_dict()


def changes(found, of="weapon"):
    return {(row[of], row["stat"]): row["after"] for _, row in found.frame.iterrows()}


def notes(found):
    return "\n".join(found.notes)
