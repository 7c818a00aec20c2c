"""Finds the fewest and smallest changes that meet some aims.

Each single change is first played against a few opponents, to learn how far it moves an entry's
log odds. From those shifts an integer programme proposes the cheapest plan that it expects to fit.
The plan is played in full, the expectations are centred on its real figures, and so on, until no
cheaper plan is expected even to come near. A plan fits only if it does so on fresh dice too.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.special import expit, logit

from shootout.balance.armoury.arena import Arena, Layers, Table, name_of
from shootout.balance.armoury.changes import Change, Form
from shootout.balance.armoury.goals import Aims
from shootout.balance.armoury.twins import Twins
from shootout.catalogue import revised
from shootout.results.intervals import Floats
from shootout.systems import registry

PROBES = 9  # opponents, against whom a single change is tried
MOST_FORMS = 400  # of one entry. Past that, fewer of its stats change at once
ROUNDS, OTHER_ROUNDS, ALTERNATIVES = 40, 6, 2
PATIENCE = 10  # long shots that bring nothing better
NEAR = 0.015  # how far expectations may be out
SAFETY = 1.5  # standard errors within its bounds, so that a plan fits on fresh dice too
A_MISS = 100  # where nothing fits, a change must bring the figures a point nearer
SURE = 0.002  # the nearest that a score comes to 0 or 1, whose log odds are infinite
LONG_S = 1e5  # so that a time's share of it has log odds like its log

Plan = tuple[int, ...]  # by entry, the place of its form


class Tried(NamedTuple):
    """The least is the best."""

    fails: bool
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
    ) -> None:
        self.arena, self.aims, self.singles, self._twins = arena, aims, singles, twins
        self.names = [*map(name_of, entries)]
        self.entries, self._specs = entries, registry.specs(arena.translator.system)
        self.forms: list[list[Form]] = [[()] for _ in entries]
        self._made: dict[tuple[int, Form], Layers] = {
            (who, ()): each for who, each in enumerate(entries)
        }
        self._shifts: list[Floats] = []  # by entry: by form, opponent and situation
        self._tried: dict[Plan, Tried] = {}
        self.unchanged: Plan = (0,) * len(entries)
        self._fresh = 1
        # An aim's figure is the mean of many duels, so each needs the fewer trials.
        duels = min(
            len(aim.against) * (1 if aim.best else len(aim.situations)) for aim in aims.each
        )
        trials = arena.how.trials
        self.trials = int(np.clip(10 * trials // duels, max(trials // 10, 1), 2 * trials))
        self._a_step = 1 / (1 + sum(c.steps for own in singles for c in own))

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
        (figures, moves), who = self._expected(self.best), self.aims.who[aim]
        first = sum(map(len, self.forms[:who]))
        own = figures[aim] + moves[[aim]].toarray()[0, first : first + len(self.forms[who])]
        return own.min(), own.max()

    def by_situation(self, aim: int) -> dict[int, float]:
        """An aim's figure in each of its situations, at the best plan."""
        figures = self.aims.by_situation(self.confirmed(self.best)[1].score)[aim]
        return {situation: figures[situation] for situation in self.aims.each[aim].situations}

    def better_with_twins(self) -> bool:
        """Whether only twins are expected to fit, or to do so with fewer changes."""
        if not self._twins or len(self._shifts) < len(self.entries):
            return False
        best, expected = self._tried[self.best], self._expected(self.best)
        limit = np.inf if best.fails else int(best.cost)
        loose = self._propose(*expected, [], limit, twins=False)
        return loose is not None and self._propose(*expected, [], limit) is None

    def changes(self, plan: Plan) -> list[Form]:
        return [forms[place] for forms, place in zip(self.forms, plan, strict=True)]

    def confirmed(self, plan: Plan) -> tuple[Table, Table]:
        """The list before and after, on dice that had no part in proposing the plan."""
        dice = self._tried[plan].dice if plan in self._tried else self._fresh
        return self._table(self.unchanged, dice), self._table(plan, dice)

    def steps(self) -> Iterator[None]:
        self._try(self.unchanged)
        if not self._tried[self.unchanged].fails:
            return
        yield from self._probe(self._table(self.unchanged))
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
            self._made[who, form] = (
                revised(first, form[-1].path, form[-1].after, self._specs),
                *rest,
            )
        return self._made[who, form]

    def _cost(self, form: Form) -> float:
        """Fewer changes come before smaller ones."""
        return sum(1 + self._a_step * change.steps for change in form)

    def _try(self, plan: Plan) -> None:
        aims, dice = self.aims, self._fresh
        figures, variance = aims.figures(self._table(plan))
        if not any(plan):
            margin = np.minimum(SAFETY * np.sqrt(variance), (aims.most - aims.least) / 4)
            capped = (aims.most >= 1) & (aims.unit == 1)
            self._bounds = aims.least + margin * (aims.least > 0), aims.most - margin * ~capped
        low, high = self._bounds if any(plan) else (aims.least, aims.most)
        miss = (np.maximum(low - figures, figures - high).clip(0) / aims.unit).sum()
        if not miss and (miss := aims.misses(aims.figures(self._table(plan, dice))[0]).sum()):
            self._fresh += 1  # dice that have turned a plan down are fresh no longer
        cost = sum(map(self._cost, self.changes(plan)))
        self._tried[plan] = Tried(bool(miss), cost + A_MISS * miss, cost, plan, dice)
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
            for change, scores in sorted(
                zip(singles, then, strict=True), key=lambda each: each[0].steps
            ):
                # A change is no help if it plays just as a smaller one does, or as none.
                own, shift = by_stat.setdefault(change.path, {}), _shift(now, scores, who)
                if shift.any() and not any((shift == each).all() for each in own.values()):
                    own[change] = shift
            useful = [own for own in by_stat.values() if own]
            shifts: dict[Form, Floats] = {(): np.zeros(wanted.shape)}
            for count in range(1, len(useful) + 1):
                forms = [form for stats in combinations(useful, count) for form in product(*stats)]
                if count > 1 and len(shifts) + len(forms) > MOST_FORMS:
                    break
                shifts |= {form: sum(by_stat[c.path][c] for c in form) for form in forms}  # type: ignore[misc]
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
        fresh = (
            t
            for t in self._tried.values()
            if not any(own <= self._touched(t.plan) for own in avoided)
        )
        return min(fresh, default=None)

    def _improve(self, rounds: int, shunned: Sequence[Plan]) -> Iterator[None]:
        centre, stale = self.best, 0
        for _ in range(rounds):
            if stale >= PATIENCE:
                return
            leader, expected = self._leader(shunned), self._expected(centre)
            fits = leader is not None and not leader.fails
            limit = leader.cost if leader and fits else np.inf
            attempts = [(0.0, False), (NEAR, False), *([] if fits or shunned else [(0.0, True)])]
            for attempt in attempts:
                if plan := self._propose(*expected, shunned, limit, *attempt):
                    break
            else:
                return
            self._try(centre := plan)
            stale = 0 if self._leader(shunned) != leader else stale + any(attempt)
            yield

    def _expected(self, centre: Plan) -> tuple[Floats, sparse.csr_array]:
        """The aims' figures at this plan, and by aim and form, how far a form would move each."""
        aims, score = self.aims, np.nan_to_num(self._table(centre).score, nan=0.5)
        by_situation = aims.by_situation(score)
        figures, columns = aims.over_situations(by_situation), []
        for who, shifts in enumerate(self._shifts):
            scale = np.where(np.arange(len(score)) == who, LONG_S, 1)[:, None]
            odds = logit((score[who] / scale).clip(SURE / scale, 1 - SURE))
            moves = scale * (expit(odds + shifts - shifts[centre[who]]) - expit(odds))
            (rows,) = np.nonzero((aims.who == who) | (aims.against[:, who] > 0))
            own = np.einsum("ao,fos->fas", aims.against[rows], moves)
            theirs = -aims.against[rows, who][:, None] * moves[:, aims.who[rows]]
            moved = by_situation[rows] + np.where((aims.who[rows] == who)[:, None], own, theirs)
            column = np.zeros((len(figures), len(shifts)))
            column[rows] = (aims.over_situations(moved, rows) - figures[rows]).T.round(4)
            columns.append(sparse.csc_array(column))
        return figures, sparse.hstack(columns, format="csr")

    def _propose(
        self,
        figures: Floats,
        moves: sparse.csr_array,
        shunned: Sequence[Plan],
        limit: float,
        slack: float = 0.0,
        soft: bool = False,
        twins: bool = True,
    ) -> Plan | None:
        """The cheapest plan under the limit that is new, and is expected to come within `slack`.
        If `soft`, it may miss, at a price."""
        forms = [(who, form) for who, own in enumerate(self.forms) for form in own]
        starts, aims = np.cumsum([0, *map(len, self.forms)]), len(figures)
        costs = np.array([self._cost(form) for _, form in forms])
        # Each rule is a sum over the forms, with its least and its most.
        rules: list[tuple[dict[int, float], float, float]] = [
            (dict.fromkeys(range(first, end), 1), 1, 1) for first, end in pairwise(starts)
        ]
        rules.append((dict(enumerate(costs)), 0, limit - self._a_step / 100))
        rules += [(dict.fromkeys(starts[:-1] + plan, 1), 0, len(plan) - 1) for plan in self._tried]
        for touched in map(self._touched, shunned):
            shared = (sum((who, c.path) in touched for c in form) for who, form in forms)
            rules.append(({place: n for place, n in enumerate(shared) if n}, 0, len(touched) - 1))
        if self._twins and twins:
            made = [self._entry(who, form) for who, form in forms]
            rules += [(terms, 0, most) for terms, most in self._twins.rules(made)]
        rows, places, weights = zip(
            *((row, *term) for row, rule in enumerate(rules) for term in rule[0].items()),
            strict=True,
        )
        sums = sparse.coo_array((weights, (rows, places)), (len(rules), len(forms)))

        (low, high), unit = self._bounds, sparse.diags_array(self.aims.unit)
        blocks: Any = [[moves, unit, -unit], [sums, None, None]]
        least = [*(low - figures - slack * self.aims.unit), *(rule[1] for rule in rules)]
        most = [*(high - figures + slack * self.aims.unit), *(rule[2] for rule in rules)]
        found = milp(
            np.concatenate([costs, np.full(2 * aims, A_MISS)]),
            integrality=np.repeat([1, 0], [len(forms), 2 * aims]),
            bounds=Bounds(
                0, np.concatenate([np.ones(len(forms)), np.full(2 * aims, np.inf if soft else 0)])
            ),
            constraints=LinearConstraint(sparse.block_array(blocks), least, most),
            options={"node_limit": 300, "mip_rel_gap": 0.01 if soft else 0},
        )
        if found.x is None:
            return None
        return tuple(int(own.argmax()) for own in np.split(found.x[: len(forms)], starts[1:-1]))


def _shift(now: Floats, then: Floats, who: int) -> Floats:
    """In log odds, by opponent and situation. One figure stands for all the opponents, since few
    duels are played against each."""
    duels = ~np.isnan(then)
    duels[who] = False
    odds, total = logit(now.clip(SURE, 1 - SURE)), then.clip(SURE, 1 - SURE).sum(0, where=duels)
    found, step = np.zeros(now.shape[1]), 8.0
    while (step := step / 2) > 1e-4:  # by halves, to the shift that gives the same total
        found += step * np.sign((total - expit(odds + found).sum(0, where=duels)).round(9))
    shift = np.tile(found, (len(now), 1))
    shift[who] = np.nan_to_num(np.log(then[who] / now[who]))
    return np.asarray(shift)
