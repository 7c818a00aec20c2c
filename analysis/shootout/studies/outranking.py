"""Stated stats that stand in the way of a changed fact, such as a grenade's filling."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from shootout.catalogue import Catalogue, Entry, Stat
from shootout.combat.translating import Translator
from shootout.errors import NotCovered
from shootout.notes import Level, Note, NoteKind

OUTRANKED = NoteKind(
    "outranked",
    Level.WARNING,
    "The {sources: or } stats of {entry} outrank its {field}: {stats}. "
    "{mend} the stat itself, as in {setting}.",
)


def undone(catalogue: Catalogue, name: str, path: str) -> dict[Entry, Entry]:
    """The entry that a setting changed, and what it would be with only the other settings."""
    system, _, key = path.rpartition(".")
    swaps = {}
    for before, after in catalogue.revisions:
        if after.name == name and system:
            own = {k: v for k, v in after.given(system).items() if k != key}
            own |= {k: v for k, v in before.given(system).items() if k == key}
            swaps[after] = after.model_copy(update={"stats": {**after.stats, system: own}})
        elif after.name == name and hasattr(before, key):
            swaps[after] = after.model_copy(update={key: getattr(before, key)})
    return swaps


def outranked_setting(
    translators: Sequence[Translator], catalogue: Catalogue, name: str, path: str
) -> Iterator[Note]:
    if "." not in path:  # a stat that is set outranks all else
        for new, old in undone(catalogue, name, path).items():
            yield from outranked(translators, path, old, new)


def outranked(
    translators: Sequence[Translator], field: str, old: Entry, new: Entry
) -> Iterator[Note]:
    """If any stats would have followed the field, which they are and what to do."""
    if held := [each for translator in translators for each in _held(translator, old, new)]:
        paths, stated, followed = zip(*held, strict=True)
        # A house formula, such as a laser's, yields to a published stat whichever is preferred.
        freed = any((was.source, now.source) == ("published", "formula") for _, was, now in held)
        yield OUTRANKED(
            sources=[each.source for each in stated],
            entry=new.name,
            field=field,
            stats=paths,
            mend="Choose stats by formula, or set" if freed else "Set",
            setting=f"{new.name}.{paths[0]}={followed[0].value}",
        )


def _held(translator: Translator, old: Entry, new: Entry) -> Iterator[tuple[str, Stat, Stat]]:
    """Each stated stat that would differ if it were not stated, and what it would then be."""
    for name, stated in translator.sheet(new).stats.items():
        if stated.source not in ("user", "published"):
            continue
        with suppress(NotCovered):  # a system may be unable to do without it
            was, now = (translator.sheet(_without(e, name)).stats.get(name) for e in (old, new))
            if now and now.value != stated.value and (not was or was.value != now.value):
                yield f"{translator.system.name}.{name}", stated, now


def _without(entry: Entry, stat: str) -> Entry:
    stats = {s: {k: v for k, v in own.items() if k != stat} for s, own in entry.stats.items()}
    return entry.model_copy(update={"stats": stats})
