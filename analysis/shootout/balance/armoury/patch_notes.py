"""What changed between two sheets, or two sets of rules, and what that did to the list."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.armoury.arena import Table
from shootout.balance.armoury.finding import RULES
from shootout.balance.armoury.listing import OF, OF_DUELS
from shootout.balance.armoury.patch import (
    Row,
    entry_changes,
    gear_changes,
    out_of_play,
    rule_changes,
    sides_of,
)
from shootout.balance.armoury.patch_words import PatchNotes
from shootout.balance.armoury.ratings import Z, errors
from shootout.balance.armoury.tournament import Field, overall, played, sampling, standings
from shootout.balance.figures import columns
from shootout.catalogue import revised
from shootout.catalogue.names import folded
from shootout.catalogue.revising import own_fields
from shootout.errors import InputError
from shootout.notes import Level, NoteKind
from shootout.options import GROUP_BY, ONE, option
from shootout.results.intervals import Floats
from shootout.studies.signatures import command
from shootout.systems import registry

TERMS = (
    "'Change' is what the whole patch did to the win rate, in points, and 'by itself' is what that "
    "row alone does."
)
MAX_ALONE = 200  # changes that are each tried by itself

PACE = NoteKind(
    "pace",
    Level.DECISIVE,
    "In {game}, the average duel took {old:.1f} s, and now takes {new:.1f} s.",
)

OPTIONS = (
    option("before", None, "A sheet, a rules file or a game.", form="text", metavar="BEFORE",
           **ONE),
    option("after", None, "The same, with the changes.", form="text", metavar="AFTER", **ONE),
    OF,
    GROUP_BY,
)  # fmt: skip


class Replayed(NamedTuple):
    """One tier, before and after. It has no table at a time when it has no entries."""

    old: Field
    then: Any
    new: Field
    now: Any


@command(PatchNotes, OPTIONS, OF_DUELS, arguments=("before", "after"))
def patch_notes(
    before: Any, after: Any, *, of: str | None = None, group_by: str | None = None, **options: Any
) -> PatchNotes:
    """Each change between two sheets or two rules files, what it did, and who else was moved.

    The list plays a tournament each way, on the same dice. `details["moved"]` has every entry's
    win rate before and after.

    Args:
        before: A sheet, as `catalogue` takes one, or rules, as `system` does.
        after: The new sheet, or the new rules.

    Example:
        >>> gentle = variant("dkon", "gentle", switches={"head_shock": False})
        >>> patch_notes("dkon", gentle, weapon="kind:shotgun", trials=200).frame
    """
    old, new, arenas, again = sides_of(before, after, of, group_by, options)
    fields = []
    for then, now in arenas:
        earlier, later = old.fields(then[1]), new.fields(now[1])
        for tier in later | earlier:
            both = (then, earlier.get(tier, [])), (now, later.get(tier, []))
            fields += [
                Field(arena, tier, [entries[p] for p in own]) for (arena, entries), own in both
            ]
    tables = played([each for each in fields if each.entries], new.question.run.progress)
    found = [tables.pop(0) if field.entries else None for field in fields]
    tiers = [*map(Replayed, fields[::2], found[::2], fields[1::2], found[1::2])]

    parts, moves = [], []
    for (then_arena, then_entries), (arena, entries) in arenas:
        rows = [
            *rule_changes(then_arena, arena),
            *entry_changes(then_arena, then_entries, arena, entries),
            *(gear_changes(old, then_arena, new, arena) if old is not new else ()),
        ]
        part = pd.DataFrame(rows, columns=["name", "stat", "before", "after"], dtype=object)
        own = [each for each in tiers if each.new.arena is arena]
        alone = [_alone(row, own) if len(rows) <= MAX_ALONE else np.nan for row in rows]
        idle = out_of_play(arena, [*then_entries, *entries]) - {new.group_by}
        plays = (part["name"] == RULES) | ~part["stat"].isin(idle)
        parts.append(part.assign(system=arena.system, alone=np.array(alone, float), plays=plays))
        was = pd.concat([_rates(each.old, each.then) for each in own if each.then])
        moves += [_moved(was, *each) for each in own if each.now]
    frame, moved = (pd.concat(each, ignore_index=True) for each in (parts, moves))
    frame = frame[["system", *frame.columns.drop("system")]].merge(
        moved.drop(columns="tier"), "left", ["system", "name"]
    )
    changed = pd.MultiIndex.from_frame(frame[["system", "name"]])
    moved["changed"] = pd.MultiIndex.from_frame(moved[["system", "name"]]).isin(changed)
    order = np.argsort(-moved["change"].abs().to_numpy(), kind="stable")
    moved = moved.iloc[order].reset_index(drop=True)

    new.arenas = [*dict.fromkeys(arena for pair in arenas for arena, _ in pair)]
    notes = [*_pace(tiers), TERMS * frame["win_rate"].notna().any().item(), *sampling(fields)]
    arguments = {**again, "group_by": new.group_by}
    return new.finding(PatchNotes, frame, notes, arguments, {"moved": moved})


def _noise(table: Table) -> Floats:
    """The variance that each opponent brings to each entry's win rate."""
    score, variance = overall(table)
    return np.asarray(errors(score, variance) / np.isfinite(score).sum(axis=1, keepdims=True) ** 2)


def _rates(field: Field, table: Table) -> pd.DataFrame:
    rates = standings(field, table)["win_rate"].to_numpy()
    figures = {"win_rate": rates, "variance": _noise(table).sum(axis=1)}
    return pd.DataFrame(figures, [*map(folded, field.names)])


def _moved(
    was: pd.DataFrame, old: Field, then: Table | None, new: Field, now: Table
) -> pd.DataFrame:
    """`was` has the old figures of every tier, since an entry may have come from another. A duel
    that the patch did not reach went just as before, and adds no noise to a change."""
    rows = standings(new, now).rename(columns={new.arena.of: "name"})
    rows = rows[["system", "tier", "name", "win_rate", "win_rate_lo", "win_rate_hi"]]
    names = pd.Index([*map(folded, new.names)])
    before, variance = was.reindex(names).to_numpy().T
    variance = variance + _noise(now).sum(axis=1)
    if then and sorted(map(folded, old.names)) == sorted(names):
        places = pd.Index([*map(folded, old.names)]).get_indexer(names)
        same = overall(then)[0][np.ix_(places, places)] == overall(now)[0]
        variance = ((_noise(then)[np.ix_(places, places)] + _noise(now)) * ~same).sum(axis=1)
    change, margin = rows["win_rate"] - before, Z * np.sqrt(variance)
    return rows.assign(
        win_rate_before=before,
        **columns("change", np.round([change, change - margin, change + margin], 6)),
    )


def _alone(row: Row, tiers: Sequence[Replayed]) -> float:
    """What one change does to its entry's win rate, against the list as it was."""
    name, stat, _, value = row
    for old, table, new, _ in tiers:
        if value is None or old.arena is not new.arena or name not in {*old.names} & {*new.names}:
            continue
        who, system = old.names.index(name), old.arena.translator.system
        first, *rest = old.entries[who]
        if stat in first.extra or stat in new.entries[new.names.index(name)][0].extra or rest:
            return np.nan
        path = stat if stat in own_fields(type(first)) else f"{system.name}.{stat}"
        try:
            entry = (revised(first, path, value, registry.specs(system)),)
        except InputError:  # it makes sense only with another change
            return np.nan
        places = np.argwhere(~np.isnan(table.score[who])).tolist()
        matches = [(entry, old.entries[other], s) for other, s in places]
        scores = old.arena.play(matches, old.arena.how.trials, lambda done: None)[:, 0]
        return round(float(scores.mean() - np.nanmean(table.score[who])), 6) + 0.0
    return np.nan


def _pace(tiers: Sequence[Replayed]) -> Iterator[str]:
    """A change that helps everyone alike shows only here."""
    for arena in dict.fromkeys(each.new.arena for each in tiers):
        if own := [each for each in tiers if each.new.arena is arena and each.then and each.now]:
            old = np.nanmean(np.concatenate([each.then.seconds.ravel() for each in own]))
            new = np.nanmean(np.concatenate([each.now.seconds.ravel() for each in own]))
            yield PACE(game=arena.game, old=old, new=new)
