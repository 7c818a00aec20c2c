"""Finds the changes to the fewest entries that meet some aims.

Each single change is first played against a few opponents, to learn how far it moves an entry's
log odds. From those shifts a forecast proposes the cheapest plan that it expects to fit.
The plan is played in full, the forecast is centred on its real figures, and so on, until no
cheaper plan is expected even to come near. A plan fits only if it does so on fresh dice too.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import prod
from typing import NamedTuple

import numpy as np
from scipy import sparse

from shootout.balance.armoury.arena import Arena, Layers, Table, name_of
from shootout.balance.armoury.changes import Change, Form
from shootout.balance.armoury.forecasts import A_MISS, Exhaustive, Linear, Plan, Wanted, shift_of
from shootout.balance.armoury.goals import Aims
from shootout.balance.armoury.order import Order
from shootout.balance.armoury.twins import Twins
from shootout.catalogue import revised
from shootout.results.intervals import Floats
from shootout.systems import registry

PROBES = 9  # opponents, against whom a single change is tried
MAX_FORMS = 400  # of one entry. Past that, fewer of its stats change at once
ROUNDS, OTHER_ROUNDS, ALTERNATIVES = 40, 6, 2
PATIENCE = 10  # long shots that bring nothing better
SLACK = 0.015  # how far a forecast may be out
ASTRAY = 0.05  # a miss, summed over the aims
SAFETY = 1.5  # standard errors within its bounds, so that a plan fits on fresh dice too
HARM = 0.01  # by which a plan that fails may take any aim further from its bounds
# What a plan costs, where to touch an entry is 1. One that is not the furthest out costs more.
A_NEIGHBOUR, A_CHANGE, A_STEP = 0.15, 0.1, 0.005
FEW_ENTRIES, FEW_PLANS = 20, 6_000_000  # so that every plan can be forecast


class Tried(NamedTuple):
    """The least is the best."""

    fails: bool
    harms: bool
    loss: float
    cost: float
    plan: Plan
    dice: int  # the fresh ones, which its figures are reported on


class Search:
    """For entries whose aims tie them together. Iterating over `steps` does the work, and it may
    be left at any point."""

    def __init__(
        self,
        arena: Arena,
        entries: Sequence[Layers],
        aims: Aims,
        singles: Sequence[Sequence[Change]],
        twins: Twins | None,
        order: Order | None,
    ) -> None:
        self._order, self.held_back = order, set[str]()  # names, for the sake of the order
        self.arena, self.aims, self.singles, self._twins = arena, aims, singles, twins
        self.names = [*map(name_of, entries)]
        self.entries, self._specs = entries, registry.specs(arena.translator.system)
        self.forms: list[list[Form]] = [[()] for _ in entries]
        self._made: dict[tuple[int, Form], Layers] = {
            (who, ()): each for who, each in enumerate(entries)
        }
        self._shifts: list[Floats] = []  # by entry: by form, opponent and situation
        self._tried: dict[Plan, Tried] = {}
        self._scores: dict[Plan, Floats] = {}
        self.unchanged: Plan = (0,) * len(entries)
        self._fresh = 1
        # An aim's figure is the mean of many duels, so each needs the fewer trials.
        duels = min(
            len(aim.against) * (1 if aim.best else len(aim.situations)) for aim in aims.each
        )
        trials = arena.how.trials
        self.trials = int(np.clip(10 * trials // duels, max(trials // 10, 1), 2 * trials))

    @property
    def best(self) -> Plan:
        return min(self._tried.values()).plan if self._tried else self.unchanged

    @property
    def others(self) -> list[Plan]:
        """The alternatives to the best."""
        plans = [self.best]
        while len(plans) <= ALTERNATIVES and (other := self._leader(plans)) and not other.fails:
            plans.append(other.plan)
        return plans[1:]

    @property
    def most_steps(self) -> int:
        return 1 + len(self.entries) + ROUNDS + ALTERNATIVES * OTHER_ROUNDS

    def reach(self, aim: int) -> tuple[float, float] | None:
        """The least and most that its own entry's forms are expected to make of an aim's figure."""
        if len(self._shifts) < len(self.entries):
            return None
        forecast = Linear(self.aims, self._scores[self.best], self._shifts, self.best)
        own = forecast.figures[aim] + forecast.moves[self.aims.who[aim]].toarray()[aim]
        return own.min(), own.max()

    def by_situation(self, aim: int) -> dict[int, float]:
        """An aim's figure in each of its situations, at the best plan."""
        figures = self.aims.by_situation(self.confirmed(self.best)[1].score)[aim]
        return {situation: figures[situation] for situation in self.aims.each[aim].situations}

    def better_with_twins(self) -> bool:
        """Whether only twins are expected to fit, or to do so with fewer changes."""
        if not self._twins or len(self._shifts) < len(self.entries):
            return False
        best, forecast = self._tried[self.best], self._forecast(self.best)
        limit = np.inf if best.fails else best.cost - A_CHANGE
        loose = forecast.cheapest(self._wanted([], limit, twins=False))
        return loose is not None and forecast.cheapest(self._wanted([], limit)) is None

    def changes(self, plan: Plan) -> list[Form]:
        return [forms[place] for forms, place in zip(self.forms, plan, strict=True)]

    def confirmed(self, plan: Plan) -> tuple[Table, Table]:
        """The list before and after, on dice that had no part in proposing the plan."""
        dice = self._tried[plan].dice if plan in self._tried else self._fresh
        return self._table(self.unchanged, dice), self._table(plan, dice)

    def steps(self) -> Iterator[None]:
        self._try(self.unchanged)
        table = self._table(self.unchanged)
        if not self._tried[self.unchanged].fails or self.aims.stalled(table).all():
            return
        yield from self._probe(table)
        yield from self._improve(ROUNDS, [])
        for count in range(ALTERNATIVES):
            if self._tried[self.best].fails or len(self.others) < count:
                return
            yield from self._improve(OTHER_ROUNDS, [self.best, *self.others[:count]])

    def _entries(self, plan: Plan) -> list[Layers]:
        return [self._entry(who, form) for who, form in enumerate(self.changes(plan))]

    def _table(self, plan: Plan, dice: int = 0) -> Table:
        """The search's own dice are number 0."""
        trials = max(self.trials, self.arena.how.trials) if dice else self.trials
        return self.arena.table(self._entries(plan), self.aims.wanted, trials, lambda _: None, dice)

    def _entry(self, who: int, form: Form) -> Layers:
        if (who, form) not in self._made:
            first, *rest = self._entry(who, form[:-1])
            made = revised(first, form[-1].path, form[-1].after, self._specs)
            self._made[who, form] = made, *rest
        return self._made[who, form]

    def _cost(self, who: int, form: Form) -> float:
        """Fewer entries come first, then outliers, then fewer changes, and then smaller ones."""
        if not form:
            return 0.0
        own = float(self._misses.max(where=self.aims.who == who, initial=0))
        entry = 1 + A_NEIGHBOUR * bool(own < self._misses.max() / 2)
        return entry + sum(A_CHANGE + A_STEP * change.steps for change in form)

    def _try(self, plan: Plan) -> None:
        aims, dice = self.aims, self._fresh
        figures, variance = aims.figures(table := self._table(plan))
        if not any(plan):
            self._misses = aims.misses(figures)
            margin = np.minimum(SAFETY * np.sqrt(variance), (aims.most - aims.least) / 4)
            capped = (aims.most >= 1) & (aims.unit == 1)
            self._bounds = aims.least + margin * (aims.least > 0), aims.most - margin * ~capped
        low, high = self._bounds if any(plan) else (aims.least, aims.most)
        miss = (np.maximum(low - figures, figures - high).clip(0) / aims.unit).sum()
        miss += aims.stalled(table).sum()  # or weapons too weak to end a duel would be even
        if not miss and (miss := aims.misses(aims.figures(self._table(plan, dice))[0]).sum()):
            self._fresh += 1  # dice that have turned a plan down are fresh no longer
        cost = sum(self._cost(*each) for each in enumerate(self.changes(plan)))
        harms = (aims.misses(figures) > self._misses + HARM).any()
        self._scores[plan] = table.score
        self._tried[plan] = Tried(bool(miss), bool(harms), cost + A_MISS * miss, cost, plan, dice)
        if self._twins:
            self._twins.adopt(self._entries(self.best))

    def _probe(self, table: Table) -> Iterator[None]:
        """Makes each entry's forms, and their shifts. Those of several stats add up."""
        for who, singles in enumerate(self.singles):
            wanted, now = self.aims.wanted[who].copy(), table.score[who]
            rivals = [other for other in np.flatnonzero(wanted.any(axis=1)) if other != who]
            closest = sorted(rivals, key=lambda other: abs(np.nanmean(now[other]) - 0.5))
            wanted[closest[PROBES:]] = False
            matches = [
                (self._entry(who, (change,)), None if other == who else self.entries[other], s)
                for change in singles
                for other, s in np.argwhere(wanted).tolist()
            ]
            then = np.full((len(singles), *wanted.shape), np.nan)
            scores = self.arena.play(matches, self.trials, lambda done: None)[:, 0]
            then[:, wanted] = scores.reshape(len(singles), wanted.sum())
            by_stat: dict[str, dict[Change, Floats]] = {}
            played = zip(singles, then, strict=True)
            for change, scores in sorted(played, key=lambda each: each[0].steps):
                # A change is no help if it plays just as a smaller one does, or as none.
                own, shift = by_stat.setdefault(change.path, {}), shift_of(now, scores, who)
                if shift.any() and not any((shift == each).all() for each in own.values()):
                    own[change] = shift
            useful = [own for own in by_stat.values() if own]
            shifts: dict[Form, Floats] = {(): np.zeros(wanted.shape)}
            for count in range(1, len(useful) + 1):
                forms = [form for stats in combinations(useful, count) for form in product(*stats)]
                if count > 1 and len(shifts) + len(forms) > MAX_FORMS:
                    break
                shifts |= {form: sum(by_stat[c.path][c] for c in form) for form in forms}  # type: ignore[misc]
            if self._order and rivals:
                name, is_kept = self.names[who], self._order.is_kept
                kept = {f: s for f, s in shifts.items() if not f or is_kept(name, s[rivals[0]])}
                self.held_back |= {name} if len(kept) < len(shifts) else set()
                shifts = kept
            self.forms[who] = [*shifts]
            self._shifts.append(np.array([*shifts.values()], np.float32))
            yield

    def _touched(self, plan: Plan) -> set[tuple[int, str]]:
        return {
            (who, change.path) for who, form in enumerate(self.changes(plan)) for change in form
        }

    def _leader(self, shunned: Sequence[Plan]) -> Tried | None:
        """An alternative must leave alone some stat that each of the `shunned` plans changes."""
        avoided = [*map(self._touched, shunned)]
        tried = ((each, self._touched(each.plan)) for each in self._tried.values())
        fresh = (each for each, touched in tried if not any(own <= touched for own in avoided))
        return min(fresh, default=None)

    def _improve(self, rounds: int, shunned: Sequence[Plan]) -> Iterator[None]:
        centre, stale = self.best, 0
        for _ in range(rounds):
            if stale >= PATIENCE:
                return
            leader, forecast = self._leader(shunned), self._forecast(centre)
            limit = leader.cost if leader and not leader.fails else np.inf
            sure = self._wanted(shunned, limit)
            if limit == np.inf and not shunned:
                # Nothing fits yet. The way to a plan that does is by the nearest, not the cheapest.
                attempts = [sure, sure._replace(soft=True)]
            else:
                slack = SLACK * self.aims.unit
                attempts = [sure, sure._replace(low=sure.low - slack, high=sure.high + slack)]
            for attempt in attempts:
                if plan := forecast.cheapest(attempt):
                    break
            else:
                return
            self._try(plan)
            # A forecast is good near its centre, so one that fits needs a centre that nearly does.
            tried = self._tried[plan]
            centre = plan if tried.loss - tried.cost < A_MISS * ASTRAY else self.best
            stale = 0 if self._leader(shunned) != leader else stale + (attempt is not attempts[0])
            yield

    def _forecast(self, centre: Plan) -> Linear | Exhaustive:
        if len(self.forms) <= FEW_ENTRIES and prod(map(len, self.forms)) <= FEW_PLANS:
            return Exhaustive(self.aims, self._scores, self._shifts, centre)
        return Linear(self.aims, self._scores[centre], self._shifts, centre)

    def _wanted(self, shunned: Sequence[Plan], limit: float, twins: bool = True) -> Wanted:
        """A plan that is new, costs less than the limit, and fits."""
        forms = [(who, form) for who, own in enumerate(self.forms) for form in own]
        starts = np.cumsum([0, *map(len, self.forms[:-1])])
        # Each rule is a sum over the forms that are taken, with its most.
        rules: list[tuple[dict[int, float], float]] = [
            (dict.fromkeys(starts + plan, 1), len(plan) - 1) for plan in self._tried
        ]
        for touched in map(self._touched, shunned):
            shared = (sum((who, c.path) in touched for c in form) for who, form in forms)
            rules.append(({place: n for place, n in enumerate(shared) if n}, len(touched) - 1))
        if self._twins and twins:
            rules += self._twins.rules([self._entry(who, form) for who, form in forms])
        terms = ((row, *term) for row, (each, _) in enumerate(rules) for term in each.items())
        rows, places, weights = zip(*terms, strict=True)
        return Wanted(
            np.array([self._cost(who, form) for who, form in forms]),
            limit - A_STEP / 10,
            *self._bounds,
            soft=False,
            sums=sparse.csr_array((weights, (rows, places)), (len(rules), len(forms))),
            most=np.array([most for _, most in rules], float),
        )
