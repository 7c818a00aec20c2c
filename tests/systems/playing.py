"""Entries from bare stats, and one scenario's rules played uncompiled on typed dice."""

import shootout as so
from shootout.catalogue import REGIONS


def weapon(system, name="weapon", kind="handgun", **stats):
    return so.Weapon(name=name, kind=kind, stats={system: stats})


def armour(system, name="armour", covers=REGIONS, **stats):
    if "defence" in stats:
        stats["def"] = stats.pop("defence")
    return so.Armour(name=name, covers=covers, stats={system: stats})


def fighter(system, name="fighter", **stats):
    return so.Fighter(name=name, stats={system: stats})


def exact(system, **options):
    return so.compare(system=system, exact=True, progress=False, **{"armour": "none", **options})


def per_hit(system, **options):
    return exact(system, given_hit=True, **options)


def chances(result, measure, column="value"):
    """One case's distribution."""
    frame = result.distribution(measure)
    return dict(zip(frame[column], frame["p"], strict=True))


def stats_of(system, **options):
    return so.stats(system=system, **options).frame.set_index("stat")


def played(system, *faces, **options):
    """The measures of one hit that takes just these dice."""
    replay = so.explain(system=system, dice=faces, given_hit=True, **options)
    assert "Dice not used" not in repr(replay)
    return replay.results[system]
