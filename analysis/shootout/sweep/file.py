"""Reads and checks a whole sweep file, before any work."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from shootout.catalogue import Catalogue, Entry, Spec, checked
from shootout.catalogue.names import as_key
from shootout.catalogue.reading import read_toml
from shootout.catalogue.scenario import Scene, consistent
from shootout.errors import InputError, unknown
from shootout.studies.duel import refuse_listed
from shootout.studies.kinds import Kind
from shootout.studies.known import kind_named
from shootout.studies.options import RUN_SPECS, usual
from shootout.studies.rulesets import systems_for
from shootout.studies.sources import catalogue_for, sources_in
from shootout.sweep.axes import RANGE_KEYS, ROLES, Axis, Context, read_axis
from shootout.systems.system import System

T = TypeVar("T")

MOST_CELLS = 20_000_000
STUDIES = "compare", "fight", "duel"
SPECS = {
    "study": Spec("The study", str, words=STUDIES),
    **{name: RUN_SPECS[name] for name in ("seed", "trials", "stats", "exact")},
    "precision": Spec("The widest half-width of a chance's interval", float, 1e-6, 0.25),
    "max_trials": RUN_SPECS["trials"],
    "sample": Spec("Sobol points in each system", int, 1, MOST_CELLS),
    "switches": Spec("How switch axes combine", str, words=("crossed", "singly")),
}
KEYS = *SPECS, "catalogue", "column", "unit", "set", "axes"


class Goal(NamedTuple):
    trials: int  # with a precision, the cap; 0 to solve exactly
    precision: float | None = None

    @property
    def exact(self) -> bool:
        return self.trials == 0

    def __str__(self) -> str:
        if self.exact:
            return "exact"
        if self.precision is None:
            return f"{self.trials:,} trials"
        return f"±{self.precision:g}, at most {self.trials:,} trials"


@dataclass(frozen=True)
class Sweep:
    kind: Kind
    seed: int
    stats: str
    goal: Goal
    sample: int | None
    singly: bool
    catalogue: Catalogue
    systems: list[System]
    axes: dict[str, Axis]
    stated: frozenset[str]  # the axes that the file names


def read_sweep(source: str | Path | Mapping[str, Any]) -> Sweep:
    """All the faults that can be found are reported together, each with its key."""
    if isinstance(source, Mapping):
        document, folder, place = source, Path(), "sweep"
    else:
        document, folder, place = read_toml(Path(source), "sweep"), Path(source).parent, str(source)
    faults: list[str] = []

    def tried(key: str, read: Callable[..., T], *given: Any) -> T | None:
        try:
            return read(*given)
        except InputError as error:
            faults.append(
                f"{place}: {key}: {str(error).removeprefix(key.removeprefix('axes.') + ': ')}"
            )
            return None

    def stop_if_faulty() -> None:
        if faults:
            raise InputError("\n".join(faults))

    top = {_spelt(key): value for key, value in document.items()}
    for key in top:
        tried(key, _check_key, key, top)
    read: dict[str, Any] = {k: tried(k, checked, SPECS[k], top[k], k) for k in SPECS if k in top}
    if read.get("exact"):
        tried("exact", _check_exact, read)
    if not top.get("axes"):
        faults.append(f'{place}: there are no axes. Add a line [axes], then say weapon = "all".')
    stated = tried("axes", _flattened, top.get("axes", {})) or {}
    tables = {k: tried(k, _flattened, top.get(k, {}), False) for k in ("set", "column", "unit")}
    stop_if_faulty()

    systems = tried("axes.system", systems_for, stated.pop("system", None), None, folder) or []
    files = [
        folder / Path(each).expanduser() if isinstance(each, str) else each
        for each in sources_in(top.get("catalogue"))
    ]
    sources = {"catalogue": files, "stats": read.get("stats"), **tables}
    catalogue = tried("catalogue" if files else "set", catalogue_for, sources, systems, False)
    stop_if_faulty()
    assert catalogue

    kind = kind_named(read.get("study", "compare"))
    unstated = {**usual(catalogue), **kind.defaults}
    given = {role: unstated[role] for role in ROLES} | {"range_m": 10, "stance": "snap"} | stated
    given |= {name: option.default for name, option in kind.options.items() if name not in given}
    entries: dict[str, list[Any]] = {}
    context = Context(kind, catalogue, {s.name: s for s in systems}, entries, "sample" in read)
    axes = {}
    for name, values in given.items():
        if "." in name and name.partition(".")[0] in ROLES.keys() - entries:
            continue  # its entries are at fault already
        if axis := tried(f"axes.{name}", read_axis, name, values, context):
            axes[name] = axis
            if name in ROLES:
                entries[name] = list(entries_on(axis))
    stop_if_faulty()
    own = {name: [choice.value for choice in axes[name].choices] for name in kind.options}
    axes |= {name: read_axis(name, each, context) for name, each in kind.implied(own).items()}
    for name, axis in axes.items():
        if "." in name or len(axis.choices) > 1:
            tried(f"axes.{name}", refuse_listed, name.partition(".")[0], stated)
    tried("axes", _check_scenes, axes)
    stop_if_faulty()

    goal = Goal(read.get("trials", unstated.get("trials", 1_000_000)))
    if "precision" in read:
        goal = Goal(read.get("max_trials", 100_000_000), read["precision"])
    if read.get("exact"):
        goal = Goal(0)
    if singly := read.get("switches") == "singly":
        axes = {name: _default_first(axis, context) for name, axis in axes.items()}
    seed, stats, sample = read.get("seed", 1), read.get("stats", "published"), read.get("sample")
    return Sweep(
        kind, seed, stats, goal, sample, singly, catalogue, systems, axes, frozenset(stated)
    )


def entries_on(axis: Axis) -> Iterator[Entry]:
    """Those that a stat axis changes: of layers the first, and never `none`."""
    for choice in axis.choices:
        if axis.name != "armour":
            yield choice.value
        elif choice.value[0].covers:
            yield choice.value[0]


def _default_first(axis: Axis, context: Context) -> Axis:
    """A switch that is varied singly rests at its default, whether or not that is listed."""
    if not axis.is_switch or len(axis.choices) == 1:
        return axis
    system, _, switch = axis.name.partition(".")
    default = getattr(context.systems[system].rules, switch)
    return read_axis(axis.name, [default, *(choice.value for choice in axis.choices)], context)


def _spelt(key: str) -> str:
    return as_key(key).replace("armor", "armour").replace("caliber", "calibre")


def _check_key(key: str, top: Mapping[str, Any]) -> None:
    if key in (*ROLES, "system", *Scene._fields):
        raise InputError("this is an axis. Move it under the line [axes].")
    if key in ("rule", "rules"):
        raise InputError('a switch is an axis. Under [axes], write "SYSTEM.SWITCH" = VALUE.')
    if key not in KEYS:
        raise unknown("key", key, KEYS)
    if key == "trials" and "precision" in top:
        raise InputError("give trials or precision, not both. A precision's cap is max_trials.")
    if key == "max_trials" and "precision" not in top:
        raise InputError("this caps a precision, and none is given. Write trials instead.")
    if key == "switches" and "sample" in top:
        raise InputError("a sample varies everything at once. Drop switches, or sample.")


def _check_exact(read: Mapping[str, Any]) -> None:
    if read.get("study") == "duel":
        raise InputError("a duel has too many states to solve exactly. Drop exact to simulate it.")
    for key in ("trials", "precision"):
        if key in read:
            raise InputError(f"an exact sweep rolls no dice. Drop {key}, or exact.")


def _flattened(table: Any, respell: bool = True) -> dict[str, Any]:
    """TOML reads an unquoted dotted key as tables within tables."""
    if not isinstance(table, Mapping):
        raise InputError("this must be a table: a heading in square brackets, then its keys.")
    flat: dict[str, Any] = {}
    waiting = [(str(key), value) for key, value in reversed(list(table.items()))]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, Mapping) and value and not {*value} & {*RANGE_KEYS}:
            waiting += [(f"{key}.{inner}", each) for inner, each in reversed(list(value.items()))]
            continue
        key = _spelt(key) if respell else key
        if key in flat or (respell and key in KEYS):
            raise InputError(
                f"{key} is given twice."
                if key in flat
                else f"{key} is no axis. Move it above [axes]."
            )
        flat[key] = value
    return flat


def _check_scenes(axes: Mapping[str, Axis]) -> None:
    clashing = "given_hit", "hit_chance", "location", "aim_at", "burst", "double_fire"
    names = [name for name in clashing if name in axes]
    # Two values of an axis are enough to include one that is not the usual.
    for choices in product(*(axes[name].choices[:2] for name in names)):
        consistent(Scene(**{name: c.value for name, c in zip(names, choices, strict=True)}))
