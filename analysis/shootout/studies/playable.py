"""The line that ends a load: how many entries, where they play, and what the rest lack."""

from collections import Counter
from collections.abc import Hashable, Sequence

from shootout.catalogue import Armour, Catalogue, Entry, Fighter, Stat, Weapon
from shootout.catalogue.cartridges import find_cartridge
from shootout.catalogue.names import folded
from shootout.catalogue.scenario import Scenario, Scene
from shootout.combat.translating import Translator
from shootout.errors import MISSING_STAT, InputError, NotCovered
from shootout.game.system import System
from shootout.notes import listed
from shootout.spelling import option_text

_FACTS = {
    "weapon": "a cartridge, or calibre, bullet mass and velocity",
    "armour": "a cartridge that they stop (rated_against), or an NIJ class",
}


def playable_line(catalogue: Catalogue, systems: Sequence[System], prefer: str) -> str:
    every = (*catalogue.weapons, *catalogue.armours, *catalogue.fighters)
    mine = [entry for entry in every if catalogue.is_mine(entry)]
    alike: dict[Hashable, list[Entry]] = {}
    for entry in mine:
        alike.setdefault(_shape(entry), []).append(entry)

    counts: dict[int, list[str]] = {}
    stuck: list[tuple[Entry, list[str]]] = []
    for system in systems:
        translator, playable = Translator(system, prefer, catalogue.weapon), 0
        for group in alike.values():
            if (lacking := _lacking(group[0], translator, catalogue)) is None:
                playable += len(group)
            else:
                stuck.append((group[0], lacking))
        counts.setdefault(playable, []).append(system.name)

    types = Counter(entry.entry_type for entry in mine)
    loaded = ", ".join(f"{n:,} {name}{'s' if n > 1 else ''}" for name, n in types.items())
    where = "; ".join(
        f"{'none' if not n else 'all' if n == len(mine) else f'{n:,}'} in {', '.join(names)}"
        for n, names in sorted(counts.items(), reverse=True)
    )
    told = f"Playable: {where}." if any(counts) else "Nothing of it can be played."
    return " ".join([f"Loaded {loaded or 'no entries'}.", told, *_mends(stuck, catalogue)])


def _shape(entry: Entry) -> Hashable:
    """Entries that give the same things play in the same systems, so one of them is tried."""
    given = tuple(name for name, value in vars(entry).items() if value is not None)
    stats = tuple((system, *table) for system, table in entry.stats.items())
    words = map(vars(entry).get, ("kind", "rated_against", "covers", "vehicle"))
    return given, stats, *words


def _lacking(entry: Entry, translator: Translator, catalogue: Catalogue) -> list[str] | None:
    """None if it plays. Otherwise the stats that it lacks: no stats, if there is no rule for it."""
    system = translator.system
    if isinstance(entry, Weapon):
        return _weapon_lacks(entry, translator, catalogue.fighter("average"))
    if isinstance(entry, Armour):
        names = [name for name in system.specs.get("armour", {}) if name in system.key_stats]
        plays = not names or not entry.covers or any(n in translator.sheet(entry) for n in names)
        return None if plays else [f"{system.name}.{names[0]}"]
    return [] if entry.heavy and "vehicle" not in system.kinds else None


def _weapon_lacks(weapon: Weapon, translator: Translator, fighter: Fighter) -> list[str] | None:
    """Tries a shot, and again with each stat that the system asks for, until it asks no more."""
    system = translator.system.name
    lacking: list[str] = []
    specs = translator.system.specs.get("weapon", {})
    scene = Scene(range_m=min(weapon.max_range_m or 1, 1))
    while True:
        scenario = Scenario(weapon, (), fighter, fighter, scene)
        try:
            translator.suited_to(scenario).translate(scenario)
            return lacking or None
        except (NotCovered, InputError) as error:
            name = error.note.args["stat"] if error.note.code == MISSING_STAT.code else ""
        if name not in specs or name in weapon.given(system):
            return lacking
        lacking.append(f"{system}.{name}")
        spec = specs[name]
        stand_in = spec.words[0] if spec.words else spec.type(min(max(1, spec.least), spec.most))
        stats = {**weapon.given(system), name: Stat(stand_in, "user")}
        weapon = weapon.model_copy(update={"stats": {**weapon.stats, system: stats}})


def _mends(stuck: list[tuple[Entry, list[str]]], catalogue: Catalogue) -> list[str]:
    mends = []
    for entry_type, facts in _FACTS.items():
        found = [
            (entry, lacks) for entry, lacks in stuck if entry.entry_type == entry_type and lacks
        ]
        if found:
            stats = listed((path for _, lacks in found for path in lacks), 8)
            column = _cartridge_column(found[0][0], catalogue)
            hint = f" ({option_text('column', f'cartridge={column}')} may do)" if column else ""
            mends.append(f"To play more, give the {entry_type}s {stats}; or {facts}{hint}.")
    if unruled := [getattr(entry, "kind", "vehicle") for entry, lacks in stuck if not lacks]:
        mends.append(f"Not every system has rules for: {listed(unruled)}.")
    return mends


def _cartridge_column(entry: Entry, catalogue: Catalogue) -> str | None:
    """A column of the user's in which this weapon names a cartridge."""
    index = catalogue.shelves["weapon"].index
    for column, value in entry.extra.items() if isinstance(entry, Weapon) else ():
        known = isinstance(value, str) and (index.get(folded(value)) or find_cartridge(value))
        if known and known.calibre_mm:
            return column
    return None
