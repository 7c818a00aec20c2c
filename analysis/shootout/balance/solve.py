"""The inverse question: which values of a stat meet a goal?"""

from collections.abc import Sequence
from typing import Any

from shootout.balance.gauge import footing, gauged_kind
from shootout.balance.solve_dial import Dial
from shootout.balance.solve_finding import finding
from shootout.balance.solve_goal import Goal
from shootout.balance.solve_scan import Scan
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.spelling import spelt
from shootout.studies.cells import read
from shootout.studies.duel import refuse_listed
from shootout.studies.options import settings, stated
from shootout.studies.provenance import provenance
from shootout.studies.rulesets import systems_for
from shootout.studies.solving import refuse_exact
from shootout.systems import registry
from shootout.systems.system import System

TRIALS = {"compare": 100_000, "fight": 10_000, "duel": 10_000}  # at each of many values


def solve(
    vary: str,
    goal: str,
    *,
    between: Sequence[float] | None = None,
    within: float = 0.01,
    study: str = "compare",
    **options: Any,
) -> Finding:
    """Every stretch of values that meets the goal. It takes the study's options too.

    A goal with "=" is met to `within`. Attacks and fights are solved exactly where that is cheap,
    always if `exact` is True, and never if it is False.
    `details["scan"]` has the figure at each value that was tried.

    >>> solve("armour.leadchrome.av", "down<0.1", weapon=".44 Magnum")
    >>> solve("armour.dkon.projectile", "harm=leadchrome", armour="NIJ IIIA", location="torso")
    """
    kind, options = gauged_kind(study), stated(options)
    asked = systems_for(options.get("system"), None)
    dial, aim = Dial.read(vary, asked), Goal.read(study, goal, within, registry.specs(*asked))
    systems = _systems(dial, aim, options)
    defaults = {"trials": TRIALS[study], **footing(aim.gauge, len(systems), [*options, dial.name])}
    if dial.role == "armour":
        defaults["armour"] = "kevlar vest"  # "none" covers nothing, whatever its stats
    if dial.is_ballistic:
        defaults["stats"] = "formula"  # a published stat would ignore the change
    question, axes = read(kind, {**defaults, **options, "system": systems})
    refuse_exact(study, question)
    if dial.name in (*options, *settings(options.get("rule"), "rule", "SYSTEM.SWITCH")):
        raise InputError(
            f"{dial.key} is both given and varied. Give its limits with {spelt('between')}."
        )
    refuse_listed(dial.role, options)

    span = dial.span(question, between)
    exact = question.exact if "exact" in options else None
    scan = Scan(kind, question, axes, dial, aim, exact)
    scan.run(dial.values(*span))
    made = provenance("solve", question, list(scan.readings), axes) | scan.solver.provenance()
    own = {"vary": dial.name, "goal": goal, "between": list(span), "within": aim.within}
    made["question"] |= own | {"study": study, "exact": exact, "trials": question.trials}
    return finding(scan, made)


def _systems(dial: Dial, goal: Goal, options: dict[str, Any]) -> list[System]:
    """Those in which the dial is turned, and the one that is to be matched."""
    asked = systems_for(options.get("system", dial.system), None)
    systems = {system.name: system for system in asked}
    if dial.system and dial.system not in systems:
        raise InputError(
            f"{dial.name} belongs to {dial.system}. Add it with {spelt('system', dial.system)}, "
            f"or write {' or '.join(systems)} in its place."
        )
    if goal.rival and goal.rival not in systems:
        systems[goal.rival] = registry.find(goal.rival)
    if goal.rival and (goal.rival == dial.system or len(systems) == 1):
        raise InputError(f"{goal.rival} always matches itself. Aim at another system or a number.")
    return list(systems.values())
