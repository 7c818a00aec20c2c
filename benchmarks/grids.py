"""Whole grids of attacks and fights: simulated beside NumPy, and exact beside icepool."""

import inspect
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import islice
from random import Random
from time import perf_counter
from typing import Any

import numpy as np

import shootout as so
from numpy_attacks import ATTACKS
from numpy_fights import FIGHTS
from numpy_fights import SYSTEMS as FIGHTERS
from shootout.studies.question import ask
from timing import best_times, verdict
from twins import EVENTS, asmrb, chance, dkon, leadchrome

TRIALS = 1_000_000
SAMPLE = 40  # cells of each system that NumPy runs
GUNS = ["kind:handgun", "kind:smg", "kind:rifle", "kind:machine gun"]
VESTS = ["none", "NIJ I", "NIJ IIA", "NIJ II", "NIJ IIIA", "NIJ III", "NIJ IV"]
# What the rivals call an armour's stats.
WORN = {
    "asmrb": {"def": "defence", "speed_class": "armour_class"},
    "leadchrome": {"av": "av"},
    "dkon": {"projectile": "armour"},
}


def grids() -> None:
    print("Whole grids, on one thread. Cells share dice, and equal cells run once")
    _simulated()
    _exact()
    _fights()


def _simulated() -> None:
    """NumPy has no model of shot or of normal damage, so those weapons are left out."""
    stats = _stats()
    single = [
        weapon.name
        for weapon in ask({"weapon": "all"}).axes["weapon"]
        if weapon.projectiles == 1 and not stats["asmrb", weapon.name].get("normal")
    ]
    grid = {"weapon": single, "armour": "all", "target": "all", "threads": 1, "progress": False}
    so.compare(trials=10, progress=False)
    began = perf_counter()
    frame = so.compare(trials=TRIALS, **grid).frame
    ours = perf_counter() - began
    covered = frame[frame["not_covered"].isna()]
    rival = sum(
        len(cells) * _numpy_seconds(ATTACKS[system], stats, list(cells.itertuples()))
        for system, cells in covered.groupby("system")
    )
    print(
        f"  {len(covered):,} cells of a million attacks: {ours:.1f} s. NumPy cell by cell, "
        f"scaled from {SAMPLE} cells a system: {rival:.0f} s. "
        f"{rival / ours:.0f}x (at least 25: {verdict(rival / ours >= 25)})"
    )


def _numpy_seconds(model: Callable[..., Any], stats: Any, cells: list[Any]) -> float:
    """For a cell, on average. Its Lead & Chrome has only whole DCs, and no stopped bullets."""
    asked = (_arguments(model, stats, cell) for cell in Random(1).sample(cells, len(cells)))
    modelled = (e for e in asked if e.get("pen", 0) >= e.get("av", 0) and e.get("dc", 1) >= 1)
    sample = list(islice(modelled, SAMPLE))
    times = best_times(2, numpy=lambda: [model(TRIALS, 1, **each) for each in sample])
    return times["numpy"] / len(sample)


def _exact() -> None:
    models = {"asmrb": asmrb.one_hit, "leadchrome": leadchrome.one_hit, "dkon": dkon.one_hit}
    grid = {"weapon": GUNS, "armour": VESTS, "target": ["average", "soldier"], "given_hit": True}

    def solved() -> Any:
        return so.compare(exact=True, threads=1, progress=False, **grid).frame

    @cache  # so that icepool too solves equal cells once
    def events(system: str, **stats: Any) -> list[float]:
        wounds = models[system](covers=("torso",), **stats)
        return [float(chance(wounds, event)) for event in EVENTS]

    frame, stats = solved().query("not_covered.isna()"), _stats()
    asked = [(r.system, _arguments(models[r.system], stats, r)) for r in frame.itertuples()]
    ours, began = best_times(3, ours=solved)["ours"], perf_counter()
    theirs = [events(system, **given) for system, given in asked]
    rival = perf_counter() - began
    gap = np.abs(frame[[f"p_{event}" for event in EVENTS]].to_numpy() - theirs).max()
    print(
        f"  {len(frame):,} exact cells: {ours:.2f} s. icepool: {rival:.1f} s. "
        f"{rival / ours:.0f}x (at least 50: {verdict(rival / ours >= 50)}); "
        f"the same chances to 1e-9: {verdict(gap < 1e-9)}"
    )


def _fights() -> None:
    """NumPy's fights have no armour, and never reload."""
    grid = {"weapon": GUNS, "armour": "none", "target": ["civilian", "average"]}
    so.fight(weapon="9mm", armour="none", trials=TRIALS, progress=False)
    began = perf_counter()
    so.fight(trials=TRIALS, threads=1, progress=False, **grid)
    ours, rival = perf_counter() - began, 0.0
    jobs = [job for case in ask(grid, "fight").cases() if (job := case.plan().job)]
    for system, model in FIGHTS.items():
        cells = [job.plan.fights[0].roles for job in jobs if job.system.name == system]
        sample = [_fighting(system, cell) for cell in Random(1).sample(cells, SAMPLE // 2)]
        times = best_times(1, numpy=lambda m=model, s=sample: [m(TRIALS, 1, **each) for each in s])
        rival += len(cells) * times["numpy"] / len(sample)
    print(
        f"  {len(jobs):,} cells of a million fights, {len(set(jobs))} distinct: {ours:.1f} s. "
        f"NumPy cell by cell, scaled from {SAMPLE // 2} cells a system: {rival:.0f} s. "
        f"{rival / ours:.1f}x (at least 10: {verdict(rival / ours >= 10)})"
    )


def _fighting(system: str, roles: Any) -> dict[str, int]:
    """A cell's numbers, by the names that NumPy's fights give them."""
    shooter, target = roles
    takes, cell = inspect.signature(FIGHTERS[system]).parameters, shooter.arms[0].against[0][0].at
    numbers = target.traits._asdict() | cell._asdict()
    given = {name: value for name, value in numbers.items() if name in takes}
    if system == "leadchrome":
        return given | {"bonus": cell.stat + cell.bonus, "size_modifier": cell.modifier}
    return given | {"hit_percent": cell.chance} if system == "dkon" else given


def _stats() -> dict[tuple[str, str], dict[str, Any]]:
    stats: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for row in so.stats().frame.itertuples():
        name = WORN[row.system].get(row.stat) if row.type == "armour" else row.stat
        if row.type != "fighter" or row.stat not in ("speed_class", "av"):  # of a hide
            stats[row.system, row.name][name] = row.value
    return stats


def _arguments(model: Callable[..., Any], stats: Any, cell: Any) -> dict[str, Any]:
    """The cell's stats that a rival's model takes."""
    given = dict.fromkeys(WORN[cell.system].values(), 0)
    for name in cell.target, cell.armour, cell.weapon:
        given |= stats[cell.system, name]
    return {name: given[name] for name in inspect.signature(model).parameters if name in given}
