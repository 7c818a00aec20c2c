"""A game so plain that answers can be planted in it, and lists of its weapons and armours."""

from dataclasses import dataclass
from typing import NamedTuple

import shootout as so
from shootout import kit

ATTACK, DAMAGE = kit.Roll("attack", "d20"), kit.Roll("damage", "d6")
ROCK, PAPER, SCISSORS = 1, 2, 3


@dataclass(frozen=True, eq=False)
class Rules(kit.Switches):
    hit_points: int = kit.book(24, "A fighter is down on losing so many.", 1, 99)


class Cell(NamedTuple):
    need: int
    damage: int
    sign: int
    hit_points: int


class Condition(kit.Condition):
    lost: int
    hit_by: int


class Wound(kit.Wound):
    damage: int


def translate(m: kit.Matchup, rules: Rules) -> kit.Translation:
    need = 8 - m.weapon["aim"] + int(m.weapon["fade"] * m.scene.range_m / 10)
    damage = m.weapon["damage"] - sum(layer["soak"] for layer in m.armour)
    cell = Cell(need, damage, m.weapon["sign"], rules.hit_points)
    return kit.Translation(cell, kit.Pace(rounds=1), {})


def hits(cell: Cell, me: Condition, foe: Condition, dice: kit.Dice) -> int:
    """One cannot miss a foe whose sign one knows, and beats."""
    beats = me.hit_by > 0 and cell.sign == me.hit_by % 3 + 1
    return 1 if kit.roll(dice, ATTACK) >= cell.need or beats else 0


def wound(cell: Cell, foe: Condition, dice: kit.Dice, out: Wound) -> None:
    out.damage = max(kit.roll(dice, DAMAGE) + cell.damage, 0)


def suffer(cell: Cell, foe: Condition, wound: Wound) -> None:
    foe.lost += wound.damage
    foe.hit_by = cell.sign
    foe.harmed = True
    foe.down = foe.lost >= cell.hit_points


TOY = kit.System(
    name="toy",
    title="Toy",
    credit="Shootout's tests",
    specs={
        "weapon": {
            "damage": kit.Spec("Added to the damage die", least=0),
            "aim": kit.Spec("Added to the attack roll", least=-20),
            "fade": kit.Spec("Taken from the attack roll for each 10 m", least=0),
            "sign": kit.Spec("Rock, paper or scissors", least=0, most=3),
        },
        "armour": {"soak": kit.Spec("Taken from damage", least=0)},
        "fighter": {},
    },
    fill_weapon=lambda sheet, rules: sheet.house(damage=4, aim=0, fade=0, sign=0),
    fill_armour=lambda sheet, stops, rules: sheet.house(soak=2),
    fill_fighter=lambda sheet, rules: None,
    translate=translate,
    clock=lambda rules: kit.Clock("1 s rounds", 1),
    rules=Rules(),
    rolls=(ATTACK, DAMAGE),
    condition=Condition,
    wound=Wound,
    hooks=(hits, wound, suffer),
    key_stats=frozenset({"damage", "soak"}),
)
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
