"""The wargame starter: one attack in icepool, and a battle in which all fire at the first foe."""

import icepool
from icepool import d6

from twins.sheets import rows

SHEET = rows("wargame", "units", "weapons")


def needed_to_wound(strength, toughness):
    ladder = strength > toughness / 2, strength >= toughness, strength > toughness
    return 6 - sum(ladder) - (strength >= 2 * toughness)


def firers(gun, models):
    return min(gun.get("carriers", models), models)


def attack(unit, gun, target):
    """The models slain, and the wounds on the next."""
    rules = gun.get("rules", "")
    shots, damage = (d6 if gun[n] == "d6" else icepool.Die([gun[n]]) for n in ("shots", "damage"))
    felt = damage @ (d6 < target.get("shrug", 7))

    def shot(to_hit, to_wound, to_save):
        is_saved = to_save - gun["piercing"] >= target["save"]
        is_saved &= not (to_hit == 6 and "rending" in rules)
        wounds = to_wound >= needed_to_wound(gun["strength"], target["toughness"])
        return to_hit >= unit["skill"] and wounds and not is_saved

    def suffer(state, wounds):
        slain, hurt = state
        if slain == target["models"]:
            return state
        return (slain + 1, 0) if hurt + wounds >= target["wounds"] else (slain, hurt + wounds)

    lands = icepool.map(shot, d6.reroll([1], depth=1) if "steady" in rules else d6, d6, d6)
    landed = (firers(gun, unit["models"]) @ shots) @ lands
    after = [icepool.Die([(0, 0)])]
    for _ in range(landed.max_outcome()):
        after.append(icepool.map(suffer, after[-1], felt, star=False).simplify())
    return landed.map(lambda number: after[number])


def battle(dice, ours, theirs, rounds=5):
    """Our lead in points, or an endless one if a side is destroyed, and each of our losses."""

    def d(value="d6"):
        return int(6 * dice.random()) + 1 if value == "d6" else value

    def fire(unit, gun, target):
        rules, needed = gun.get("rules", ""), needed_to_wound(gun["strength"], target["toughness"])
        for _ in range(sum(d(gun["shots"]) for _ in range(firers(gun, unit["left"])))):
            to_hit = d()
            to_hit = d() if to_hit == 1 and "steady" in rules else to_hit
            if to_hit < unit["skill"] or d() < needed or not target["left"]:
                continue
            if (to_hit == 6 and "rending" in rules) or d() - gun["piercing"] < target["save"]:
                target["hurt"] += sum(d() < target.get("shrug", 7) for _ in range(d(gun["damage"])))
                if target["hurt"] >= target["wounds"]:
                    target["left"], target["hurt"] = target["left"] - 1, 0

    sides = [
        [{**each, "side": side, "left": each["models"], "hurt": 0} for each in units]
        for side, units in enumerate((ours, theirs))
    ]
    everyone = [*sides[0], *sides[1]]
    for _ in range(rounds):
        for unit in dice.sample(everyone, len(everyone)):
            for name in unit["weapons"].split("; "):
                if targets := [each for each in sides[1 - unit["side"]] if each["left"]]:
                    fire(unit, SHEET[name], targets[0])
    kept = [sum(u["price"] * u["left"] / u["models"] for u in side) for side in sides]
    lost = [sum(u["price"] for u in side) - left for side, left in zip(sides, kept, strict=True)]
    lead = lost[1] - lost[0] if all(kept) else (kept[0] - kept[1]) * float("inf")
    return lead, [unit["models"] - unit["left"] for unit in sides[0]]
