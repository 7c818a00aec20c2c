"""The duels between any two entries of a list, in one system."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.balance.analysis import role_of
from shootout.balance.endings import cut_short, longest, scale_of, unfinished
from shootout.balance.training import CoachedEvaluator, common_policy
from shootout.catalogue import Entry
from shootout.catalogue.names import as_key
from shootout.catalogue.several import CARRIED
from shootout.combat.duel import LOSS, RESULTS, WIN
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.options import OPTIONS
from shootout.results.intervals import Floats
from shootout.studies.case import Case, has_population
from shootout.studies.evaluate import Evaluation
from shootout.studies.frames import plain_key
from shootout.studies.parameter import MIRRORS
from shootout.studies.question import Question
from shootout.studies.registry import Values, study_named
from shootout.studies.selection import outfit_name
from shootout.studies.sides import in_own_gear, sizes

Layers = tuple[Entry, ...]  # one entry of the list: a weapon, a fighter, or armours worn together
Match = tuple[Layers, Layers | None, int]  # two entries, or one against the clock; and a situation
Advance = Callable[[int], object]
Pairs = NDArray[np.bool_]  # by entry and entry: do they meet?

AT_ONCE = 1000  # matches, whose jobs take room
MIN_SAMPLED = 60  # duels, on which a list's common policy is trained
SEATS = {  # the options of a duel that the two entries fill
    "weapon": ("weapon", "target_weapon"),
    "armour": ("shooter_armour", "armour"),
    "fighter": ("shooter", "target"),
}
GEAR_COLUMNS = "weapon", "armour", *CARRIED
NOT_IN_PLAY = {"price", "extra", "note", "aliases"}


class Table(NamedTuple):
    """By entry, opponent and situation. What was not played is NaN."""

    score: Floats
    variance: Floats  # of that figure
    seconds: Floats
    unfinished: Floats  # a share of the fights


def number_of(*named: object) -> int:
    """It looks random, and is the same on every machine."""
    return int.from_bytes(blake2b(repr(named).encode(), digest_size=6).digest())


def name_of(entry: Layers) -> str:
    return outfit_name(entry)  # type: ignore[arg-type]


class Arena:
    """One system's duels. Each is played once, however often it is asked for.

    Each pair of names has dice of its own in each situation. So the errors of a table's figures
    are independent, while an entry that is changed meets the luck that it met before.
    """

    def __init__(
        self,
        translator: Translator,
        of: str,
        question: Question,
        entries: Sequence[Layers],
        situations: Sequence[Values],
    ) -> None:
        how, self._catalogue = question.run, question.catalogue
        # A game's priors already know the best use of a weapon against each armour, at each range.
        self.is_untrained = bool(translator.system.tactics) and not how.training
        self.how = how._replace(training=0) if self.is_untrained else how
        self.translator, self.of = translator, of
        self.system, self.game = translator.system.name, translator.system.title
        self.samples: dict[object, Evaluation] = {}  # one for each mix of house rules and caveats
        self.forfeits, self.played = False, 0
        self.unfinished: list[float] = []  # of each match that the verdict rests on
        self._kinds: dict[str, int] = {}
        self._known: dict[int, tuple[int, Layers]] = {}
        self._results: dict[tuple[object, ...], tuple[float, ...]] = {}
        self._lacks: dict[tuple[int, int], str | None] = {}
        self.situations = list(situations)
        self.entries, self.left_out = self.playable(entries)
        every = range(len(self.situations))
        able = [s for s in every if not all(self.lacks(entry, s) for entry in self.entries)]
        self.situations, self._lacks = [self.situations[s] for s in able], {}
        self.usual = range(len(able))  # a goal may add situations of its own

    @cached_property
    def policy(self) -> Any:
        """The one that all its duels share, if any. Each entry is trained in each situation."""
        if self.is_untrained:
            return None
        size, situations = len(self.entries), len(self.usual)
        duels = (
            self._duel(entry, self.entries[(who + 1 + lap % (size - 1)) % size], lap % situations)
            for lap in range(max(situations, MIN_SAMPLED // size))
            for who, entry in enumerate(self.entries)
        )
        jobs = (cut_short(each).plan_one(self.how.seed).job for each in duels)
        return common_policy(self.how, [*filter(None, jobs)])

    def playable(self, entries: Sequence[Layers]) -> tuple[list[Layers], dict[str, str]]:
        """Those that are covered in some situation; and by name, why each other is not."""
        able, left_out = [], {}
        for entry in entries:
            if all(self.lacks(entry, s) for s in range(len(self.situations))):
                left_out[name_of(entry)] = str(self.lacks(entry, 0))
            else:
                able.append(entry)
        return able, left_out

    def lacks(self, entry: Layers, situation: int) -> str | None:
        """Why it cannot be used there."""
        if (key := (self.kind(entry), situation)) not in self._lacks:
            case = self._duel(entry, entry, situation)
            self._lacks[key] = case.plan_one(self.how.seed).not_covered
        return self._lacks[key]

    def kind(self, entry: Layers) -> int:
        """The same number for entries that differ only in such things as their price."""
        if id(entry) not in self._known:
            text = "".join(layer.model_dump_json(exclude=NOT_IN_PLAY) for layer in entry)
            text += repr(self.gear(entry[0]))
            self._known[id(entry)] = self._kinds.setdefault(text, len(self._kinds)), entry
        return self._known[id(entry)][0]

    def gear(self, entry: Entry) -> tuple[str, ...]:
        """The cells of a fighter's row that name it."""
        cells = {as_key(column): str(cell) for column, cell in entry.extra.items()}
        return tuple(cells.get(name, "") for name in GEAR_COLUMNS if self.of == "fighter")

    def table(
        self, entries: Sequence[Layers], wanted: Pairs, trials: int, advance: Advance, dice: int = 0
    ) -> Table:
        """`wanted` is by entry, opponent and situation. An entry against itself is timed: its
        score is the seconds that it takes to drop a target who does not hit back."""
        places = np.argwhere(np.triu(wanted.transpose(2, 0, 1) | wanted.transpose(2, 1, 0)))
        s, a, b = places.T
        matches = [(entries[i], None if i == j else entries[j], k) for k, i, j in places.tolist()]
        figures = np.full((len(Table._fields), *wanted.shape), np.nan)
        figures[:, b, a, s] = found = self.play(matches, trials, advance, dice).T
        figures[0, b, a, s] = 1 - found[0]
        figures[:, a, b, s] = found
        return Table(*figures)

    def rest_on(self, table: Table) -> Table:
        """Takes its fights into the verdict."""
        self.unfinished += table.unfinished[~np.isnan(table.unfinished)].tolist()
        return table

    def play(
        self, matches: Sequence[Match], trials: int, advance: Advance, dice: int = 0
    ) -> Floats:
        """A row of a table's figures for each, from the first entry's side. Another number for
        `dice` gives fresh ones."""
        turned = [b is not None and name_of(b) < name_of(a) for a, b, _ in matches]
        ordered = [
            (b, a, s) if b and turn else (a, b, s)
            for (a, b, s), turn in zip(matches, turned, strict=True)
        ]
        keys = [(self.kind(a), b and self.kind(b), s, trials, dice) for a, b, s in ordered]
        distinct = dict(zip(keys, ordered, strict=True))
        new = [(key, match) for key, match in distinct.items() if key not in self._results]
        advance(len(matches) - len(new))
        for first in range(0, len(new), AT_ONCE):
            some = dict(new[first : first + AT_ONCE])
            self._results |= zip(some, self._run([*some.values()], trials, dice), strict=True)
            self.played += len(some)
            advance(len(some))
        rows = np.array([self._results[key] for key in keys]).reshape(-1, len(Table._fields))
        rows[:, 0] = np.where(turned, 1 - rows[:, 0], rows[:, 0])
        return rows

    def _run(self, matches: Sequence[Match], trials: int, dice: int) -> Iterator[tuple[float, ...]]:
        seatings = [self._seatings(*match, trials, dice) for match in matches]
        evaluator = CoachedEvaluator(self.how, self.policy)
        found = iter(evaluator(case for cases in seatings for case in cases))
        for (a, b, situation), cases in zip(matches, seatings, strict=True):
            seats = [next(found) for _ in cases]
            if any(each.counts is None for each in seats):
                if b is None:
                    raise InputError(f"{name_of(a)} cannot be timed: {seats[0].plan.not_covered}.")
                self.forfeits = True
                lacking = [self.lacks(each, situation) is not None for each in (a, b)]
                yield (1 - lacking[0] + lacking[1]) / 2, 0.0, np.nan, 0.0
                continue
            for each in seats:
                key = each.plan.house_rules, each.plan.columns["caveats"], trials
                self.samples.setdefault(key, each)
            seconds = [_seconds(case, each) for case, each in zip(cases, seats, strict=True)]
            scores = np.array(seconds if b is None else [*map(score_of, seats)])
            scores[1:, 0] = 1 - scores[1:, 0]
            score, variance = scores.mean(axis=0)
            going = np.mean([unfinished(cases[0].study, each) for each in seats])
            yield score, variance / len(seats), np.mean(seconds, 0)[0], float(going)

    def _seatings(
        self, a: Layers, b: Layers | None, situation: int, trials: int, dice: int
    ) -> list[Case]:
        """Where the two sides are not alike, the entries change places too."""
        values = self.situations[situation]
        usual = cut_short(self._duel(a, a, situation)).values  # playing on keeps the same dice
        scene = sorted((option, plain_key(usual[option])) for option in values if values[option])
        first = number_of(name_of(a), b and name_of(b), scene, dice) >> 1
        if b is None:
            endings = {"until": OPTIONS["until"].default, "max_attacks": longest("max_attacks")}
            values = self._dressed({**values, **endings, role_of(self.of): self._value(a)})
            return [Case(study_named("fight"), self.translator, values, (first, trials))]
        seats = [(a, b)] if _is_even(values) else [(a, b), (b, a)]
        return [
            self._duel(*seat, situation)._replace(stretch=(first + place * trials, trials))
            for place, seat in enumerate(seats)
        ]

    def _duel(self, shooters: Layers, targets: Layers, situation: int) -> Case:
        held = dict(zip(SEATS[self.of], map(self._value, (shooters, targets)), strict=True))
        values = self._dressed({**self.situations[situation], **held})
        return Case(study_named("duel"), self.translator, values)

    def _dressed(self, values: Values) -> Values:
        return in_own_gear(values, self._catalogue) if self.of == "fighter" else values

    def _value(self, entry: Layers) -> Any:
        return entry if self.of == "armour" else entry[0]


def _is_even(values: Values) -> bool:
    unlike = any(values.get(option) for option in (*MIRRORS.values(), "ally", "foe"))
    alike = values.get("shooter") in (None, values["target"])
    alike &= len({*sizes(values["sides"])}) == 1
    return alike and values["surprise"] == "none" and not (unlike or has_population(values))


def score_of(found: Evaluation) -> tuple[float, float]:
    """With its variance. One more duel, a toss-up, keeps that above 0 when all went one way."""
    assert found.counts
    bins, counts = found.counts
    shares = np.bincount(bins[bins < len(RESULTS)], counts[bins < len(RESULTS)], 2) / found.trials
    edge, decided = shares[WIN] - shares[LOSS], shares[WIN] + shares[LOSS]
    effective = found.plan.columns.get("effective_trials", found.trials)
    return (1 + edge) / 2, (decided - edge**2 + 1 / effective) / 4 / effective


def _seconds(case: Case, found: Evaluation) -> tuple[float, float]:
    """The mean, with its variance."""
    assert found.counts
    scale = scale_of(found.plan, case.study.result.metrics({})["seconds"])
    beats, times = scale.tally(found.counts)
    seconds, shares = scale.unit * beats, times / found.trials
    mean = shares @ seconds
    return float(mean), float(shares @ (seconds - mean) ** 2 / found.trials)
