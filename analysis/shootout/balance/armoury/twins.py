"""Keeps a rebalance from making two entries alike."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from shootout.balance.armoury.arena import Arena, Layers, name_of
from shootout.balance.armoury.changes import Allowed


class Twins:
    """Twins are of one kind, and alike in all of the system's stats and all that may change.
    Those that were twins from the start may stay so, and others may join them."""

    def __init__(self, arena: Arena, stats: Sequence[Allowed]) -> None:
        shared = (str(each.parameter.key) for each in stats if not each.parameter.system)
        self._arena, self._fields = arena, sorted({"kind", "covers", *shared} - {"price"})
        self._looks: dict[int, Hashable] = {}
        self._first = {name_of(entry): self._look(entry) for entry in arena.entries}
        self._now = dict(self._first)
        self._shared = {look for look, count in Counter(self._first.values()).items() if count > 1}

    def adopt(self, entries: Sequence[Layers]) -> None:
        """These are now as one tier's search would have them, and the others must keep clear."""
        self._now |= {name_of(entry): self._look(entry) for entry in entries}

    def rules(self, forms: Sequence[Layers]) -> Iterator[tuple[dict[int, float], float]]:
        """For all the forms of some entries: sums over those that are taken, each with its most."""
        names = [*map(name_of, forms)]
        alike: dict[Hashable, dict[Hashable, list[int]]] = {}
        for place, (name, form) in enumerate(zip(names, forms, strict=True)):
            alike.setdefault(self._look(form), {}).setdefault(self._first[name], []).append(place)
        held: dict[Hashable, set[Hashable]] = {}
        for name in self._first.keys() - {*names}:
            for look in (self._first[name], self._now[name]):
                held.setdefault(look, set()).add(self._first[name])
        for look, by_first in alike.items():
            if look in self._shared:
                continue
            shares = {place: 1 / len(own) for own in by_first.values() for place in own}
            for first, own in by_first.items():
                if first != look and held.get(look, set()) - {first}:
                    yield dict.fromkeys(own, 1), 0
            if len(by_first) > 1:
                # Twins from the start count as one between them, and any of them bars the rest.
                yield shares, 1
                for own in (own for own in by_first.values() if len(own) > 1):
                    others = {place: share for place, share in shares.items() if place not in own}
                    yield from ((others | {place: 1}, 1) for place in own)

    def _look(self, entry: Layers) -> Hashable:
        if (kind := self._arena.kind(entry)) not in self._looks:
            self._looks[kind] = tuple(
                (
                    *sorted((name, stat.value) for name, stat in sheet.stats.items()),
                    *map(vars(sheet.entry).get, self._fields),
                    self._arena.gear(sheet.entry),
                )
                for sheet in map(self._arena.translator.sheet, entry)
            )
        return self._looks[kind]
