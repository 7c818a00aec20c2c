"""What a rebalance aims at: figures of the list's duels, each with the bounds that it must keep."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.balance.armoury.arena import Arena, Pairs, Table, name_of
from shootout.balance.armoury.listing import Armoury, pairings
from shootout.balance.costs import prices_of
from shootout.catalogue import checked
from shootout.catalogue.names import folded
from shootout.errors import InputError
from shootout.options import OPTIONS
from shootout.results.finding import MAX_UNFINISHED
from shootout.results.intervals import Floats

NUMBER = r"(\d{1,6}(?:\.\d{1,6})?)"
FORMS = {
    "even": "even",
    "undominated": r"undominated|(?:nothing|none) dominated",
    "wins": rf"(.+) wins? {NUMBER} ?(%?)",
    "time": rf"(.+) (?:(?:drops?|kills?) in|lasts?) {NUMBER} ?(?:s|secs?|seconds?)",
    "beats": r"(.+) beats? (.+)",
}
EXAMPLES = (
    "even, undominated, 'Viper wins 60%', 'Viper drops in 6 s' or 'shotguns beat rifles at 5 m'"
)


class Aim(NamedTuple):
    """One entry's score against some others, or its time against the clock."""

    goal: str
    who: int
    against: tuple[int, ...]  # itself, if it is timed
    situations: tuple[int, ...]
    least: float
    most: float
    best: bool = False  # of its situations, and not their mean

    @property
    def timed(self) -> bool:
        return self.against == (self.who,)

    def figure(self, names: Sequence[str]) -> str:
        """What it bounds, in words."""
        if self.timed:
            return "seconds"
        return f"best against {names[self.against[0]]}" if self.best else "win rate"

    @property
    def unit(self) -> float:
        """What counts as much as the whole range of a win rate."""
        return (self.least + self.most) / 2 if self.timed else 1.0


def aims_of(goals: Sequence[str], armoury: Armoury, arena: Arena, within: float) -> list[Aim]:
    rivals: dict[int, tuple[int, ...]] = {}
    for places in armoury.fields(arena.entries).values():
        pairs = pairings([name_of(arena.entries[place]) for place in places], arena.how.seed)
        rivals |= {
            who: tuple(np.compress(row, places).tolist())
            for who, row in zip(places, pairs, strict=True)
        }
    return [aim for goal in goals for aim in _aims(goal, armoury, arena, rivals, within)]


def _aims(
    goal: str, armoury: Armoury, arena: Arena, rivals: dict[int, tuple[int, ...]], within: float
) -> Iterator[Aim]:
    text, where = " ".join(goal.split())[:500], tuple(arena.usual)
    if at := re.fullmatch(rf"(?i)(.+) at {NUMBER} ?m", text):
        text, where = at[1], _at_range(arena, float(checked(OPTIONS["range_m"].spec, at[2], goal)))
    found = {
        form: match for form, each in FORMS.items() if (match := re.fullmatch(each, text, re.I))
    }
    if not found:
        raise InputError(f"Cannot read the goal {goal!r}. Write one such as {EXAMPLES}.")
    form, parts = next(iter(found.items()))
    named = selected(parts[1], armoury, arena) if parts.groups() else [*rivals]
    if form == "beats":
        others = selected(parts[2], armoury, arena)
        if both := {*named} & {*others}:
            raise InputError(f"{goal}: {name_of(arena.entries[both.pop()])} is on both sides.")
        yield from (
            Aim(goal, who, tuple(others), where, 0.5 + within, 1) for who in named if others
        )
    elif form == "time":
        if not (seconds := float(parts[2])):
            raise InputError(f"{goal}: nothing takes no time. Give some seconds.")
        bounds = seconds * (1 - within), seconds * (1 + within)
        yield from (Aim(goal, who, (who,), where, *bounds) for who in named)
    elif form == "undominated":
        prices = [price or 0 for price in prices_of(arena.entries)]
        for who in named:
            cheaper = (other for other in rivals[who] if prices[other] <= prices[who])
            yield from (Aim(goal, who, (other,), where, 0.5 - within, 1, True) for other in cheaper)
    else:
        rate = 0.5 if form == "even" else float(parts[2]) / (100 if parts[3] else 1)
        if rate > 1:
            raise InputError(f"{goal}: no win rate is over 100%. Write it as 60% or as 0.6.")
        for who in (who for who in named if who in rivals):
            yield Aim(goal, who, rivals[who], where, max(rate - within, 0), min(rate + within, 1))


def names_entries(goal: str) -> bool:
    """As a time, a win rate or a match-up does, unlike a goal for the whole list."""
    return not re.fullmatch(
        rf"(?:even|{FORMS['undominated']})(?: at {NUMBER} ?m)?", " ".join(goal.split()), re.I
    )


def selected(text: str, armoury: Armoury, arena: Arena) -> list[int]:
    """The places of an entry, or of a group such as tier:2, kind:rifle or rifles."""
    entry_type, listed = armoury.entries[0][0].entry_type, {*map(name_of, armoury.entries)}
    names, errors = {name for name in listed if folded(name) == folded(text)}, []
    for attempt in (text, f"kind:{text}", f"kind:{text.removesuffix('s')}"):
        try:
            found = () if names else armoury.question.catalogue.select(entry_type, [attempt])
            names |= {each.name for each in found} & listed
        except InputError as error:
            errors.append(error)
    if len(errors) == 3:
        raise errors[0]
    if not names:
        raise InputError(f"{text!r} is not on the list. Name one that is.")
    return [place for place, entry in enumerate(arena.entries) if name_of(entry) in names]


def _at_range(arena: Arena, range_m: float) -> tuple[int, ...]:
    """The usual situations, at that range. Any that is new is added to the arena's."""
    places = []
    for situation in [{**arena.situations[s], "range_m": range_m} for s in arena.usual]:
        if situation not in arena.situations:
            arena.situations.append(situation)
        places.append(arena.situations.index(situation))
    return tuple(dict.fromkeys(places))


class Aims:
    """Several, as arrays."""

    def __init__(self, aims: Sequence[Aim], entries: int, situations: int) -> None:
        self.each, self.who = aims, np.array([aim.who for aim in aims])
        self.least, self.most, self.unit = np.array([(a.least, a.most, a.unit) for a in aims]).T
        self.best = np.array([aim.best for aim in aims])
        self.against = np.zeros((len(aims), entries))
        self.where = np.zeros((len(aims), situations), bool)
        self.wanted: Pairs = np.zeros((entries, entries, situations), bool)
        for row, aim in enumerate(aims):
            self.against[row, [*aim.against]] = 1 / len(aim.against)
            self.where[row, [*aim.situations]] = True
            self.wanted[aim.who][np.ix_(aim.against, aim.situations)] = True
        self.wanted |= self.wanted.transpose(1, 0, 2)

    def by_situation(self, score: Floats) -> Floats:
        return np.asarray(np.einsum("ao,aos->as", self.against, np.nan_to_num(score)[self.who]))

    def over_situations(
        self, figures: Floats, rows: NDArray[np.intp] | slice = slice(None)
    ) -> Floats:
        """The last two axes are by aim, for these rows of them, and by situation."""
        where = self.where[rows]
        best = figures.max(axis=-1, where=where, initial=0)
        return np.asarray(np.where(self.best[rows], best, figures.mean(axis=-1, where=where)))

    def figures(self, table: Table) -> tuple[Floats, Floats]:
        """Each aim's figure, and its variance."""
        variances = self.by_situation(table.variance) * self.against.max(axis=1, keepdims=True)
        variance = self.over_situations(variances) / np.where(self.best, 1, self.where.sum(axis=1))
        return self.over_situations(self.by_situation(table.score)), variance

    def stalled(self, table: Table) -> NDArray[np.bool_]:
        """Whether each rests mostly on unfinished fights, and so is not met whatever its figure."""
        going = self.by_situation(table.unfinished).mean(axis=1, where=self.where)
        return np.asarray(going > MAX_UNFINISHED)

    def misses(self, figures: Floats) -> Floats:
        """How far each is out of its bounds."""
        return np.asarray(np.maximum(self.least - figures, figures - self.most).clip(0) / self.unit)
