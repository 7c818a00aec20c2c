"""The study `aftermath`: who is out, and who is dead, as time passes after a hit or a fight."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import floor
from typing import Any, cast

import numpy as np
import pandas as pd

from shootout.catalogue import Weapon
from shootout.catalogue.scenario import Scenario
from shootout.combat.aftermath import AFTER_ATTACK, AFTER_FIGHT, DIES, ENDS, HEALS
from shootout.combat.manners import at_its_best, translated
from shootout.combat.passive import passive_job, salvo
from shootout.combat.translating import Translator
from shootout.errors import InputError
from shootout.notes import Level, NoteKind
from shootout.options import CARE, GOALS
from shootout.results import summaries
from shootout.results.members import by_cell
from shootout.results.metric import Metric, by_name
from shootout.results.result import Result, View, Views
from shootout.results.tables import percents
from shootout.results.words import Quantity, Words
from shootout.results.words.comparing import stating
from shootout.results.words.terms import counted
from shootout.spelling import how_to_show, option_text
from shootout.studies.answer import run_study
from shootout.studies.fighting import (
    CARE_RULE,
    COLUMNS,
    care_in,
    care_ticks,
    timed_columns,
)
from shootout.studies.play import ONE_SIDED_PLAY, Play
from shootout.studies.registry import PlannedCase, StudySpec, Values
from shootout.studies.signatures import command
from shootout.studies.telling import Ending

SHOWN_S = 0, 12, 60, 3600
STATES = "out", "dead"  # the first includes the second
NO_DAYS = "The dead, and those for whom the book gives no time, count as 0 days to heal."
PATIENTS = {
    "none": "an untreated target",
    "first aid": "a target who gets first aid",
    "medic": "a target whom a medic tends",
}
TERMS = NoteKind(
    "aftermath_terms",
    Level.DETAIL,
    "'Out' includes the dead. Days to heal are over survivors for whom the book gives a time "
    "('healing timed'). For out and dead at every time, {how}.",
)


class AftermathWords(Words):
    always_said = ("care",)

    @property
    def trial(self) -> str:
        return str(self.shared.get("after", "attack"))


class Aftermaths(Result):
    study, usual, words_class = "aftermath", "survives", AftermathWords
    heading = "What happens afterwards"
    charts = ("curves.by_time",)

    def asked(self, words: Words) -> str:
        return f"What follows {words.match_up()}. {words.unsolved}".rstrip()

    def found(self, words: Words, quantity: Quantity) -> Iterator[str]:
        """How often the target lives with the least care that was tried, and with the most."""
        if quantity.column != "p_survives":
            yield from super().found(words, quantity)
            return
        rows = self.covered
        tried = [care for care in CARE if (rows["care"] == care).any()]
        least, most = (rows[rows["care"] == tried[end]] for end in (0, -1))
        yield stating(words, least, quantity, PATIENTS[tried[0]], "survives", "of the time")
        if not np.array_equal(least[quantity.column], most[quantity.column]):
            yield stating(
                words, most, quantity, f"{words.phrase('care', tried[-1])}, that", again=True
            )

    @property
    def times_s(self) -> list[float]:
        return list(self.provenance["question"]["times_s"])

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        return by_name(
            Metric("dies", "end", "=", 0),
            Metric("survives", "end", ">=", 1, better=-1),
            Metric("healing_timed", "end", "=", 1, better=-1),
            Metric("days", "days", caution=NO_DAYS),
            *(
                Metric(f"{state}_{time:g}s", f"time_{place}", ">=", least)
                for place, time in enumerate(options["times_s"], 1)
                for least, state in enumerate(STATES, 1)
            ),
        )

    def averaged(self, measure: str) -> tuple[str, pd.DataFrame]:
        if measure != "days":
            return super().averaged(measure)
        timed = self.histogram("end", 3)[:, 1]
        # The dead, and those with no stated time, were counted at 0 days: keep only the others.
        days = self.rows("days")
        later = np.bincount(days["cell"], days["count"] * (days["value"] > 0), len(self.cells))
        at_once = np.maximum(timed - later, 0)[days["cell"]]
        counts = np.where(days["value"] == 0, at_once, days["count"])
        return "mean when timed", days.assign(count=counts)

    def columns(self) -> dict[str, Any]:
        _, days = self.averaged("days")
        return {
            **self.figures("survives", "healing_timed"),
            **self.mean("mean_days_to_heal_when_timed", days),
            **self.figures(*(f"{state}_{time:g}s" for time in self.times_s for state in STATES)),
        }

    @property
    def by_time(self) -> pd.DataFrame:
        """A row for each cell and time. `p_out` is unconscious, helpless or dead."""
        keys = self.cells[[*self.keys, "trials"]]
        return by_cell([keys.assign(seconds=time, **self._at(time)) for time in self.times_s])

    def _at(self, time: float) -> dict[str, Any]:
        columns = self.figures(*(f"{state}_{time:g}s" for state in STATES))
        return {name.replace(f"_{time:g}s", ""): values for name, values in columns.items()}

    def views(self) -> Views:
        return {"times": self._times_view}

    def _times_view(self) -> View:
        frame = self.by_time
        shown = {"seconds": [f"{time:g}" for time in frame["seconds"]]}
        shown |= {state: percents(frame, f"p_{state}") for state in STATES}
        return frame, "Per cent out (or dead), and dead, by time", shown

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame = self.frame
        times = [time for time in self.times_s if time in SHOWN_S or len(self.times_s) <= 4]
        return "Aftermath, in per cent", {
            **{f"out at {time:g} s": percents(frame, f"p_out_{time:g}s") for time in times},
            "survives": percents(frame, "p_survives"),
            "healing timed": percents(frame, "p_healing_timed"),
            "mean days": summaries.means(frame, "mean_days_to_heal_when_timed"),
        }

    def chief(self) -> list[str]:
        times = [time for time in self.times_s if time in SHOWN_S[1:]] or self.times_s[:3]
        return [*(f"out_{time:g}s" for time in times), "survives"]

    def notes(self) -> list[str]:
        return [TERMS(how=how_to_show("times")), *super().notes()]


def plan(
    translator: Translator,
    scenario: Scenario,
    after: str,
    care: str,
    delay_s: float,
    times_s: tuple[float, ...],
    until: str,
    max_attacks: int,
    then: Sequence[Weapon] | None,
    **own: Any,
) -> PlannedCase:
    if then and after != "attack":
        raise InputError(f"{option_text('then')} needs {option_text('after', 'attack')}.")
    if after == "hit":
        scene = scenario.scene
        if scene.burst > 1 or scene.double_fire or scene.hit_chance is not None:
            raise InputError(
                f"After a hit, just one round is resolved. Use {option_text('after', 'attack')}."
            )
        scenario = scenario._replace(scene=scene._replace(given_hit=True))
    translator = translator.suited_to(*salvo(scenario, then))
    is_good = after == "fight" and scenario.scene.rolls_to_hit
    play = Play.of(own, translator.system, "good" if is_good else "plain")
    freedom = play.freedom(0, scenario.stated)
    if after != "fight":
        scenario, freedom = at_its_best(translator, scenario, freedom), None
    goal = GOALS.index(until)
    made = translated(translator, scenario, freedom, goal)
    tick_s, care = translator.clock.tick_s, care_in(translator, care)
    course: dict[str, Any] = {
        "then": then or (),
        "afterwards": {"care": care, "care_ticks": care_ticks(care, delay_s, tick_s)},
        "times": tuple(floor(round(time / tick_s, 9)) for time in times_s),
        **play.alone(made),
    }
    if after == "fight":
        course |= {"max_attacks": max_attacks, "until": goal}
    study = AFTER_FIGHT if after == "fight" else AFTER_ATTACK
    job = passive_job(translator, study, scenario, made, **course)
    columns = timed_columns(translator, job, translator.caveats(scenario, made.attack))
    return PlannedCase(job, made.house_rules + (CARE_RULE,) * bool(care), columns)


def time_in(measure: str) -> Values:
    """A measure such as out_15s names its own time."""
    named = re.search(r"\b(?:p_)?(?:out|dead)_(\d+(?:\.\d+)?)s\b", measure)
    return {"times_s": named[1]} if named else {}


def ending(trial: Ending) -> str:
    end, days = ENDS.index(trial.measures["end"]), counted(str(trial.measures["days"]), "days")
    fate = {DIES: "dies", HEALS: f"lives, and takes {days} to heal"}.get(end, "lives")
    return f"{trial.names[1]} {fate}"


STUDY = StudySpec(
    Aftermaths,
    plan,
    "dies",
    COLUMNS,
    {"trials": 100_000, "weapon": ".44 Magnum", "armour": "none"},
    takes=(*ONE_SIDED_PLAY, "after", "care", "delay_s", "times_s", "until", "max_attacks", "then"),
    subject="target",
    needed_for=time_in,
    ending=ending,
)


@command(Aftermaths, shared=STUDY.offered, explorer="What happens afterwards")
def aftermath(*, care: str | Sequence[str] = CARE, **options: Any) -> Aftermaths:
    """Out and dead by time after a hit or a fight, and survival with care.

    It follows one hit, one attack or a whole fight, as `after` says.

    Example:
        >>> aftermath(weapon=".44 Magnum", care=["none", "medic"], times_s=[15, 600]).by_time
    """
    return cast(Aftermaths, run_study("aftermath", {**options, "care": care}))
