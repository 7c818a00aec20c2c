"""Reads and checks a whole sweep file, before any work."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from shootout.catalogue import Spec, checked
from shootout.catalogue.names import as_key, as_named
from shootout.catalogue.reading import read_toml
from shootout.catalogue.scenario import Scene, consistent
from shootout.errors import InputError, unknown
from shootout.game.loading import at_second_hand
from shootout.game.system import System
from shootout.options import OPTIONS, ROLES, SCENE, own_options
from shootout.studies.arguments import several
from shootout.studies.case import has_population
from shootout.studies.parameter import parameters
from shootout.studies.question import Question, Run, usual_options
from shootout.studies.registry import study_named, study_names
from shootout.studies.rulesets import systems_for
from shootout.studies.sources import catalogue_for, sources_in
from shootout.sweep.axes import RANGE_KEYS, Axis, Context, read_axis

T = TypeVar("T")

MOST_CELLS = 20_000_000
SPECS = {
    "study": Spec("The study", str, words=tuple(study_names())),
    **{name: OPTIONS[name].spec for name in ("seed", "trials", "stats", "exact", "characters")},
    "precision": Spec("The widest half-width of a chance's interval", float, 1e-6, 0.25),
    "max_trials": OPTIONS["trials"].spec,
    "sample": Spec("Sobol points in each system", int, 1, MOST_CELLS),
    "switches": Spec("How switch axes combine", str, words=("crossed", "singly")),
    "lenient": Spec("Leave out a catalogue's faulty entries", bool),
    "encoding": Spec("The encoding of CSV files", str),
}
KEYS = *SPECS, "catalogue", "column", "unit", "set", "axes"


class Quota(NamedTuple):
    """The trials that each cell is to have."""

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
    question: Question  # it has the axes that are options
    quota: Quota
    sample: int | None
    singly: bool
    axes: dict[str, Axis]


def read_sweep(source: str | Path | Mapping[str, Any], system: Any = None) -> Sweep:
    """All the faults that can be found are reported together, each with its key. `system` is what
    the user named."""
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

    top = {as_key(key): value for key, value in document.items()}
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

    listed = _with_named(stated.pop("system", None), systems_for(system, None) if system else [])
    with nullcontext() if isinstance(source, Mapping) else at_second_hand():
        systems = tried("axes.system", systems_for, listed, None, folder) or []
    files = [
        folder / Path(each).expanduser() if isinstance(each, str) else each
        for each in sources_in(top.get("catalogue"))
    ]
    sources = {"catalogue": files, **tables}
    sources |= {name: read.get(name) for name in ("stats", "lenient", "encoding")}
    if "night" in stated:
        nights = several(stated["night"], "night")
        stated["night"] = [folder / each if isinstance(each, str) else each for each in nights]
    sources["night"] = stated.get("night")
    catalogue = tried("catalogue" if files else "set", catalogue_for, sources, systems, False)
    stop_if_faulty()
    assert catalogue

    study = study_named(read.get("study", "compare"))
    known = [each.name for each in parameters(study.name, systems)]
    stated = {as_named(name, known): values for name, values in stated.items()}
    unstated = {"trials": 1_000_000, **usual_options(study, systems, catalogue, stated)}
    unstated = {name: option.default for name, option in OPTIONS.items()} | unstated
    given = {name: unstated[name] for name in (*ROLES, *study.scene_keys)} | stated
    given |= {name: unstated[name] for name in own_options(study.name) if name not in given}
    axes: dict[str, Axis] = {}
    context = Context(study.name, catalogue, systems, axes, "sample" in read, stated)
    for name in sorted(given, key=lambda name: "." in name):
        if "." in name and name.partition(".")[0] in given.keys() - axes.keys():
            continue  # its entries are at fault already
        if axis := tried(f"axes.{name}", read_axis, name, given[name], context):
            axes[name] = axis
    stop_if_faulty()
    axes = {name: axes[name] for name in given}
    for name, axis in list(axes.items()):
        if "." in name or len(axis.choices) > 1:
            tried(f"axes.{name}", axis.parameter.refuse_listed, stated)
        if name.startswith("sides."):  # so that the column `sides` tells the truth
            both = product(axes["sides"].values, axes.pop(name).values)
            axes["sides"] = read_axis(
                "sides", [axis.parameter.resized(*each) for each in both], context
            )
    options = {name: axis.values for name, axis in axes.items() if "." not in name}
    axes |= {name: read_axis(name, each, context) for name, each in study.implied(options).items()}
    tried("axes", _check_scenes, axes)
    for key in ("exact", "precision"):
        if read.get(key) and has_population(options):
            faults.append(f"{place}: {key}: a population is sampled. Give trials in its place.")
    stop_if_faulty()

    quota = Quota(0 if read.get("exact") else read.get("trials", unstated["trials"]))
    if "precision" in read:
        quota = Quota(read.get("max_trials", 100_000_000), read["precision"])
    if singly := read.get("switches") == "singly":
        axes = {name: _default_first(axis, context) for name, axis in axes.items()}
    characters, seed, stats = (
        read.get(n, OPTIONS[n].default) for n in ("characters", "seed", "stats")
    )
    how = Run(quota.exact, quota.trials, characters, seed, None, False)
    options = {name: axes[name].values for name in options}
    question = Question(study, catalogue, systems, options, stats, how, stated)
    return Sweep(question, quota, read.get("sample"), singly, axes)


def _with_named(listed: Any, named: list[System]) -> Any:
    """The axis of systems, with those that the user named in place of their names and files."""
    if listed is None:
        return named or None
    files = {system.origin.file: system for system in named if system.origin}
    known = {system.name: system for system in named} | files
    return [known.get(Path(str(each)).name, each) for each in several(listed, "system")]


def _default_first(axis: Axis, context: Context) -> Axis:
    """A switch that is varied singly rests at its default, whether or not that is listed."""
    if not axis.is_switch or len(axis.choices) == 1:
        return axis
    (rules,) = (system.rules for system in context.systems if axis.reaches(system))
    default = getattr(rules, str(axis.parameter.key))
    return read_axis(axis.parameter.name, [default, *axis.values], context)


def _check_key(key: str, top: Mapping[str, Any]) -> None:
    if key in (*ROLES, "system", *SCENE):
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
    if (study := read.get("study")) in OPTIONS["exact"].unused_by:
        raise InputError(
            f"each {study} has too many states to solve exactly. Drop exact to simulate it."
        )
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
        nested = isinstance(value, Mapping) and key != "night"
        if nested and value and not {*value} & {*RANGE_KEYS}:
            waiting += [(f"{key}.{inner}", each) for inner, each in reversed(list(value.items()))]
            continue
        key = as_key(key) if respell else key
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
