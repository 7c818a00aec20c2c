"""Which rulings and house rules move a figure, or the order of weapons or systems."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.chances import Chances, Figures, columns, per_hit, positions
from shootout.balance.telling import all_points, finding, match_ups, per
from shootout.catalogue.names import listed
from shootout.catalogue.stats import Value
from shootout.errors import InputError, unknown
from shootout.results.finding import Finding
from shootout.results.tables import key_text
from shootout.spelling import spelt
from shootout.studies.cells import Cell, grid, read
from shootout.studies.compare import COMPARE
from shootout.systems.switches import Switch
from shootout.systems.system import System, annexed

NUDGE = 0.1  # of a number that has no other reading
NO_ROLL = "Per hit there is no attack roll, so its rulings move nothing. Ask per attack for those."
FLIPS = ["system", "switch", "value", "order_of", "was_ahead", "now_ahead", "match_up"]


class Variant(NamedTuple):
    system: str
    switch: Switch
    value: Value
    cells: Any  # for each of the usual cells, the position of what it becomes


def ruling_effects(options: Mapping[str, Any], only: Sequence[str] | None, measure: str) -> Finding:
    question, axes = read(COMPARE, per_hit(options, measure))
    switches = [(system, s) for system in question.systems for s in system.rules.switches()]
    names = [name for system, s in switches for name in (s.name, f"{system.name}.{s.name}")]
    for name in only or ():
        if name not in names:
            raise unknown("switch", name, names)

    cells = list(grid(COMPARE, question, axes))
    usual, systems = np.arange(len(cells)), np.array([cell.keys["system"] for cell in cells])
    variants = []
    for system, switch in switches:
        named = {switch.name, f"{system.name}.{switch.name}"} & {*(only or ())}
        if not named and (only or switch.basis == "book"):  # what is printed is not in doubt
            continue
        for value in alternatives(switch):
            changed = replace(question, systems=[system.with_switches({switch.name: value})])
            moved, own = usual.copy(), systems == system.name
            moved[own] = len(cells) + np.arange(own.sum())
            variants.append(Variant(system.name, switch, value, moved))
            cells += [_played_by(system, cell) for cell in grid(COMPARE, changed, axes)]

    if not variants:
        raise InputError(
            f"These systems have no rulings to change. Name a printed rule with {spelt('only')}."
        )
    chances = Chances(COMPARE, question, axes, cells, options.get("exact"))
    chance, keys = chances.of(measure), chances.result.keys
    base = chances.cells.loc[usual, keys]
    base["match_up"] = match_ups(base, chances.result.varied or ["weapon"])
    changes = pd.concat([changes_of(each, base, chance) for each in variants], ignore_index=True)
    flipped = pd.DataFrame(flips(variants, chances, base, chance), columns=FLIPS)
    frame = largest(changes, flipped)
    moving = frame[(frame["change_lo"] > 0) | (frame["change_hi"] < 0)]
    figures: dict[str, Any] = {
        "largest change": all_points(moving, "change"),
        "for": moving["match_up"],
        "weapon flips": moving["weapon_flips"],
        "system flips": moving["system_flips"],
    }
    shown = moving[["system", "switch", "basis", "usual", "value"]].assign(**figures)
    return finding(
        "sensitivity",
        chances,
        {"vary": "rules", "only": only, "measure": measure},
        f"How far each ruling moves '{measure}' per {per(base)}, in percentage points",
        frame,
        shown,
        [*summary(frame, moving, flipped), *[NO_ROLL] * (per(base) == "hit")],
        changes=changes,
        flips=flipped,
        spread=spread_of(base, changes, chance),
    )


def _played_by(system: System, cell: Cell) -> Cell:
    """Switches reach the rules as data, so where the data are the same the job is too."""
    if cell.job is None:
        return cell
    in_annex = cell.job.system.annex is None
    return cell._replace(job=cell.job._replace(system=annexed(system) if in_annex else system))


def alternatives(switch: Switch) -> list[Value]:
    """Every other reading. A number goes a tenth each way, and a whole number at least 1."""
    value, spec = switch.value, switch.spec
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return [word for word in spec.words if word != value]
    step = max(round(NUDGE * abs(value)), 1) if spec.type is int else NUDGE * (abs(value) or 1)
    nudged = (round(min(max(value + by, spec.least), spec.most), 6) for by in (-step, step))
    return [spec.type(each) for each in nudged if each != value]


def changes_of(variant: Variant, base: pd.DataFrame, chance: Figures) -> pd.DataFrame:
    own = base[base["system"] == variant.system]
    before, after, switch = own.index.to_numpy(), variant.cells[own.index], variant.switch
    return own.assign(
        cell=before,
        switch=switch.name,
        basis=switch.basis,
        usual=key_text(switch.value),
        value=key_text(variant.value),
        **columns("p", chance.at(after)),
        **columns("change", chance.minus(after, before)),
    ).dropna(subset="change")


def flips(
    variants: Sequence[Variant], chances: Chances, base: pd.DataFrame, chance: Figures
) -> Iterator[tuple[Any, ...]]:
    """Pairs that are surely in one order as things are, and surely in the other with a change."""
    for along in ("weapon", "system"):
        table = positions(base, chances.result.keys, along)
        at, names = table.to_numpy(), table.index
        others = [key for key in chances.result.varied if key != along]
        places = match_ups(base, others or ["armour"])
        ahead = chance.order(at[:, None], at) > 0
        for system, switch, value, cells in variants:
            behind = chance.order(cells[at][:, None], cells[at]) < 0
            for a, b, column in np.argwhere(ahead & behind):
                place = places[at[a, column]]
                yield system, switch.name, key_text(value), along, names[a], names[b], place


def largest(changes: pd.DataFrame, flipped: pd.DataFrame) -> pd.DataFrame:
    """For each value of each switch, the match-up that it moves most."""
    by = ["system", "switch", "value"]
    ordered = changes.sort_values("change", key=np.abs, ascending=False, kind="stable")
    frame = ordered.drop_duplicates(by).drop(columns="cell").reset_index(drop=True)
    for along in ("weapon", "system"):
        counts = flipped[flipped["order_of"] == along].value_counts(by).to_dict()
        frame[f"{along}_flips"] = [counts.get(tuple(row), 0) for row in frame[by].to_numpy()]
    return frame


def spread_of(base: pd.DataFrame, changes: pd.DataFrame, chance: Figures) -> pd.DataFrame:
    """Each figure, and the least and most that any one change makes of it."""
    spread = base.assign(**columns("p", chance.at(base.index))).dropna(subset="p")
    named = changes.assign(by=changes["switch"] + " = " + changes["value"])
    for end, sign in (("least", -1), ("most", 1)):
        moved = named[sign * named["change"] > 0].sort_values("p", ascending=sign < 0)
        furthest = moved.drop_duplicates("cell").set_index("cell")
        spread[end] = furthest["p"].reindex(spread.index).fillna(spread["p"])
        spread[f"{end}_by"] = furthest["by"].reindex(spread.index).fillna("")
    return spread.reset_index(drop=True)


def summary(frame: pd.DataFrame, moving: pd.DataFrame, flipped: pd.DataFrame) -> Iterator[str]:
    for along in ("weapon", "system"):
        rows = flipped[flipped["order_of"] == along].drop_duplicates(["system", "switch"])
        cases = (
            "{system}.{switch} = {value} puts {now_ahead} above {was_ahead} ({match_up})".format(
                **dict(zip(FLIPS, row, strict=True))
            )
            for row in rows.to_numpy()
        )
        said = listed(cases, 4, "; ") or "no single change surely reverses a pair"
        yield f"The order of {along}s: {said}."
    tried, moved = (len(each.drop_duplicates(["system", "switch"])) for each in (frame, moving))
    yield (
        f"{moved} of {tried} switches surely move a figure; the rest are not shown. Each is "
        f"changed alone, a number by {NUDGE:.0%} or 1 each way, so several may move it further. "
        "A flip is a pair whose order is surely reversed."
    )
