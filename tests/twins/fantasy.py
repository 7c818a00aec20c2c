"""A day in the fantasy starter. The heroes follow starters/careful.py, and each monster attacks the
first hero standing with its first weapon. Places are in centimetres along a line."""

import re
from collections import Counter
from functools import cache

from twins.sheets import rows

SHEET = rows("fantasy", "heroes", "monsters", "gear")
PARTY = "Cleric", "Fighter", "Rogue", "Wizard"
GANGS = ["Goblin"] * 4 + ["Wolf"] * 2, ["Ogre", "Orc", "Orc"], ["Troll"]


@cache
def parsed(dice):
    number, sides, bonus = re.fullmatch(r"(?:(\d+)d(\d+))?\+?(\d*)", str(dice)).groups("")
    return int(number or 0), int(sides or 0), int(bonus or 0)


class Creature:
    def __init__(self, row):
        self.row, self.name, self.is_hero = row, row["name"], row["name"] in PARTY
        self.hp = self.full = int(str(row["HP"]).split()[0])
        self.speed = round(30.48 * int(row["speed"].split()[0])) if "speed" in row else 900
        self.gear = [SHEET[name] for name in row["weapons"].split("; ")]
        self.slots, self.surges, self.winds = (row.get(n, 0) for n in ("slots", "surges", "winds"))
        self.is_dead = self.is_dying = self.is_shielded = self.is_burnt = False
        self.passes = self.fails = 0

    @property
    def stands(self):
        return self.hp > 0 or ("regenerates" in self.row and not self.is_burnt)


class Day:
    def __init__(self, dice):
        self.dice = dice
        self.party = [Creature(SHEET[name]) for name in PARTY]

    def play(self):
        """For each fight that is reached: whether it is won, and a tally by hero and deed."""
        for number, gang in enumerate(GANGS):
            self.tally = Counter()
            self.fight([Creature(SHEET[name]) for name in gang])
            is_won = any(hero.hp for hero in self.party)
            for hero in self.party:
                self.tally[hero.name, "hit_points_left"] = hero.hp
            tally, self.tally = self.tally, Counter()
            while any(hero.is_dying for hero in self.party):
                self.death_saves()
            yield is_won, any(hero.is_dead for hero in self.party), tally
            if not is_won:
                return
            for hero in self.party if number == 1 else ():  # the short rest
                hero.surges, hero.winds = hero.row.get("surges", 0), hero.row.get("winds", 0)
                if not hero.is_dead:
                    self.heal(hero, hero, hero.full // 2)

    def roll(self, dice, times=1):
        number, sides, bonus = parsed(dice)
        return (
            sum(int(sides * self.dice.random()) + 1 for _ in range(number * times)) + bonus * times
        )

    def fight(self, gang):
        self.gang, self.round, self.blessed, self.blessing_ends = gang, 0, [], 0
        everyone = self.party + gang
        for each in everyone:
            each.place, each.is_shielded = 0 if each.is_hero else 1000, False
        order = sorted(
            everyone, key=lambda c: self.dice.random() - self.roll("1d20") - c.row["dex"] // 2
        )
        while True:
            self.round += 1
            for each in order:
                self.turn(each)
                if not all(any(c.stands for c in side) for side in (self.party, gang)):
                    return
            self.death_saves()

    def is_here(self, one):
        return not one.is_dead and (one.name != "Wolf" or self.round >= 2)

    def foes(self, me):
        return [
            c for c in (self.gang if me.is_hero else self.party) if c.stands and self.is_here(c)
        ]

    def nearest(self, centre, count):
        side = self.party if centre.is_hero else self.gang
        first = side.index(centre)
        in_line = [c for c in side[first:] + side[:first] if c.stands and self.is_here(c)]
        return sorted(in_line, key=lambda c: abs(c.place - centre.place))[:count]

    def spend(self, me, what):
        setattr(me, what, getattr(me, what) - 1)
        self.tally[me.name, f"{what}_spent"] += 1

    def turn(self, me):
        me.is_shielded = False
        if me.name == "Cleric" and self.round >= self.blessing_ends:
            self.blessed = []
        if "regenerates" in me.row and not me.is_burnt:
            me.hp = min(me.hp + me.row["regenerates"], me.full)
        if me.hp and self.is_here(me):
            if me.winds and me.full - me.hp >= 10:
                self.spend(me, "winds")
                self.heal(me, me, self.roll("1d10+3"))
            self.act(me)
            if me.surges and sum(foe.hp for foe in self.foes(me)) > 40:
                self.spend(me, "surges")
                self.act(me)
        me.is_burnt = False

    def wants(self, me, thing, foes):
        if thing["slot"] > me.slots:
            return False
        if thing["effect"] == "heal":
            return any(4 * hero.hp <= hero.full for hero in self.party if not hero.is_dead)
        if thing["effect"] == "bless":
            return not self.blessed and me.slots > 2 and sum(foe.hp for foe in foes) > 50
        if thing["effect"] == "blast":
            return (len(foes) >= 3 and me.slots > 2) or foes[0].name == "Troll"
        return thing.get("element") == "fire" and not any(foe.hp for foe in foes)

    def act(self, me):
        if not (foes := self.foes(me)):
            return
        thing = next((t for t in me.gear if me.is_hero and self.wants(me, t, foes)), me.gear[0])
        if thing["effect"] == "heal":
            patient = min((hero for hero in self.party if not hero.is_dead), key=lambda c: c.hp)
            self.heal(me, patient, self.roll(thing["damage"]))
        elif thing["effect"] == "bless":
            self.blessed, self.blessing_ends = self.nearest(me, thing["targets"]), self.round + 10
        else:
            stride = me.speed
            for _ in range(me.row.get("attacks", 1)):
                if not (foes := self.foes(me)):
                    break
                target = min(foes, key=lambda c: c.hp) if me.is_hero else foes[0]
                gap = abs(target.place - me.place) - 100 * float(thing["reach (m)"])
                me.place += min(max(gap, 0), stride) * (1 if target.place > me.place else -1)
                if gap > stride:
                    return
                stride = 0
                (self.blast if thing["effect"] == "blast" else self.strike)(me, target, thing)
        if thing["slot"]:
            self.spend(me, "slots")

    def d20(self, me):
        """The die, and its total with any blessing."""
        die = self.roll("1d20")
        return die, die + (self.roll("1d4") if me in self.blessed else 0)

    def saves(self, me, ability, difficulty):
        return self.d20(me)[1] + me.row[ability] // 2 - 5 >= difficulty

    def blast(self, me, target, spell):
        damage = self.roll(spell["damage"])
        for foe in self.nearest(target, spell["targets"]):
            self.hurt(me, foe, damage // (1 + self.saves(foe, "dex", 8 + me.row["bonus"])), spell)

    def strike(self, me, foe, weapon):
        die, total = self.d20(me)
        over = total + me.row["bonus"] - foe.row["AC"]
        if (
            foe.name == "Wizard"
            and foe.slots
            and not foe.is_shielded
            and 0 <= over < 5
            and 1 < die < 20
        ):
            self.spend(foe, "slots")
            foe.is_shielded = True
        if die == 20 or (die > 1 and over >= 5 * foe.is_shielded):
            times = 1 + (die == 20)
            damage = self.roll(weapon["damage"], times) + me.row["extra damage"]
            if any(c is not me and c.hp and abs(c.place - foe.place) <= 200 for c in self.party):
                damage += self.roll(me.row.get("sneak", 0), times)
            self.hurt(me, foe, damage, weapon)

    def hurt(self, me, foe, damage, weapon):
        self.tally[me.name, "damage_dealt"] += min(damage, foe.hp)
        foe.is_dead = foe.name != "Troll" and damage >= foe.hp + foe.full * foe.is_hero
        foe.hp = max(foe.hp - damage, 0)
        foe.is_dying = foe.is_hero and not foe.hp and not foe.is_dead
        foe.is_burnt |= weapon.get("element") == "fire"
        if foe.name == "Cleric" and not (foe.hp and self.saves(foe, "con", max(10, damage // 2))):
            self.blessed = []

    def heal(self, me, ally, amount):
        amount = min(amount, ally.full - ally.hp)
        self.tally[me.name, "healing_given"] += amount
        ally.hp, ally.is_dying, ally.passes, ally.fails = ally.hp + amount, False, 0, 0

    def death_saves(self):
        for hero in (each for each in self.party if each.is_dying):
            die, total = self.d20(hero)
            hero.fails += 2 if die == 1 else total < 10
            hero.passes += die > 1 and total >= 10
            hero.is_dead = hero.fails >= 3
            if die == 20:
                self.heal(hero, hero, 1)
            elif hero.is_dead or hero.passes == 3:
                hero.is_dying, hero.passes, hero.fails = False, 0, 0
