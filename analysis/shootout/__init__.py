"""Shootout: a balance-analysis workbench for tabletop combat rules.

Names load when first used, so that importing this is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from shootout import registry
from shootout.errors import InputError as InputError
from shootout.version import __version__ as __version__

if TYPE_CHECKING:  # for editors, which cannot follow the tables below
    from shootout import game as game
    from shootout import sweep as sweep
    from shootout.audit.auditing import audit as audit
    from shootout.balance.armies.army import army as army
    from shootout.balance.armoury.patch_notes import patch_notes as patch_notes
    from shootout.balance.armoury.price import price as price
    from shootout.balance.armoury.rebalance import rebalance as rebalance
    from shootout.balance.armoury.tournament import tournament as tournament
    from shootout.balance.diff import diff as diff
    from shootout.balance.disagree import disagree as disagree
    from shootout.balance.rank import rank as rank
    from shootout.balance.rating.placing import rate as rate
    from shootout.balance.roles import roles as roles
    from shootout.balance.sensitivity import sensitivity as sensitivity
    from shootout.balance.solve import solve as solve
    from shootout.balance.tactics.weighing import tactics as tactics
    from shootout.catalogue import Armour as Armour
    from shootout.catalogue import Fighter as Fighter
    from shootout.catalogue import Weapon as Weapon
    from shootout.charts.usual import plot as plot
    from shootout.explorer import explore as explore
    from shootout.report.reproducing import reproduce as reproduce
    from shootout.report.writing import report as report
    from shootout.results.result import Result as Result
    from shootout.studies.aftermath import aftermath as aftermath
    from shootout.studies.compare import compare as compare
    from shootout.studies.conformance import check as check
    from shootout.studies.duel import duel as duel
    from shootout.studies.encounter import encounter as encounter
    from shootout.studies.explain import explain as explain
    from shootout.studies.fight import fight as fight
    from shootout.studies.loading import load as load
    from shootout.studies.lookups import dice as dice
    from shootout.studies.lookups import rules as rules
    from shootout.studies.rulesets import variant as variant
    from shootout.studies.starters import template as template
    from shootout.studies.stats import stats as stats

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
    "studies.rulesets": ("variant",),
    "studies.starters": ("template",),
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
