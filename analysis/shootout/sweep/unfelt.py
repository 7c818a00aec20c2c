"""Notes on the axes and settings of a sweep that change nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from shootout.catalogue import revised
from shootout.errors import InputError, NotCovered
from shootout.studies.cells import plain_key
from shootout.studies.kinds import Planned
from shootout.studies.outranking import outranked
from shootout.studies.unfelt import Inquiry, Plan, Point, usual_values
from shootout.sweep.axes import ROLES, Axis, Choice
from shootout.sweep.batch import Planner, Setup
from shootout.sweep.file import Sweep, entries_on
from shootout.sweep.plan import ABSENT, grids

INTERVAL_POINTS = 1000
MOST_ENTRIES = 200  # that are searched for a stated stat


def unfelt(sweep: Sweep, setup: Setup, settings: Sequence[Sequence[str]]) -> list[str]:
    filled = {name: _filled(axis) for name, axis in sweep.axes.items() if axis.interval}
    spaces = [
        {"system": [system.name]}
        | {
            name: choices if choices[0] is ABSENT else filled.get(name, choices)
            for name, choices in zip(sweep.axes, grid, strict=True)
        }
        for system in sweep.systems
        for grid in grids(sweep, system)
    ]
    find, planner = sweep.catalogue.weapon, partial(_planner, setup)
    inquiry = Inquiry(spaces, sweep.systems, sweep.stats, find, planner, lambda choice: choice.key)
    values = usual_values(sweep.kind, sweep.catalogue)
    for system in sweep.systems:
        values |= {f"{system.name}.{each.name}": each.value for each in system.rules.switches()}

    notes = []
    for name in (name for name in sweep.axes if name in sweep.stated):
        usual = Choice(plain_key(values[name]), values[name]) if name in values else ABSENT
        told = inquiry.of_axis(name, filled.get(name, sweep.axes[name].choices), usual)
        notes.append(" ".join([told, *islice(_outranked(sweep, inquiry, name), 1)]).strip())
    notes += [inquiry.of_setting(sweep.catalogue, *setting) for setting in settings]
    return [note for note in (*notes, inquiry.of_stats()) if note]


def _filled(axis: Axis) -> Sequence[Choice]:
    between = (axis.at(step / INTERVAL_POINTS) for step in range(INTERVAL_POINTS))
    return list(dict.fromkeys([*axis.choices, *between]))


def _planner(setup: Setup, inquiry: Inquiry) -> Plan:
    systems = {system.name: system for system in inquiry.systems}
    rated = {name: inquiry.find_weapon(name) for name in setup.rated}

    @cache
    def planner(system: str, axes: tuple[str, ...]) -> Planner:
        return Planner(setup._replace(axes=axes, stats=inquiry.stats, rated=rated), systems[system])

    def plan(point: Point) -> Planned | NotCovered:
        # A stat's axis that is left out leaves the entry as it was.
        axes = tuple(name for name in setup.axes if "." not in name or point[name] is not ABSENT)
        return planner(point["system"], axes).plan(tuple(point[name] for name in axes))

    return plan


def _outranked(sweep: Sweep, inquiry: Inquiry, name: str) -> Iterator[str]:
    """For an axis of a fact, such as weapon.mass_g, each entry whose stats do not follow it."""
    role, _, field = name.partition(".")
    if role not in ROLES or not field or "." in field:
        return
    translators, choices = inquiry.translators(), sweep.axes[name].choices
    for entry in islice(entries_on(sweep.axes[role]), MOST_ENTRIES):
        for end in (choices[-1], choices[0]):
            with suppress(InputError):
                changed = revised(entry, field, end.value, sweep.catalogue.specs)
                if told := outranked(translators, field, entry, changed):
                    yield told
