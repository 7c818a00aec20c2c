"""The job of a study whose target never hits back."""

from collections.abc import Mapping
from typing import Any

from shootout.catalogue.scenario import Scenario, Scene
from shootout.combat.casting import cast_job
from shootout.combat.plan import DOWN, Arm, Fight
from shootout.combat.translating import Translated, Translator, waits
from shootout.combat.worth import WORTH, Worth, worth_of
from shootout.errors import NotCovered
from shootout.runtime.job import Job, Study

STILL = Scene()
FEW, LONG_RUN = 5, 100  # actions


def translated(translator: Translator, scenario: Scenario) -> Translated:
    """Raises NotCovered, as it also does where a hit cannot be taken as given."""
    made = translator.translate(scenario)
    if made.attack.given and translator.system.hooks.attack:
        rolled = made._replace(attack=made.attack._replace(given=False, chance=None))
        if not worth(translator, scenario, rolled, actions=FEW).hits:
            raise NotCovered("its attack next to never hits, so there is no hit to take as given")
    return made


def passive_job(
    translator: Translator,
    study: Study,
    scenario: Scenario,
    made: Translated,
    max_attacks: int = 0,
    afterwards: Mapping[str, Any] = {},
    **course: Any,
) -> Job:
    """The clock starts at the shooter's first action, or for a lone attack once it is aimed."""
    ticks, arm = translator.clock.ticks, made.arm(max_attacks + 1)
    shooter = translator.role(scenario.shooter, scenario.shooter_armour, scenario.scene)
    target = translator.role(scenario.target, scenario.armour, STILL)
    if not translator.system.hooks.attack and not translator.system.origin:
        # Ours never read a fresh shooter's, so more jobs are alike.
        shooter = shooter._replace(traits=target.traits)
    tick = translator.clock.first_tick
    for _ in range((not shooter.acts >> tick & 1) + arm.aim * (not max_attacks)):
        tick = (tick + shooter.waits[tick]) % ticks
    if not max_attacks:
        arm = Arm(arm.against, arm.stock, arm.rounds)
    gaps = waits(shooter.acts | target.acts | 1 << ticks - 1, ticks)
    fight = Fight((shooter._replace(arms=(arm,)), target), 1, tick, gaps, **afterwards)
    return cast_job(
        translator.system, study, [fight], round_ticks=ticks, max_attacks=max_attacks, **course
    )


def worth(
    translator: Translator,
    scenario: Scenario,
    made: Translated,
    until: int = DOWN,
    actions: int = LONG_RUN,
) -> Worth:
    """Of an attack that is made for so many `actions` at most."""
    bare = made._replace(
        attack=made.attack._replace(one_handed=None, to_close=0, stride=0), capacity=0
    )
    found = worth_of(passive_job(translator, WORTH, scenario, bare, actions, until=until))
    return found._replace(drops=min(found.drops * max(made.pace.sustained, 1), 1))
