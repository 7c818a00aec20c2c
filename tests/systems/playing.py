"""Entries from bare stats, and one scenario's rules played uncompiled on typed dice."""

import shootout as so
from shootout.catalogue import REGIONS
from shootout.engine.attack import ATTACK, Plan
from shootout.engine.job import Job
from shootout.engine.plain import TypedDice
from shootout.studies.question import ask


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
    """One cell's distribution."""
    frame = result.distribution(measure)
    return dict(zip(frame[column], frame["p"], strict=True))


def stats_of(system, **options):
    return so.stats(system=system, **options).frame.set_index("stat")


def played(system, *faces, **options):
    """The measures of one hit that takes just these dice."""
    replay = so.explain(system=system, dice=faces, given_hit=True, **options)
    assert "Dice not used" not in repr(replay)
    return replay.results[system]


def three_d6(total):
    return tuple((total + die) // 3 for die in range(3))


class Table:
    """A scenario with two fresh fighters, `me` and `foe`, whose rules are called one by one."""

    def __init__(self, system, in_duel=False, **options):
        question = ask({"system": system, **options}, weapon=".44 Magnum", armour="none")
        (scenario,), (translator,) = question.scenarios(), question.translators()
        self.cell, self.terms, self.house_rules = translator.translate(scenario, True, in_duel)
        self.system = translator.system
        self.me, self.foe = self.system.condition(), self.system.condition()
        self._hooks = {hook.__name__: hook for hook in self.system.hooks}

    def _call(self, hook, before, faces, after=()):
        dice = TypedDice(Job(self.system, ATTACK, (self.cell,), (self.terms,), Plan()), faces)
        answer = self._hooks[hook](self.cell, *before, dice, *after)
        assert not dice.left
        return answer

    def hits(self, *faces):
        return self._call("hits", (self.me, self.foe), faces)

    def wound(self, *faces, out=None):
        """One projectile strikes the foe. Pass the last one's wound if both are of one attack."""
        out = out or self.system.wound()
        self._call("wound", (self.foe,), faces, (out,))
        self._hooks["suffer"](self.cell, self.foe, out)
        out.earlier += 1
        return out

    def then(self, hook, *faces, care=None):
        """One of the rules between attacks, for the foe."""
        return self._call(hook, (self.foe,), faces, () if care is None else (care,))

    def days_to_heal(self):
        return self._hooks["days_to_heal"](self.cell, self.foe)
