"""A d20 fantasy game. These rules say what may be done, and Shootout finds out what is wise."""

from typing import Annotated, Literal

from shootout.game import LONG_REST, SHORT_REST, Dice, Status, Uses, choose, may, roll

TITLE = "d20 fantasy"
CREDIT = "Adapted from the System Reference Document 5.1 by Wizards of the Coast LLC (CC BY 4.0)"
INITIATIVE = "once"


class Weapon:  # or a spell: a row of gear.csv
    effect: Literal["attack", "blast", "heal", "bless"] = "attack"
    damage: Dice = "1d6"
    element: str = "none"
    reach_m: float = 2
    targets: int = 1
    slot: int = 0  # how many spell slots it costs


class Fighter:  # a row of heroes.csv or monsters.csv. A text in Annotated is another header
    armour_class: Annotated[int, "AC"] = 12
    hit_points: Annotated[int, 1, 10_000, "HP"] = 10
    hit_points_dice: Dice = "0"  # as in the cell "13 (3d8)"
    speed_m: float = 9
    dex: Annotated[int, "Dexterity"] = 10
    con: Annotated[int, "Constitution"] = 10
    challenge: Annotated[float, "CR", "Challenge rating"] = 0
    bonus: int = 4  # to hit
    extra_damage: int = 0
    attacks: int = 1
    sneak: Dice = "0"
    regenerates: int = 0
    traits: set[str] = set()
    slots = Uses(0, back="long rest")
    surges = Uses(0, back="short rest")
    winds = Uses(0, back="short rest")
    reaction = Uses(1, back="turn")


class State:
    lost: int  # hit points
    passes: int  # death saves
    fails: int
    concentrating: bool
    blessed = Status(rounds=10, ends_with="concentrating")
    shielded = Status(until="my next turn")
    burnt = Status(until="end of my next turn")


def fill_fighter(sheet, rules):  # Ours: a monster with no bonus attacks as its challenge suggests
    if "challenge" in sheet and "bonus" not in sheet:
        challenge = sheet["challenge"]
        attacks = 1 + (challenge >= 2) + (challenge >= 10)
        extra = round((4 + 5 * challenge) / attacks - 3.5)
        sheet.house(bonus=4 + int(challenge / 2), attacks=attacks, extra_damage=extra)


def initiative(me):
    return roll("d20") + (me.dex - 10) // 2


def blessing(me):
    return roll("d4") if me.blessed else 0


def saves(me, score, difficulty):
    return roll("d20") + (score - 10) // 2 + blessing(me) >= difficulty


def turn(me, fight):
    if me.winds and me.lost and may(me, "second wind"):
        me.winds -= 1
        heal(me, roll("d10+3"))
    act(me, fight)
    if me.surges and fight.foes and may(me, "action surge"):
        me.surges -= 1
        act(me, fight)


def act(me, fight):
    usable = [each for each in me.weapons if each.slot <= me.slots]
    if not usable or not fight.foes:
        return
    weapon = choose(me, "weapon", usable)
    if weapon.effect == "heal":
        heal(choose(me, "patient", fight.allies), roll(weapon.damage))
    elif weapon.effect == "bless":
        me.concentrating = True
        for ally in fight.around(me, weapon.targets):
            ally.blessed = True
    else:
        for number in range(me.attacks if weapon.effect == "attack" else 1):
            if fight.foes:
                target = choose(me, "target", fight.foes)
                if not fight.approach(target, me.speed_m if number == 0 else 0, weapon.reach_m):
                    return
                blast = roll(weapon.damage) if weapon.effect == "blast" else 0  # one roll for all
                for foe in fight.around(target, weapon.targets):
                    fight.attack(foe, weapon, blast)
    me.slots -= weapon.slot


def attack(me, foe, weapon, at, blast=0):
    if weapon.effect == "blast":
        hurt(foe, blast // 2 if saves(foe, foe.dex, 8 + me.bonus) else blast, weapon.element)
        return True
    natural = roll("d20")
    margin = natural + me.bonus + blessing(me) - foe.armour_class
    can_shield = "shield" in foe.traits and foe.slots and foe.reaction and not foe.down
    if can_shield and 0 <= margin < 5 and 1 < natural < 20 and may(foe, "shield"):
        foe.slots, foe.reaction, foe.shielded = foe.slots - 1, 0, True
    if natural == 1 or (natural < 20 and margin < (5 if foe.shielded else 0)):
        return False
    times = 2 if natural == 20 else 1
    damage = roll(weapon.damage, times) + me.extra_damage
    if any(ally != me and not ally.down and foe.fight.adjacent(ally) for ally in me.fight.allies):
        damage += roll(me.sneak, times)
    hurt(foe, max(damage, 0), weapon.element, is_critical=natural == 20)
    return True


def hurt(foe, damage, element, is_critical=False):
    is_hero = "hero" in foe.traits  # who is dying at 0 hit points, where a monster is dead
    if is_hero and foe.down:
        foe.fails += 2 if is_critical else 1
    is_slain = foe.lost + damage >= foe.hit_points * (2 if is_hero else 1)
    foe.dead = foe.fails >= 3 or (is_slain and not foe.regenerates)
    foe.lost = min(foe.lost + damage, foe.hit_points)
    foe.harmed, foe.down = foe.lost > 0, foe.lost == foe.hit_points
    foe.bleeding = is_hero and foe.down
    if element in ("fire", "acid"):
        foe.burnt = True
    if foe.concentrating and (foe.down or not saves(foe, foe.con, max(10, damage // 2))):
        foe.concentrating = False


def heal(ally, amount):
    ally.lost = max(ally.lost - amount, 0)
    ally.down, ally.bleeding, ally.passes, ally.fails = False, False, 0, 0


def bleed(me):  # a death save
    natural = roll("d20")
    if natural == 20:
        heal(me, 1)
    elif natural == 1 or natural + blessing(me) < 10:
        me.fails += 2 if natural == 1 else 1
        me.dead = me.fails >= 3
    elif me.passes < 2:
        me.passes += 1
    else:  # the third pass makes them stable
        me.bleeding, me.passes, me.fails = False, 0, 0


def may_rise(me):
    return me.regenerates > 0 and not me.burnt


def start_of_turn(me):
    if may_rise(me):
        heal(me, me.regenerates)
    me.dead = me.down and me.regenerates > 0


def rest(me, seconds):  # Ours: a short rest gives back half, in place of hit dice
    me.concentrating = False
    if seconds >= SHORT_REST:
        heal(me, me.hit_points if seconds >= LONG_REST else me.hit_points // 2)
