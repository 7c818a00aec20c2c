"""Reads and checks a whole sweep file, before any work."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from shootout.catalogue import Spec
from shootout.catalogue.names import as_key, as_named
from shootout.catalogue.scenario import Scene, consistent
from shootout.catalogue.toml import read_toml
from shootout.errors import InputError
from shootout.game.loading import at_second_hand
from shootout.game.system import System
from shootout.options import OPTIONS, PLAYING, ROLES, SCENE
from shootout.registry import STUDIES
from shootout.studies.arguments import several
from shootout.studies.case import has_population
from shootout.studies.coaching import usual_training
from shootout.studies.documents import all_of, table, then, validated
from shootout.studies.games import situation_options
from shootout.studies.parameter import parameters
from shootout.studies.play import check_limits
from shootout.studies.question import Question, Run, usual_options
from shootout.studies.registry import Values, study_named
from shootout.studies.rulesets import systems_for
from shootout.studies.selection import entries_in
from shootout.studies.sources import catalogue_for, sources_in
from shootout.sweep.axes import RANGE_KEYS, Axis, Context, read_axis

MAX_CELLS = 20_000_000
USUAL_TRIALS, USUAL_MAX_TRIALS = 1_000_000, 100_000_000
SHARED = "seed", "trials", "training", "stats", "exact", "characters", "lenient", "encoding"
SPECS = {
    "study": Spec("The study", str, words=tuple(STUDIES)),
    **{name: OPTIONS[name].spec for name in SHARED},
    "precision": Spec("The widest half-width of a chance's interval", float, 1e-6, 0.25),
    "max_trials": OPTIONS["trials"].spec,
    "sample": Spec("Sobol points in each system", int, 1, MAX_CELLS),
    "switches": Spec("How switch axes combine", str, words=("crossed", "singly")),
}
SETTINGS = "column", "unit", "set"
KEYS = *SPECS, *SETTINGS, "catalogue", "axes"
MISPLACED = {
    **dict.fromkeys(
        (*ROLES, "system", *SCENE, *(option.name for option in PLAYING)),
        "this is an axis. Move it under the line [axes].",
    ),
    **dict.fromkeys(
        ("rule", "rules"), 'a switch is an axis. Under [axes], write "SYSTEM.SWITCH" = VALUE.'
    ),
}
CLASHES = {
    ("trials", "precision"): "give trials or precision, not both. A precision's cap is max_trials.",
    ("switches", "sample"): "a sample varies everything at once. Drop switches, or sample.",
    ("exact", "trials"): "an exact sweep rolls no dice. Drop trials, or exact.",
    ("exact", "precision"): "an exact sweep rolls no dice. Drop precision, or exact.",
}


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
    question: Question  # it has the axes that are options, and what is fixed
    quota: Quota
    sample: int | None
    singly: bool
    axes: dict[str, Axis]
    fixed: Values  # the options that came after the store was made, and so have no column


def _flattened(given: Any, *, of_axes: bool = False) -> dict[str, Any]:
    """TOML reads an unquoted dotted key as tables within tables."""
    if not isinstance(given, Mapping):
        raise InputError("this must be a table: a heading in square brackets, then its keys.")
    flat: dict[str, Any] = {}
    waiting = [(str(key), value) for key, value in reversed(list(given.items()))]
    while waiting:
        key, value = waiting.pop()
        nested = isinstance(value, Mapping) and key != "night"
        if nested and value and not {*value} & {*RANGE_KEYS}:
            waiting += [(f"{key}.{inner}", each) for inner, each in reversed(list(value.items()))]
            continue
        if (key := as_key(key) if of_axes else key) in flat:
            raise InputError(f"{key} is given twice.")
        if of_axes and key in KEYS:
            raise InputError(f"{key} is no axis. Move it above [axes].")
        flat[key] = value
    return flat


def _coherent(top: dict[str, Any]) -> dict[str, Any]:
    for (key, other), mend in CLASHES.items():
        if top.get(key) and top.get(other):
            raise InputError(f"{key}: {mend}")
    if "max_trials" in top and "precision" not in top:
        raise InputError("max_trials: this caps a precision, and none is given. Write trials.")
    if top.get("exact") and "exact" in study_named(study := top.get("study", "compare")).refuses:
        raise InputError(
            f"exact: each {study} has too many states to solve exactly. Drop exact to simulate it."
        )
    if not top.get("axes"):
        raise InputError('there are no axes. Add a line [axes], then say weapon = "all".')
    return top


FIELDS = {
    **SPECS,
    **dict.fromkeys(SETTINGS, then(Any, _flattened)),
    "catalogue": Any,
    "axes": then(Any, partial(_flattened, of_axes=True)),
}
FORM = TypeAdapter[Any](then(table(FIELDS, misplaced=MISPLACED), _coherent))


class _Faults:
    """Those that only the catalogue and the systems can show."""

    def __init__(self, file: str) -> None:
        self._file, self._found = file, list[str]()

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            cause = error.fault if error.path == key.removeprefix("axes.") else error
            self._found.append(f"{self._file}: {key}: {cause}")

    def stop_if_any(self) -> None:
        if self._found:
            raise all_of(self._found)


def read_sweep(
    source: str | Path | Mapping[str, Any], system: Any = None, stored: Values | None = None
) -> Sweep:
    """`system` is what the user named. What the file leaves unsaid is as it was when the store was
    made, if there is a manifest `stored`."""
    if isinstance(source, Mapping):
        document, folder, file = source, Path(), "sweep"
    else:
        document, folder, file = read_toml(Path(source), "sweep"), Path(source).parent, str(source)
    top = validated(FORM, document, lambda place: (file, *map(str, place)))
    study, stated, faults = study_named(top.get("study", "compare")), top["axes"], _Faults(file)
    earlier = stored["defaults"] if stored else {"options": {}, "switches": {}}

    def beside(given: list[Any]) -> list[Any]:
        return [folder / Path(f).expanduser() if isinstance(f, str) else f for f in given]

    listed = _with_named(stated.pop("system", None), systems_for(system, None) if system else [])
    with faults.at("axes.system"), nullcontext() if document is source else at_second_hand():
        systems = systems_for(listed, None, folder)
        systems = [_as_then(each, earlier["switches"]) for each in systems]
    faults.stop_if_any()
    if "night" in stated:
        stated["night"] = beside(several(stated["night"], "night"))
    sources = {name: top.get(name) for name in (*SETTINGS, "stats", "lenient", "encoding")}
    sources |= {"catalogue": beside(sources_in(top.get("catalogue"))), "night": stated.get("night")}
    with faults.at("catalogue" if sources["catalogue"] else "set"):
        catalogue = catalogue_for(sources, systems, False)
    faults.stop_if_any()

    known = {each.name: each for each in parameters(study.name, systems)}
    stated = {as_named(name, known): values for name, values in stated.items()}
    usual: dict[str, Any] = {name: each.default for name, each in study.options.items()}
    usual["trials"] = USUAL_TRIALS
    usual |= usual_options(study, systems, catalogue, stated) | earlier["options"] | top
    own = study.own
    given = {name: usual[name] for name in (*ROLES, *study.scene_keys)} | stated
    given |= {name: usual[name] for name in own if name not in given}
    offered = study.options | situation_options(systems)
    context = Context(offered, known, catalogue, systems, {}, "sample" in top, stated)
    axes = _read_axes(given, context, faults)
    options = {name: axis.values for name, axis in axes.items() if "." not in name}
    axes |= {name: read_axis(name, each, context) for name, each in study.implied(options).items()}
    with faults.at("axes"):
        _check_scenes(axes)
        check_limits(options, systems, (each.name for each in entries_in(options.values())))
    for key in filter(top.get, ("exact", "precision")):
        with faults.at(key):
            if has_population(options):
                raise InputError("a population is sampled. Give trials in its place.")
    faults.stop_if_any()

    if singly := top.get("switches") == "singly":
        axes = {name: _default_first(axis, context) for name, axis in axes.items()}
    options = {name: axes[name].values for name in options}
    newer = [name for name in own if stored and name not in stored["types"]]
    fixed = {name: usual[name] for name in newer if options[name] == [usual[name]]}
    quota = Quota(0 if top.get("exact") else usual["trials"])
    if "precision" in top:
        quota = Quota(top.get("max_trials", USUAL_MAX_TRIALS), top["precision"])
    # It must not follow `trials`, or a cell that is topped up would change its policy midway.
    training = top.get("training", stored["latest"].get("training") if stored else None)
    if training is None:
        training = max(usual_training(quota.trials, each) for each in systems)
    how = Run(quota.exact, quota.trials, usual["characters"], usual["seed"], None, False, training)
    question = Question(study, catalogue, systems, options, usual["stats"], how, stated)
    axes = {name: axis for name, axis in axes.items() if name not in fixed}
    return Sweep(question, quota, top.get("sample"), singly, axes, fixed)


def _read_axes(given: Values, context: Context, faults: _Faults) -> dict[str, Axis]:
    for name in sorted(given, key=lambda name: "." in name):
        if "." in name and name.partition(".")[0] in given.keys() - context.axes.keys():
            continue  # its entries are at fault already
        with faults.at(f"axes.{name}"):
            context.axes[name] = axis = read_axis(name, given[name], context)
            if "." in name or len(axis.choices) > 1:
                axis.parameter.refuse_listed(context.stated)
    faults.stop_if_any()
    axes = {name: context.axes[name] for name in given}
    for name in [name for name in axes if name.startswith("sides.")]:
        sizes = axes.pop(name)  # so that the column `sides` tells the truth
        both = product(axes["sides"].values, sizes.values)
        resized = [sizes.parameter.resized(*each) for each in both]
        axes["sides"] = read_axis("sides", resized, context)
    return axes


def _with_named(listed: Any, named: list[System]) -> Any:
    """The axis of systems, with those that the user named in place of their names and files."""
    if listed is None:
        return named or None
    files = {system.origin.file: system for system in named if system.origin}
    known = {system.name: system for system in named} | files
    return [known.get(Path(str(each)).name, each) for each in several(listed, "system")]


def _as_then(system: System, defaults: Mapping[str, Values]) -> System:
    """A switch that is at today's default goes back to an earlier release's."""
    old, today = defaults.get(system.name, {}), type(system.rules)()
    moved = {
        name: old[name]
        for name, value, *_ in system.rules.switches()
        if value == getattr(today, name) != old.get(name, value)
    }
    return system.with_switches(moved) if moved else system


def _default_first(axis: Axis, context: Context) -> Axis:
    """A switch that is varied singly rests at its default, whether or not that is listed."""
    if not axis.is_switch or len(axis.choices) == 1:
        return axis
    (rules,) = (system.rules for system in context.systems if axis.reaches(system))
    default = getattr(rules, str(axis.parameter.key))
    return read_axis(axis.parameter.name, [default, *axis.values], context)


def _check_scenes(axes: Mapping[str, Axis]) -> None:
    clashing = "given_hit", "hit_chance", "location", "aim_at", "burst", "double_fire"
    names = [name for name in clashing if name in axes]
    # Two values of an axis are enough to include one that is not the usual.
    for choices in product(*(axes[name].choices[:2] for name in names)):
        consistent(Scene(**{name: c.value for name, c in zip(names, choices, strict=True)}))
