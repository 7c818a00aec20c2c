"""The job of a study whose target never hits back."""

from collections.abc import Mapping, Sequence
from typing import Any

from shootout.catalogue import Fighter, Weapon
from shootout.catalogue.scenario import Scenario, Scene
from shootout.combat.casting import cast_job
from shootout.combat.plan import DOWN, Arm, Fight
from shootout.combat.translating import Translated, Translator, waits
from shootout.combat.worth import MANNERS, MAX_MANNERS, WORTH, Worth, worth_of, worths_of
from shootout.errors import InputError
from shootout.game.stated import DEFAULT_WEAPON
from shootout.runtime.job import Job, Study

STILL, UNARMED = Scene(), Weapon(name=DEFAULT_WEAPON)
UNLISTED = Fighter(name="average")  # whose row lists no weapons
FEW, LONG_RUN = 5, 100  # actions


def passive_job(
    translator: Translator,
    study: Study,
    scenario: Scenario,
    made: Translated,
    max_attacks: int = 0,
    afterwards: Mapping[str, Any] = {},
    then: Sequence[Weapon] = (),
    **course: Any,
) -> Job:
    """The clock starts at the shooter's first action, or for a lone attack once it is aimed. A
    lone attack may `then` go on with other weapons."""
    ticks, arm = translator.clock.ticks, made.arm(max_attacks + 1, is_free=bool(made.attack.ways))
    shooter = translator.role(scenario.shooter, scenario.shooter_armour, scenario.scene)
    target = translator.role(scenario.target, scenario.armour, STILL)
    if not translator.system.hooks.attack and not translator.system.origin:
        # Ours never read a fresh shooter's, so more jobs are alike.
        shooter = shooter._replace(traits=target.traits)
    if translator.system.hooks.attack:  # whose rules may look at either's weapons, and distance
        hooks = translator.system.hooks
        own = translator.carried(
            scenario.target,
            scenario.weapon if translator.system.guns else UNARMED,
            hooks.sees_weapon,
        )
        distance = round(100 * scenario.scene.range_m) * ("range_m" in scenario.stated)
        target = target._replace(
            weapons=translator.named(own if hooks.sees_weapon else ()),
            distance=distance * hooks.has_place,
        )
        carrier = UNLISTED if scenario.is_only_weapon else scenario.shooter
        shooter = shooter._replace(weapons=translator.weapons(carrier, scenario.weapon))
    tick = translator.clock.first_tick
    for _ in range((not shooter.acts >> tick & 1) + made.attack.aim * (not max_attacks)):
        tick = (tick + shooter.waits[tick]) % ticks
    if not max_attacks:
        arm = Arm(((made.attack._replace(aim=0),),), arm.stock, arm.rounds)
    arms = [arm._replace(weapons=shooter.weapons) if then else arm]
    for weapon in then:
        following = translator.translate(scenario._replace(weapon=weapon))
        offered = translator.weapons(UNLISTED, weapon)
        arms.append(following.arm(0)._replace(weapons=offered))
    gaps = waits(shooter.acts | target.acts | 1 << ticks - 1, ticks)
    fight = Fight((shooter._replace(arms=tuple(arms)), target), 1, tick, gaps, **afterwards)
    return cast_job(
        translator.system, study, [fight], round_ticks=ticks, max_attacks=max_attacks, **course
    )


def salvo(scenario: Scenario, then: Sequence[Weapon] | None) -> list[Scenario]:
    return [scenario, *(scenario._replace(weapon=each) for each in then or ())]


def worth(
    translator: Translator,
    scenario: Scenario,
    made: Translated,
    until: int = DOWN,
    actions: int = LONG_RUN,
) -> Worth:
    """Of an attack that is made for so many `actions` at most."""
    bare = made._replace(
        attack=made.attack._replace(one_handed=None, to_close=0, stride=0, ways=(), aim=0),
        capacity=0,
    )
    found = worth_of(passive_job(translator, WORTH, scenario, bare, actions, until=until))
    return found._replace(drops=min(found.drops * max(made.pace.sustained, 1), 1))


def worths(
    translator: Translator,
    manners: Sequence[tuple[Scenario, Translated]],
    until: int = DOWN,
    a_stun: float = 0.0,
) -> list[float]:
    """Of several manners of one attack. Where the game parts hitting from wounding, each is
    measured apart, which is quicker and tells like manners apart more finely. `a_stun` is what
    one counts for, beside dropping the foe."""
    if (
        translator.system.hooks.attack
        or translator.system.hooks.left_by_hits
        or manners[0][1].attack.given
    ):
        try:
            return [_with_stuns(worth(translator, *each, until), a_stun) for each in manners]
        except InputError:  # the rules may need a real fight, in which any true fault will be told
            return [0.0] * len(manners)
    ways = [
        made.attack._replace(worth=_of_a_hit(translator, own, until, a_stun), one_handed=None)
        for own, made in manners
    ]
    found: list[float] = []
    for first in range(0, len(ways), MAX_MANNERS):
        some = tuple(ways[first : first + MAX_MANNERS])
        holder = manners[0][1]._replace(attack=some[0]._replace(ways=some))
        found += worths_of(passive_job(translator, MANNERS, manners[0][0], holder))[: len(some)]
    return [1 - (1 - each) ** max(way.sustained, 1) for each, way in zip(found, ways, strict=True)]


def _with_stuns(found: Worth, a_stun: float) -> float:
    return min(found.drops + a_stun * found.stuns, 1)


def _of_a_hit(translator: Translator, scenario: Scenario, until: int, a_stun: float) -> float:
    """The share of the foe that one projectile drops."""
    scene = scenario.scene
    given = Scene(
        range_m=scene.range_m, location=scene.location, aim_at=scene.aim_at, given_hit=True
    )
    key = (
        translator.system,
        given,
        until,
        a_stun,
        *map(id, (scenario.weapon, scenario.target, scenario.shooter, *scenario.armour)),
    )
    if key not in translator.known:
        made = translator.translate(scenario := scenario._replace(scene=given))
        drops = _with_stuns(worth(translator, scenario, made, until), a_stun)
        translator.known[key] = 1 - (1 - drops) ** (1 / made.attack.pattern), scenario
    return float(translator.known[key][0])
