"""The manners in which a weapon can be used, such as aimed or in a burst, and which are worth a
player's thought."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from shootout.catalogue.scenario import Scenario, Scene
from shootout.combat.passive import FEW, worth, worths
from shootout.combat.plan import DOWN, Attack
from shootout.combat.translating import Translated, Translator
from shootout.errors import NotCovered

CLEARLY = 1.02  # times as good, for a manner to be kept beside a cheaper one
A_STUN = 0.4  # of dropping a foe who hits back
USUAL = {"aim_at": "anywhere", "arc_m": "no", "double_fire": "no", "suppress": "no"}


class Freedom(NamedTuple):
    """What a player may vary."""

    pinned: frozenset[str] = frozenset()  # fields of the scene
    limits: frozenset[tuple[str, str, bool]] = frozenset()  # a choice, an option, and is it a pin?

    def forbids(self, label: Mapping[str, str]) -> bool:
        """`label` has each choice that makes an action, with its option."""
        limits = (each for each in self.limits if each[0] in label)
        return any((label[choice] == option) != is_pin for choice, option, is_pin in limits)


def option_of(name: str, value: Any) -> str:
    """As `tactics` names it."""
    return USUAL[name] if not value and name in USUAL else "yes" if value is True else f"{value}"


def translated(
    translator: Translator, scenario: Scenario, freedom: Freedom | None = None, until: int = DOWN
) -> Translated:
    """An attack on a passive target. Raises NotCovered, as it also does where a hit cannot be
    taken as given."""
    made = translator.translate(scenario)
    if made.attack.given and translator.system.hooks.attack:
        rolled = made._replace(attack=made.attack._replace(given=False, chance=None))
        if not worth(translator, scenario, rolled, actions=FEW).hits:
            raise NotCovered("its attack next to never hits, so there is no hit to take as given")
    if freedom and translator.system.tactics:
        return with_manners(translator, scenario, made, freedom, until=until)
    return made


def at_its_best(translator: Translator, scenario: Scenario, freedom: Freedom | None) -> Scenario:
    """In the manner in which a lone attack is likeliest to drop its target."""
    if not (ways := translated(translator, scenario, freedom).attack.ways if freedom else ()):
        return scenario
    best, menu = max(ways, key=lambda way: way.worth), translator.system.tactics
    for scene in _scenes(menu, scenario.scene, freedom.pinned if freedom else frozenset()):
        with suppress(NotCovered):
            made = translator.translate(scenario._replace(scene=scene))
            if made.attack == best._replace(worth=0.0, label=""):
                return scenario._replace(scene=scene)
    return scenario


def with_manners(
    translator: Translator,
    pair: Scenario,
    made: Translated,
    freedom: Freedom,
    weapon: str = "",
    in_duel: bool = False,
    until: int = DOWN,
) -> Translated:
    """`weapon` names its slot, if the fighter has another."""
    if not (menu := translator.system.tactics) or not pair.scene.rolls_to_hit:
        menu = ()
    varied = dict.fromkeys(name for group in menu for each in group for name in each)
    found: dict[Attack, tuple[Scenario, Translated]] = {}
    for scene in _scenes(menu, pair.scene, freedom.pinned):
        with suppress(NotCovered):
            own = pair._replace(scene=scene)
            each = made if scene == pair.scene else translator.translate(own, in_duel)
            if scene.burst > 1 and each.pace.rounds == 1 and "burst" not in freedom.pinned:
                continue
            found.setdefault(each.attack._replace(one_handed=None), (own, each))
    ways = []
    for (attack, (own, each)), drops in zip(
        found.items(), worths(translator, [*found.values()], until, A_STUN * in_duel), strict=True
    ):
        options = {name: option_of(name, getattr(own.scene, name)) for name in varied}
        options |= {"burst": str(each.pace.rounds)} if "burst" in varied else {}
        label = {"action": "attack", **({"weapon": weapon} if weapon else {}), **options}
        is_banned = freedom.forbids(label)
        ways.append(
            (is_banned, attack._replace(worth=drops, label=json.dumps(label)), each.house_rules)
        )
    allowed = [way for is_banned, way, _ in ways if not is_banned] or [ways[0][1]]
    kept = tuple(_undominated(allowed))
    best = max(kept, key=lambda way: way.worth / (1 + way.aim * way.worth / 2))
    attack = made.attack._replace(
        ways=kept * bool(translator.system.tactics),
        label=ways[0][1].label,
        worth=ways[0][1].worth,
        best=best.worth,
        best_aim=best.aim,
        best_unaimed=max((way.worth for way in kept if not way.aim), default=0.0),
    )
    leaned = (rule for _, way, rules in ways if way in kept for rule in rules)
    return made._replace(
        attack=attack, house_rules=tuple(dict.fromkeys((*made.house_rules, *leaned)))
    )


def _scenes(menu: Any, scene: Scene, pinned: frozenset[str]) -> Iterator[Scene]:
    """One entry from each group, less whatever is pinned. The usual scene comes first."""
    groups: list[list[Mapping[str, Any]]] = [[{}, *group] for group in menu]
    choices = (
        {name: value for entry in entries for name, value in entry.items() if name not in pinned}
        for entries in product(*groups)
    )
    scenes = (scene._replace(**each) for each in choices)
    yield from dict.fromkeys(each for each in scenes if not (each.location and each.aim_at))


def _undominated(ways: list[Attack]) -> Iterator[Attack]:
    """A manner goes if another that costs no more is about as good. The first always stays."""

    def costs(way: Attack) -> tuple[int, ...]:
        return way.aim, way.rounds * max(way.sustained, 1), way.exposes, -way.catches

    def beats(one: Attack, other: Attack) -> bool:
        if any(mine > theirs for mine, theirs in zip(costs(one), costs(other), strict=True)):
            return False
        if costs(one) != costs(other):
            return one.worth * CLEARLY >= other.worth
        return (one.worth, -ways.index(one)) > (other.worth, -ways.index(other))

    return (way for way in ways if way is ways[0] or not any(beats(each, way) for each in ways))
