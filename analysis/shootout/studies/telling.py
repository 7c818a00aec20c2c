"""What a study tells `explain`: who is in a trial, and how it ended."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from shootout.catalogue.scenario import Scenario
from shootout.combat.account import Participant
from shootout.results.words.terms import capital, series
from shootout.runtime.job import Job

Rosters = list[list[Participant]]  # for each fight
ROLES = "shooter", "target"


class Ending(NamedTuple):
    job: Job
    measures: Mapping[str, Any]
    names: Sequence[str]  # in the last fight that was played
    fight: int  # which that was, counted from 1
    is_on_points: bool

    @property
    def seconds(self) -> str:
        system = self.job.system
        return f"{self.measures['beats'] * system.clock(system.rules).tick_s:g} s"


def as_measures(ending: Ending) -> str:
    return ", ".join(f"{name} {value}" for name, value in ending.measures.items())


def with_fates(outcome: str, fates: Iterable[tuple[str, str]]) -> str:
    """`fates` are names, each with what became of its bearer."""
    who: dict[str, list[str]] = {}
    for name, fate in fates:
        who.setdefault(capital(fate), []).append(name)
    return ". ".join([outcome, *(f"{fate}: {series(names)}" for fate, names in who.items())])


def told_apart(
    party: Sequence[Participant], foes: Sequence[Participant], roles: Sequence[str] = ROLES
) -> list[Participant]:
    """Those who share a name are numbered, and the average person takes their side's role."""

    def side(members: Sequence[Participant], role: str) -> Iterator[Participant]:
        counts, seen = Counter(each.name for each in members), Counter[str]()
        for each in members:
            seen[each.name] += 1
            name = role if each.name == "average" else each.name
            yield each._replace(name=name + f" {seen[each.name]}" * (counts[each.name] > 1))

    ours = [*side(party, roles[0])]
    taken = {each.name for each in ours}
    theirs = (e._replace(name="enemy " * (e.name in taken) + e.name) for e in side(foes, roles[1]))
    return [*ours, *theirs]


def lone_pair(scenario: Scenario, own: Mapping[str, Any]) -> Rosters:
    weapon, armour, target, shooter, *_ = scenario
    attacker = Participant(shooter.name, shooter, (weapon, *(own.get("then") or ())))
    return [told_apart([attacker], [Participant(target.name, target, (), armour)])]
