"""Learns a policy by playing it against itself, and checks it by training a rival against it.

The method is a natural policy gradient. Each course of training is pulled back toward the policy
that it began with, which for the first is the priors alone. So every option keeps being tried,
secret choices settle into a mix, and a later course builds on the last. Training and checking have
dice of their own, which no result counts.
"""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shootout.runtime.job import Job
from shootout.runtime.kernels.choices import BINS
from shootout.runtime.policy import MAX_TABLES, NOUGHTS, Book, Chooser, Policy

STEPS, PLAYS = 48, 4  # of one course; and of each trial, on the same dice
# The rate of learning and the pull: as a first course begins, as any other does, and at the end.
FRESH, ONWARD, LAST = (12.0, 0.025), (8.0, 0.006), (3.0, 0.006)
# Two who choose in secret would chase each other round. So they learn more slowly, with more pull,
# and each step allows for how the last one changed the lesson.
WARINESS, MIXING = 7.0, 0.012
# The first share of a course, in which an option that is tried is kept to for the whole trial. Else
# nobody would find out that it is better never to start on a long plan, such as closing in.
HABITUAL = 1 / 3
# By step, the share that its weights have in the average that a course ends with.
SHARES = np.clip(np.arange(STEPS) / STEPS - HABITUAL, 0, 0.5)
SHARES /= SHARES.sum()
MAX_STEP = 0.7  # of a weight, or an option could be given up before it had been tried everywhere
MIN_STEP = 2**-14  # rounding to it loses the last bits, in which processors differ
CAUTION = 15.0  # the information at which a lesson is taken at half its worth
USUAL_CHOICES = 24  # in a trial. A course of longer ones has fewer, to take about as long
RIVALS_SHARE = 1 / 4
SETTLED, UNSOUND = 0.015, 0.05  # a rival's gain that does not matter, and one that matters much
# No further course is begun after so many, or so many choices: usually, and while play is unsound.
USUAL_LIMITS, UNSOUND_LIMITS = (3, 12_000_000), (6, 48_000_000)
FIRST_TRIAL = 2**61  # of training, far from those of any run or pilot
# How much of a lesson spills over to the bins beside its own.
SPILL = 0.5 ** abs(np.subtract.outer(np.arange(BINS), np.arange(BINS)))

Floats = NDArray[Any]
Play = Callable[[Chooser, NDArray[np.int64], Floats], Any]
Threads = Callable[[], int]  # that are free just now


def learn(
    jobs: Sequence[Job],
    start: Policy,
    trials: int,
    seed: int,
    stop: Any,
    threads: Threads = lambda: 1,
) -> Generator[int, None, Policy]:
    """One policy for all of some like jobs. A course of training has so many `trials`, and it
    yields those of the first as they are done."""
    sides = np.array(jobs[0].good_sides)
    school, found = School(jobs, start, seed, stop, threads), list[Policy]()
    while True:
        yield from (done * (not found) for done in school.train(sides, 0, trials))
        gain = school.rival_gain(sides, int(trials * RIVALS_SHARE))
        found.append(replace(school.book.policy(), rival_gain=round(gain, 4)))
        least = min(each.rival_gain for each in found)
        courses, work = UNSOUND_LIMITS if least > UNSOUND else USUAL_LIMITS
        if least <= SETTLED or len(found) >= courses or school.work > work or stop[0]:
            break
        school.adopt_rival()
    return replace(min(found, key=lambda each: each.rival_gain), trained=school.played)


class Lane:
    """Plays a share of the trials, and keeps its own lessons."""

    def __init__(self, jobs: Sequence[Job], seed: int, stop: Any, book: Book) -> None:
        self.book, self.choosers = book, [Chooser(job, seed, stop, book) for job in jobs]
        self.lessons = np.zeros((book.weights[0].size, 2))


class School:
    def __init__(
        self, jobs: Sequence[Job], start: Policy, seed: int, stop: Any, threads: Threads = lambda: 1
    ) -> None:
        self.book, self.played, self.work = Book.of(start), 0, 0
        self._stop, self._threads, self._jobs = stop, threads, len(jobs)
        # The second lane reads a copy of the rows and has no room to add any, so that the two can
        # be played at once, and learn the same on any number of threads.
        copy = Book(self.book.slots.copy(), self.book.weights, self.book.used.copy())
        copy.used["tables"] = MAX_TABLES
        self._lanes = [Lane(jobs, seed, stop, each) for each in (self.book, copy)]
        self._is_met = np.zeros(self.book.weights[0].shape, np.bool_)
        self._is_met[: len(start.weights)] = start.weights != 0
        self._rival = np.zeros((0, BINS), np.float32)  # the weights of the best so far
        self._pace = 1.0  # the share of a course's trials that there is time for

    def train(self, learns: Any, player: int, trials: int) -> Generator[int, None, None]:
        """The sides that `learns` marks have this player's weights, and any other player 0's."""
        book = self.book
        weights, total = book.weights[player], np.zeros(book.weights[0].shape, np.float32)
        before, start = np.zeros((0, BINS)), weights[: book.tables].copy()
        schedule = np.geomspace(ONWARD if book.tables > NOUGHTS else FRESH, LAST, STEPS).tolist()
        for step, (rate, pull) in enumerate(schedule):
            self._practise(learns, player, trials / STEPS, step < STEPS * HABITUAL)
            used = book.tables
            taken = [lane.lessons[: used * BINS] for lane in self._lanes]
            lessons = np.add(*taken).reshape(used, BINS, 2)
            self._is_met[:used] |= lessons[..., 1] > 0
            rows, own = book.rows, weights[NOUGHTS:used]
            change = _taught(rows["tables"], lessons[NOUGHTS:])
            change *= self._is_met[NOUGHTS:used]
            is_secret = (rows["key"] & 1).repeat(rows["tables"])[:, None]
            foreseen = change.copy()
            foreseen[: len(before)] += is_secret[: len(before)] * (change[: len(before)] - before)
            strayed = own.copy()
            strayed[: len(start) - NOUGHTS] -= start[NOUGHTS:]
            foreseen -= (pull + MIXING * is_secret) * strayed
            moves = (rate / (1 + WARINESS * is_secret) * foreseen).clip(-MAX_STEP, MAX_STEP)
            own += np.rint(moves / MIN_STEP) * MIN_STEP
            before = change
            for each in taken:
                each[:] = 0
            total[:used] += weights[:used] * SHARES[step]
            yield trials * (step + 1) // STEPS - trials * step // STEPS
            if self._stop[0]:
                break
        weights[: book.tables] = total[: book.tables]

    def rival_gain(self, sides: Any, trials: int) -> float:
        """The most that either side gains by training on, against the other as it stands."""
        book, most = self.book, 0.0
        checked = self._next(trials)
        usual = self._scores(checked, np.zeros(2, np.int64))
        for side in np.flatnonzero(sides):
            book.weights[1, : book.tables] = book.weights[0, : book.tables]
            learns = np.arange(2) == side
            sum(self.train(learns, 1, trials))
            if (gain := (1 - 2 * side) * (self._scores(checked, learns) - usual)) > most:
                most, self._rival = gain, book.weights[1, : book.tables].copy()
        return float(most)

    def adopt_rival(self) -> None:
        """The other side must meet its trick, to learn an answer."""
        self.book.weights[0, : len(self._rival)] = self._rival

    def _next(self, trials: float) -> NDArray[np.int64]:
        """Trials that have not been played, for each job."""
        each = max(int(trials * self._pace / self._jobs), 1)
        first, self.played = self.played, self.played + each * self._jobs
        return FIRST_TRIAL + np.arange(first, self.played).reshape(self._jobs, -1)

    def _share(self, numbers: NDArray[np.int64], players: Any, play: Play) -> tuple[Any, int]:
        """What `play` gives for each lane and job, and the choices that were made. Only long trials
        repay a second lane."""
        lanes = self._lanes[: 1 + (self._pace < 1)]
        self._lanes[1].book.slots[:] = self.book.slots

        def in_lane(lane: Lane, trials: NDArray[np.int64]) -> list[Any]:
            lane.book.used["choices"] = 0
            for chooser in lane.choosers:
                chooser.players[:] = players
            return [play(*each, lane.lessons) for each in zip(lane.choosers, trials, strict=True)]

        shares = [np.ascontiguousarray(each) for each in np.array_split(numbers, len(lanes), 1)]
        with ThreadPoolExecutor(self._threads()) as pool:
            found = [*(pool.map if lanes[1:] else map)(in_lane, lanes, shares)]
        choices = sum(int(lane.book.used["choices"][0]) for lane in lanes)
        self.work += choices
        return found, choices

    def _practise(self, learns: Any, player: int, trials: float, has_habits: bool) -> None:
        def play(chooser: Chooser, own: NDArray[np.int64], lessons: Floats) -> None:
            chooser.practise(own, PLAYS, has_habits, learns, lessons)

        _, choices = self._share(numbers := self._next(trials / PLAYS), learns * player, play)
        self.played += (PLAYS - 1) * numbers.size
        self._pace = min((USUAL_CHOICES * PLAYS * numbers.size / max(choices, 1)) ** 0.75, 1)

    def _scores(self, numbers: NDArray[np.int64], players: Any) -> float:
        found, _ = self._share(numbers, players, lambda chooser, own, _: chooser.scores(own))
        return float(np.concatenate(found, axis=1).mean())


def _taught(tables: NDArray[np.int64], lessons: Floats) -> Floats:
    """By table and bin, how much better the option did there than was usual. `tables` is how many
    each row has.

    A row's first table takes what holds throughout. Each other takes a slope and then a curve, and
    they share the credit, since many of the numbers that are seen say much the same."""
    firsts, gain, information = tables.cumsum() - tables, lessons[..., 0], lessons[..., 1]
    change = np.zeros_like(gain)
    change[firsts, 0] = gain[firsts, 0] / (information[firsts, 0] + CAUTION / 3)
    varies = np.flatnonzero((information > 0).sum(axis=1) > 1)
    gain, information = gain[varies], information[varies]
    whole = information.sum(axis=1, keepdims=True)
    gain = gain - information * gain.sum(axis=1, keepdims=True) / whole
    across = np.arange(BINS, dtype=np.float64)
    across = across - (information * across).sum(axis=1, keepdims=True) / whole
    spread = (information * across**2).sum(axis=1, keepdims=True)
    line = across * (gain * across).sum(axis=1, keepdims=True)
    line /= spread * (1 + CAUTION / whole) + CAUTION
    curve = (gain - information * line) @ SPILL / (information @ SPILL + 4 * CAUTION)
    row = firsts.searchsorted(varies, "right") - 1
    change[varies] = (line + curve) / np.sqrt(np.bincount(row)[row, None])
    return change
