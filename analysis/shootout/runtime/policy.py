"""A policy: what a player has learned to add to the priors of their options."""

import base64
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shootout.errors import InputError
from shootout.runtime.job import Job
from shootout.runtime.kernels import choices as kernels
from shootout.runtime.kernels.choices import BINS
from shootout.runtime.offers import MAX_ABOUT, MAX_SEEN, Pick
from shootout.runtime.playing import NO_STOP, Simulator, Trials
from shootout.runtime.trial import OFFERING

NOUGHTS = 1 + MAX_SEEN + MAX_ABOUT  # tables at the start, which stand for any row that is unknown
MAX_TABLES, MAX_ROWS = 2**17, 2**12
GRAIN = 64  # a weight is kept to so many parts of 1
SHARPNESS = 8.0  # in earnest. A learner's is 1, so that it keeps trying other options
NOTED = 2**17  # options of one trial


@dataclass(frozen=True, eq=False)
class Policy:
    rows: NDArray[Any]  # in the order of their tables
    weights: NDArray[np.int16]  # by table and bin
    rival_gain: float = 0.0  # the most that a rival who trained against it won besides
    trained: int = 0  # on so many trials

    played = "learned"

    def simulator(self, job: Job, seed: int, stop: Any = NO_STOP) -> "Chooser":
        return Chooser(job, seed, stop, Book.of(self, len(self.weights)))

    def plain(self) -> dict[str, Any]:
        """As a result holds it."""
        rows = np.stack([self.rows["key"], self.rows["tables"]]).astype("<i8")
        steps = np.diff(self.weights, prepend=np.int16(0)).astype("<i2")
        packed = (base64.b64encode(zlib.compress(each.tobytes(), 9)) for each in (rows, steps))
        texts = dict(zip(("rows", "weights"), (each.decode() for each in packed), strict=True))
        return {"rival_gain": self.rival_gain, "trained": self.trained, **texts}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> "Policy":
        def unpacked(name: str, kind: str) -> NDArray[Any]:
            data = base64.b64decode(plain[name])
            whole = (stream := zlib.decompressobj()).decompress(data, 2 * BINS * MAX_TABLES + 1)
            if not stream.eof:  # and so its checksum was not read
                raise ValueError(f"its {name} are cut short")
            return np.frombuffer(whole, kind)

        try:
            keys, tables = unpacked("rows", "<i8").reshape(2, -1)
            weights = unpacked("weights", "<i2").reshape(-1, BINS).cumsum(axis=1, dtype=np.int16)
            is_whole = NOUGHTS + tables.sum() == len(weights) and len(keys) <= MAX_ROWS
            if not is_whole or ((tables < 1) | (tables > NOUGHTS)).any():
                raise ValueError("its rows do not match its weights")
            rival_gain, trained = float(plain["rival_gain"]), int(plain["trained"])
        except (KeyError, TypeError, ValueError, zlib.error) as error:
            raise InputError(
                f"A policy that the result holds is damaged ({error}). Get the file again."
            ) from None
        rows = np.zeros(len(keys), kernels.SLOT)
        rows["key"], rows["tables"], rows["first"] = (
            keys,
            tables,
            NOUGHTS + tables.cumsum() - tables,
        )
        return cls(rows, weights, rival_gain, trained)


UNTRAINED = Policy(np.zeros(0, kernels.SLOT), np.zeros((NOUGHTS, BINS), np.int16))


class Book(NamedTuple):
    """A policy as the kernel reads it, and adds rows to it. It has the weights of two players."""

    slots: NDArray[Any]
    weights: NDArray[np.float32]  # by player, table and bin
    used: NDArray[Any]

    @classmethod
    def of(cls, policy: Policy, room: int = MAX_TABLES) -> "Book":
        """With `room` for so many tables."""
        slots, taken = np.zeros(2 * MAX_ROWS, kernels.SLOT), {}
        keys = policy.rows["key"]
        for row, place in enumerate(((keys ^ keys >> 29) * kernels.MIXER >> 32).tolist()):
            while (place := place + 1 & len(slots) - 1) in taken:
                pass
            taken[place] = row
        slots[[*taken]] = policy.rows[[*taken.values()]]
        weights = np.zeros((2, room, BINS), np.float32)
        weights[:, : len(policy.weights)] = policy.weights / GRAIN
        return cls(
            slots, weights, np.array([(len(policy.weights), len(keys), 0, 0, 0)], kernels.USED)
        )

    @property
    def rows(self) -> NDArray[Any]:
        return np.sort(self.slots[self.slots["first"] > 0], order="first")

    @property
    def tables(self) -> int:
        return int(self.used["tables"][0])

    def policy(self) -> Policy:
        """The first player's."""
        whole = np.rint(self.weights[0, : self.tables] * GRAIN).clip(-(2**13), 2**13)
        return Policy(self.rows, whole.astype(np.int16))


class Chooser(Simulator):
    """Plays a job by a book. In earnest, both sides have its first player's weights."""

    form = OFFERING

    def __init__(self, job: Job, seed: int, stop: Any, book: Book) -> None:
        super().__init__(job, seed, stop)
        self._book = book
        self._notes = np.empty(NOTED, kernels.WEIGHED), np.empty(8 * NOTED, np.int16), book.used
        self.players, self.sharpness = np.zeros(2, np.int64), np.full(2, SHARPNESS)
        self._learning = np.zeros(1), False, np.zeros(2, np.bool_), np.zeros((0, 2))
        self._scores = np.zeros(0)

    def scores(self, trials: Trials) -> NDArray[np.float64]:
        room = np.empty(len(trials) * self.columns, np.int64)
        self.compiled.check(self._kernel(trials, np.zeros((self.columns, 0), np.int64), room)[1])
        return self._scores

    def practise(
        self, trials: Trials, plays: int, has_habits: bool, learns: Any, lessons: Any
    ) -> None:
        """The sides that `learns` marks add to `lessons`."""
        earnest, self._learning = self._learning, (np.zeros(plays), has_habits, learns, lessons)
        self.sharpness[learns] = 1.0
        self.scores(trials)
        self._learning, self.sharpness[:] = earnest, SHARPNESS

    def picks(self, trial: int) -> Iterator[Pick]:
        self.scores(np.array([trial]))
        weighed = self._notes[0][: self._book.used["options"][0]]
        for options in np.split(weighed, np.flatnonzero(weighed["place"] == 0))[1:]:
            yield Pick(int(options["is_taken"].argmax()), options["chance"].tolist())

    def _kernel(self, trials: Trials, counts: Any, room: Any) -> tuple[int, int]:
        slots, weights, _ = self._book
        policy = slots, weights.reshape(2, -1), self.players, self.sharpness, weights.shape[1]
        self._scores = np.zeros(len(trials))
        learning = self._scores, *self._learning, self.frame.view(np.float64)
        playing = self.program, self.frame, self._key, trials, counts, room, self._stop
        listed, answer = kernels.play_choosing(*playing, policy, self._notes, learning)
        if answer == kernels.ENDLESS and not self._stop[0]:
            raise InputError(
                f"One trial asks for over {kernels.MAX_CHOICES:,} choices. Look for a loop round "
                "may or choose that need never end."
            )
        return listed, answer
