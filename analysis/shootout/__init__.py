"""Shootout: a balance-analysis workbench for tabletop combat rules.

Names load when first used, so that importing this is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from shootout import registry
from shootout.errors import InputError
from shootout.version import __version__

# ruff: noqa: F401
if TYPE_CHECKING:  # for editors, which cannot follow the tables below
    from shootout import game, sweep
    from shootout.audit.auditing import audit
    from shootout.balance.armoury.patch_notes import patch_notes
    from shootout.balance.armoury.price import price
    from shootout.balance.armoury.rebalance import rebalance
    from shootout.balance.armoury.tournament import tournament
    from shootout.balance.diff import diff
    from shootout.balance.disagree import disagree
    from shootout.balance.rank import rank
    from shootout.balance.sensitivity import sensitivity
    from shootout.balance.solve import solve
    from shootout.balance.tactics.weighing import tactics
    from shootout.catalogue import Armour, Fighter, Weapon
    from shootout.charts.usual import plot
    from shootout.explorer import explore
    from shootout.report.reproducing import reproduce
    from shootout.report.writing import report
    from shootout.results.result import Result
    from shootout.studies.aftermath import aftermath
    from shootout.studies.compare import compare
    from shootout.studies.conformance import check
    from shootout.studies.duel import duel
    from shootout.studies.encounter import encounter
    from shootout.studies.explain import explain
    from shootout.studies.fight import fight
    from shootout.studies.loading import load
    from shootout.studies.lookups import dice, rules
    from shootout.studies.rulesets import template, variant
    from shootout.studies.stats import stats

_HOMES = {
    "catalogue": ("Armour", "Fighter", "Weapon"),
    "charts.usual": ("plot",),
    "explorer": ("explore",),
    "report.reproducing": ("reproduce",),
    "report.writing": ("report",),
    "results.result": ("Result",),
    "studies.conformance": ("check",),
    "studies.explain": ("explain",),
    "studies.loading": ("load",),
    "studies.lookups": ("dice", "rules"),
    "studies.rulesets": ("template", "variant"),
    "studies.stats": ("stats",),
}
_MODULES = {name: f"shootout.{home}" for home, names in _HOMES.items() for name in names}
__all__ = sorted(["InputError", "__version__", "game", "sweep", *_MODULES, *registry.modules()])

# Python binds a subpackage here when it is first imported. Get that over with, so that the
# function of the same name is what `shootout.dice` and the others mean.
_PACKAGES = {name: import_module(f"shootout.{name}") for name in ("audit", "dice", "report")}
for _name in _PACKAGES:
    del globals()[_name]


def __getattr__(name: str) -> Any:
    if name in ("game", "sweep"):
        return import_module(f"shootout.{name}")
    if not (module := _MODULES.get(name) or registry.modules().get(name)):
        raise AttributeError(f"module 'shootout' has no attribute {name!r}")
    found = getattr(import_module(module), name)
    if name in _PACKAGES:
        # `import shootout.dice.rolls as r` looks for `rolls` on the function. Sharing the
        # package's attributes puts it there. A callable module would do that too, but
        # `help` would show no arguments for it.
        vars(_PACKAGES[name]).update(vars(found))
        found.__dict__ = vars(_PACKAGES[name])
    return found


def __dir__() -> list[str]:
    return __all__
