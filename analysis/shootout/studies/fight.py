"""The study `fight`: how long it takes to drop, disable or kill a target."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

import numpy as np
import pandas as pd

from shootout.catalogue.scenario import Scenario
from shootout.combat.fight import FELL, FIGHT
from shootout.combat.manners import translated
from shootout.combat.passive import passive_job
from shootout.combat.translating import Translator
from shootout.errors import unknown
from shootout.notes import Level, NoteKind, listed
from shootout.options import GOALS
from shootout.results import summaries
from shootout.results.intervals import share
from shootout.results.metric import BEATS, Metric, by_name
from shootout.results.provenance import has_guns
from shootout.results.result import Result
from shootout.results.tables import percents
from shootout.results.words import Quantity, Words
from shootout.results.words.comparing import stating
from shootout.results.words.terms import counted
from shootout.studies.answer import run_study
from shootout.studies.fighting import (
    COLUMNS,
    timed_columns,
)
from shootout.studies.play import ONE_SIDED_PLAY, Play
from shootout.studies.registry import PlannedCase, StudySpec
from shootout.studies.signatures import command
from shootout.studies.telling import Ending

SPANS = "attacks", "rounds", "seconds"
CAPPED = "A fight that the target outlasts counts as the longest that is allowed."
DEEDS = {"down": "drop", "dead": "kill", "disabled": "disable"}
NEVER = NoteKind(
    "never",
    Level.DETAIL,
    "'Never' is still going after {attacks} attacks. "
    "Medians and percentiles are over all fights; the mean is over those that ended.",
)
ATTACKER_FALLS = NoteKind(
    "attacker_falls",
    Level.DECISIVE,
    "A fight also stops if the attacker falls, and then the target is never dropped.",
)


class FightWords(Words):
    trial = "fight"


class Fights(Result):
    study, usual, words_class = "fight", "attacks", FightWords
    heading = "How long the target lasts"
    charts = "curves.survival", "heat.heat_map", "shots.shots"

    def found(self, words: Words, quantity: Quantity) -> Iterator[str]:
        """How long a typical fight takes, and where it has no end."""
        span = quantity.column.removeprefix("median_")
        if span not in SPANS:
            yield from super().found(words, quantity)
            return
        deed = DEEDS.get(words.shared.get("until", ""), "beat")
        rows = self.covered
        endless = rows[rows[quantity.column].isna()]
        if len(endless) < len(rows):
            unit = "attacks" if span == "rounds" and not has_guns(self.provenance) else span
            subject = f"a typical fight to {deed} the target"
            yield stating(words, rows, quantity, subject, "takes", unit)
            if span != "seconds" and not words.varied:
                seconds = words.quantity("seconds")
                yield stating(words, rows, seconds, "that", unit="seconds", again=True)
        if len(endless):
            where = words.games([*endless["system"].unique()])
            if len(endless) < rows["system"].isin(endless["system"]).sum():
                cases = [words.label(row) for row in endless[words.varied].to_dict("records")]
                where += f" ({listed(cases, 2, '; ')})"
            yield f"most fights fail to {deed} the target at all in {where}"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        """It covers the seconds that `found` adds, but no chance that never came up."""
        first, *others = quantities
        if first.column.removeprefix("median_") in SPANS and not words.varied:
            others.append(words.quantity("seconds"))
        return super().margin(words, first, *(q for q in others if self.frame[q.column].any()))

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        measures = zip(SPANS, ("attacks", "rounds", BEATS), strict=True)
        return by_name(
            *(Metric(*each, better=-1, endless=True, caution=CAPPED) for each in measures),
            Metric("never", "attacks", "=", 0, better=-1),
            Metric("attacker_falls", "attacks", "<", 0, better=-1),
        )

    def columns(self) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        for span in SPANS:
            ended = self._ended(span)
            columns |= self.percentile(f"median_{span}", ended, 0.5)
            columns |= self.percentile(f"p90_{span}", ended, 0.9)
            columns |= self.mean(f"mean_{span}_when_ended", ended)
        ended, caps = self._ended("attacks"), self._caps()
        attacks = np.zeros((len(caps), caps.max() + 1))
        attacks[ended["cell"], ended["value"]] = ended["count"]
        down_by = np.cumsum(attacks[:, 1:], axis=1) / np.maximum(self.whole, 1)[:, None]
        lists = [
            np.minimum(row[:cap], 1).tolist() if whole else None
            for row, cap, whole in zip(down_by, caps, self.whole, strict=True)
        ]
        return {**columns, **self.figures("never", "attacker_falls"), "p_down_by": lists}

    def survival(self, by: str = "attacks") -> pd.DataFrame:
        """The chance `p` that the fight is still on after so many attacks, rounds or seconds.

        There is a row for 0 and for each value at which some fight ended. Bands are pointwise.
        """
        if by not in SPANS:
            raise unknown("span", by, SPANS)
        starts = pd.DataFrame({"cell": np.flatnonzero(self.whole), "value": 0, "count": 0})
        rows = pd.concat([starts, self._ended(by)[[*starts]]]).sort_values(["cell", "value"])
        frame = self.cells.loc[rows["cell"], [*self.keys, "trials"]].reset_index(drop=True)
        going = self.whole[rows["cell"]] - rows.groupby("cell")["count"].cumsum().to_numpy()
        chances = share("p", going, frame["trials"].to_numpy(), self.worth[rows["cell"]])
        return frame.assign(**{by: rows["value"].to_numpy()}, **chances)

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame = self.frame
        falls = {"attacker falls, %": percents(frame, "p_attacker_falls")} if self._falls() else {}
        return "How long it takes", {
            "attacks: median": summaries.percentiles(frame, "median_attacks"),
            "attacks: 90%": summaries.percentiles(frame, "p90_attacks"),
            "attacks: mean": summaries.means(frame, "mean_attacks_when_ended"),
            "rounds: median": summaries.percentiles(frame, "median_rounds"),
            "seconds: median": summaries.percentiles(frame, "median_seconds"),
            "seconds: 90%": summaries.percentiles(frame, "p90_seconds"),
            "never, %": percents(frame, "p_never"),
            **falls,
        }

    def chief(self) -> list[str]:
        spans = (span for span in SPANS if span != "rounds" or has_guns(self.provenance))
        return [*spans, "never", *self._falls()]

    def notes(self) -> list[str]:
        falls = [ATTACKER_FALLS()] if self._falls() else []
        return [*falls, NEVER(attacks=self._caps().max()), *super().notes()]

    def averaged(self, measure: str) -> tuple[str, pd.DataFrame]:
        return "mean when ended", self._ended(measure)

    def label(self, system: str, value: float, measure: str) -> str:
        return "attacker falls" if value < 0 else "never" if value == 0 else f"{value:g}"

    def _falls(self) -> list[str]:
        """That measure, if it ever happened."""
        return ["attacker_falls"] * bool(self.frame["p_attacker_falls"].any())

    def _ended(self, span: str) -> pd.DataFrame:
        rows = self.rows(span)
        return rows[rows["value"] > 0]

    def _caps(self) -> Any:
        return self.cells["max_attacks"].to_numpy(int)


def plan(
    translator: Translator, scenario: Scenario, until: str, max_attacks: int, **own: Any
) -> PlannedCase:
    translator = translator.suited_to(scenario)
    play = Play.of(own, translator.system, "good" if scenario.scene.rolls_to_hit else "plain")
    goal = GOALS.index(until)
    made = translated(translator, scenario, play.freedom(0, scenario.stated), goal)
    course = {"until": goal, "rolls_stats": own["rolled"], **play.alone(made)}
    job = passive_job(translator, FIGHT, scenario, made, max_attacks, **course)
    columns = timed_columns(translator, job, translator.caveats(scenario, made.attack))
    reloads = ("reload time",) if made.capacity and made.pace.reload else ()
    return PlannedCase(job, made.house_rules + reloads, columns)


def ending(trial: Ending) -> str:
    attacks, (shooter, target) = trial.measures["attacks"], trial.names
    if attacks == FELL:
        return f"{shooter} falls first"
    if not attacks:
        return f"the fight did not end in {counted(f'{trial.job.plan.max_attacks:,}', 'attacks')}"
    return f"{shooter} finishes {target} in {counted(str(attacks), 'attacks')} and {trial.seconds}"


STUDY = StudySpec(
    Fights,
    plan,
    "attacks",
    COLUMNS,
    {"trials": 100_000},
    takes=(*ONE_SIDED_PLAY, "until", "max_attacks", "rolled"),
    headline=("attacks",),
    ending=ending,
)


@command(Fights, shared=STUDY.offered, explorer="Attacks until the target drops")
def fight(**options: Any) -> Fights:
    """Attack a target until it is down, disabled or dead.

    It gives the attacks, rounds of ammunition and seconds that this takes. The target never hits
    back. A fight that is still going after `max_attacks` counts toward `p_never`.

    Example:
        >>> fight(weapon="9mm", armour=["none", "kevlar vest"], until="dead").frame
    """
    return cast(Fights, run_study("fight", options))
