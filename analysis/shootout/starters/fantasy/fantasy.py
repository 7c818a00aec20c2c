"""A d20 fantasy game. The rules say what may be done, and Shootout finds out what is wise."""

from typing import Annotated, Literal

from shootout.game import LONG_REST, SHORT_REST, Dice, Status, Uses, choose, may, roll

TITLE = "d20 fantasy"
CREDIT = "Figures from the System Reference Document 5.1, by Wizards of the Coast, under CC BY 4.0"
INITIATIVE = "once"


class Weapon:  # or a spell
    effect: Literal["attack", "blast", "heal", "bless"] = "attack"
    damage: Dice = "0"
    element: str = "steel"
    reach: float = 2  # metres
    targets: int = 1
    slot: int = 0  # how many spell slots it costs


class Fighter:
    armour_class: int = 12
    hit_points: Annotated[int, 1, 10_000] = 10
    hit_points_dice: Dice = "0"
    bonus: int = 4  # to hit. A spell is saved against on 8 more
    extra_damage: int = 0
    attacks: int = 1
    save: int = 1
    initiative: int = 0
    speed_m: float = 9
    sneak: Dice = "0"
    regenerates: int = 0
    traits: set[str] = set()
    slots = Uses(0, back="long rest")
    surges = Uses(0, back="short rest")
    winds = Uses(0, back="short rest")
    reaction = Uses(1, back="turn")


class State:
    lost: int
    passes: int  # death saves
    fails: int
    concentrating: bool
    blessed = Status(rounds=10, ends_with="concentrating")
    shielded = Status(until="my next turn")
    burnt = Status(until="end of my next turn")


def initiative(me):
    return roll("d20") + me.initiative


def d20(me):
    return roll("d20") + (roll("d4") if me.blessed else 0)


def hurt(foe, amount, element, critical=False):
    foe.fails += (1 + critical) * (foe.down and "hero" in foe.traits)
    is_slain = foe.lost + amount >= foe.hit_points * (2 if "hero" in foe.traits else 1)
    foe.dead = foe.fails >= 3 or (is_slain and not foe.regenerates)
    foe.lost, foe.harmed = min(foe.lost + amount, foe.hit_points), True
    foe.down = foe.lost == foe.hit_points
    foe.bleeding = foe.down and "hero" in foe.traits
    if element in ("fire", "acid"):
        foe.burnt = True
    if foe.concentrating and (foe.down or d20(foe) + foe.save < max(10, amount // 2)):
        foe.concentrating = False


def heal(ally, amount):
    ally.lost = max(ally.lost - amount, 0)
    ally.down, ally.bleeding, ally.passes, ally.fails = False, False, 0, 0


def attack(me, foe, weapon, at, blast=None):
    if weapon.effect == "blast":  # a save halves it
        damage = roll(weapon.damage) if blast is None else blast
        hurt(foe, damage // 2 if d20(foe) + foe.save >= 8 + me.bonus else damage, weapon.element)
        return True
    natural = roll("d20")
    margin = natural + me.bonus + (roll("d4") if me.blessed else 0) - foe.armour_class
    can_shield = "shield" in foe.traits and foe.slots and foe.reaction and not foe.down
    if 0 <= margin < 5 and natural < 20 and can_shield and not foe.shielded and may(foe, "shield"):
        foe.slots, foe.reaction, foe.shielded = foe.slots - 1, 0, True
    if weapon.effect != "attack" or natural == 1 or (natural < 20 and margin < 5 * foe.shielded):
        return False
    times = 2 if natural == 20 else 1
    damage = roll(weapon.damage, times) + me.extra_damage
    if any(ally != me and not ally.down and foe.fight.adjacent(ally) for ally in me.fight.allies):
        damage += roll(me.sneak, times)
    hurt(foe, damage, weapon.element, natural == 20)
    return True


def act(me, fight):
    usable = [each for each in me.weapons if each.slot <= me.slots]
    if not usable:
        return
    weapon = choose(me, "weapon", usable)
    me.slots -= weapon.slot
    if weapon.effect == "heal":
        patients = sorted(fight.allies, key=lambda ally: ally.hit_points - ally.lost)
        heal(choose(me, "patient", patients), roll(weapon.damage))
    elif weapon.effect == "bless":
        me.concentrating = True
        for ally in fight.around(me, weapon.targets):
            ally.blessed = True
    elif weapon.effect == "blast":
        damage = roll(weapon.damage)
        for foe in fight.around(choose(me, "target", fight.foes), weapon.targets):
            fight.attack(foe, weapon, blast=damage)
    else:
        for number in range(me.attacks):
            if fight.foes:
                foe = choose(me, "target", fight.foes)
                if fight.approach(foe, me.speed_m if number == 0 else 0, weapon.reach):
                    fight.attack(foe, weapon)


def turn(me, fight):
    if me.winds and me.lost and may(me, "second wind"):
        me.winds -= 1
        heal(me, roll("d10+3"))
    for action in range(2):
        if action == 0 or (me.surges and fight.foes and may(me, "action surge")):
            me.surges -= action
            act(me, fight)


def start_of_turn(me):
    if me.regenerates and not me.burnt:
        heal(me, me.regenerates)
    me.dead = me.down and me.regenerates > 0


def may_rise(me):
    return me.regenerates > 0 and not me.burnt


def bleed(me):  # a death save
    save = roll("d20")
    me.passes, me.fails = me.passes + (save >= 10), me.fails + (save < 10) + (save == 1)
    me.dead, me.bleeding = me.fails >= 3, me.passes < 3
    if save == 20:
        heal(me, 1)


def rest(me, seconds):
    me.concentrating = False
    if seconds >= SHORT_REST:
        heal(me, me.hit_points if seconds >= LONG_REST else me.hit_points // 2)
