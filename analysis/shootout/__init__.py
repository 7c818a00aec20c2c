"""Shootout: a balance-analysis workbench for tabletop combat rules.

Names load when first used, so that importing this is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from shootout.errors import InputError
from shootout.version import __version__

if TYPE_CHECKING:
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
    from shootout.catalogue import Armour, Fighter, Weapon
    from shootout.charts.usual import plot
    from shootout.explorer import explore
    from shootout.report.reproducing import reproduce
    from shootout.report.writing import report
    from shootout.results.result import Result
    from shootout.studies.conformance import check
    from shootout.studies.explain import explain
    from shootout.studies.loading import load
    from shootout.studies.lookups import dice, rules
    from shootout.studies.rulesets import template, variant
    from shootout.studies.specs.aftermath import aftermath
    from shootout.studies.specs.compare import compare
    from shootout.studies.specs.duel import duel
    from shootout.studies.specs.encounter import encounter
    from shootout.studies.specs.fight import fight
    from shootout.studies.stats import stats

_HOMES = {
    "audit.auditing": ("audit",),
    "balance.armoury.patch_notes": ("patch_notes",),
    "balance.armoury.price": ("price",),
    "balance.armoury.rebalance": ("rebalance",),
    "balance.armoury.tournament": ("tournament",),
    "balance.diff": ("diff",),
    "balance.disagree": ("disagree",),
    "balance.rank": ("rank",),
    "balance.sensitivity": ("sensitivity",),
    "balance.solve": ("solve",),
    "explorer": ("explore",),
    "report.reproducing": ("reproduce",),
    "report.writing": ("report",),
    "catalogue": ("Armour", "Fighter", "Weapon"),
    "charts.usual": ("plot",),
    "studies.loading": ("load",),
    "results.result": ("Result",),
    "studies.specs.aftermath": ("aftermath",),
    "studies.specs.compare": ("compare",),
    "studies.conformance": ("check",),
    "studies.rulesets": ("template", "variant"),
    "studies.specs.duel": ("duel",),
    "studies.specs.encounter": ("encounter",),
    "studies.specs.fight": ("fight",),
    "studies.explain": ("explain",),
    "studies.lookups": ("dice", "rules"),
    "studies.stats": ("stats",),
}
__all__ = [
    "Armour",
    "Fighter",
    "InputError",
    "Result",
    "Weapon",
    "__version__",
    "aftermath",
    "audit",
    "check",
    "compare",
    "dice",
    "diff",
    "disagree",
    "duel",
    "encounter",
    "explain",
    "explore",
    "fight",
    "game",
    "load",
    "patch_notes",
    "plot",
    "price",
    "rank",
    "rebalance",
    "report",
    "reproduce",
    "rules",
    "sensitivity",
    "solve",
    "stats",
    "sweep",
    "template",
    "tournament",
    "variant",
]

# Python binds a subpackage here when it is first imported. Get that over with, so that the
# function of the same name is what `shootout.dice` and the others mean.
_PACKAGES = {name: import_module(f"shootout.{name}") for name in ("audit", "dice", "report")}
for _name in _PACKAGES:
    del globals()[_name]


def __getattr__(name: str) -> Any:
    if name in ("game", "sweep"):
        return import_module(f"shootout.{name}")
    for home, names in _HOMES.items():
        if name in names:
            found = getattr(import_module(f"shootout.{home}"), name)
            if name in _PACKAGES:
                # `import shootout.dice.rolls as r` looks for `rolls` on the function. Sharing the
                # package's attributes puts it there. A callable module would do that too, but
                # `help` would show no arguments for it.
                vars(_PACKAGES[name]).update(vars(found))
                found.__dict__ = vars(_PACKAGES[name])
            return found
    raise AttributeError(f"module 'shootout' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
