"""Replays one trial as a roll-by-roll log."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from textwrap import fill
from typing import Any

import numpy as np

from shootout.catalogue import Fighter, Spec, checked
from shootout.combat.narrating import Narrator
from shootout.combat.translating import Translator
from shootout.dice.loose import Typed
from shootout.dice.rolls import MAX_TOTAL
from shootout.errors import InputError
from shootout.results.tables import printable
from shootout.runtime.playing import simulator_for
from shootout.spelling import option_text
from shootout.studies.coaching import Coach
from shootout.studies.populations import MAX_DRAWS, STRIDE, Draw, Population, drawing
from shootout.studies.question import ask
from shootout.studies.registry import study_named
from shootout.studies.signatures import takes_options
from shootout.studies.stats import by_source
from shootout.studies.telling import Ending, Rosters

MAX_TOLD = 6  # entries, whose stats open the log


@dataclass(frozen=True)
class Replay:
    lines: list[str]
    results: dict[str, dict[str, int | str]]  # by system, then measure; as the kernels count them

    def __repr__(self) -> str:
        return "\n".join(map(printable, self.lines))


@takes_options
def explain(
    study: str = "compare",
    *,
    trial: int = 0,
    dice: str | Sequence[int] | None = None,
    **options: Any,
) -> Replay:
    """Replay one trial of the run with this `seed`, roll by roll, or play `dice` that you rolled.

    Example:
        >>> explain("duel", weapon="9mm", system="dkon", trial=3)
    """
    spec = study_named("compare" if study == "attack" else study)
    question = ask(
        options, spec.name, **{"weapon": ".44 Magnum", "armour": "none", **spec.defaults}
    )
    if any(len(axis) > 1 for axis in question.axes.values()):
        raise InputError("explain replays one cell. Give one value for each option.")
    if dice is not None and len(question.systems) > 1:
        raise InputError(
            "Each system rolls different dice. With your own, name one with "
            f"{option_text('system')}."
        )
    seed = question.run.seed
    source = f"trial {trial} of seed {seed}" if dice is None else "your dice"

    lines, results = [], {}
    for case in question.cases():
        translator, system = case.translator, case.translator.system
        lines.append(f"== {system.title}: {source}")
        drawn: list[Fighter] = []
        job, house_rules, _, not_covered, _ = case.plan(_noting(translator, seed, trial, drawn))
        if job is None:
            lines += [f"Not covered: {not_covered}.", ""]
            continue
        if drawn and trial >= MAX_DRAWS:
            raise InputError(f"With a population, trial names a draw. Give under {MAX_DRAWS:,}.")
        first = trial * STRIDE if drawn else trial
        typed = None if dice is None else Typed(_faces(dice))
        if not typed:
            (job,) = Coach(question.run)([job])
        simulator: Any = simulator_for(job, seed)
        if system.origin and not typed:  # so that any mistake is told with its line
            simulator.rows(np.array([first]))
        picks = simulator.picks(first) if job.policy else ()
        rosters = spec.rosters(case.scenario, case.values)
        narrator = Narrator(job, rosters, typed, picks)
        row, log = narrator.tell(seed, first)
        result = results[system.name] = {
            measure.name: measure.labels[value] if measure.labels else value
            for measure, value in zip(job.measures, row, strict=False)
        }
        for fighter in drawn:
            stats = (
                f"{name} {stat.value}" for name, stat in translator.sheet(fighter).stats.items()
            )
            lines += _wrapped(f"Drawn from {fighter.name}: {', '.join(stats)}")
        lines += [*_setting(translator, rosters), "", *log, ""]
        fight = narrator.trial.fights + 1
        ending = spec.ending(Ending(job, result, narrator.names, fight, narrator.is_on_points))
        lines += _wrapped(f"Result: {ending}.")
        if house_rules:
            lines.append(f"Leans on house rules: {', '.join(house_rules)}")
        if typed and typed.left:
            lines.append(f"Dice not used: {' '.join(map(str, typed.left))}")
        lines.append("")
    return Replay(lines[:-1], results)


def _noting(translator: Translator, seed: int, draw: int, drawn: list[Fighter]) -> Draw:
    def noted(fighter: Fighter, position: int) -> Fighter:
        if (member := drawing(translator, seed, draw)(fighter, position)) is not fighter:
            drawn.append(member)
        return member

    return noted


def _faces(dice: str | Sequence[int]) -> list[int]:
    words = re.findall(r"[^\s,;+]+", dice) if isinstance(dice, str) else dice
    face = Spec("A die's face", int, -MAX_TOTAL, MAX_TOTAL)
    return [int(checked(face, 100 if word == "00" else word, "dice")) for word in words]


def _setting(translator: Translator, rosters: Rosters) -> Iterator[str]:
    """The stats that the rules start from, if they are few. Drawn characters have been told."""
    everyone = [*chain(*rosters)]
    gear = (entry for each in everyone for entry in (*each.weapons, *each.armour) if entry)
    every: Any = dict.fromkeys((*gear, *(each.fighter for each in everyone)))
    entries = [e for e in every if not isinstance(e, Population) and getattr(e, "covers", True)]
    for entry in entries if len(entries) <= MAX_TOLD else ():
        if translator.system.specs[entry.entry_type]:
            sources = by_source(translator.sheet(entry).stats)
            told = (f"[{source}] {stats}" for source, stats in sources)
            yield from _wrapped(f"{entry.name}: {' '.join(told)}")


def _wrapped(text: str) -> list[str]:
    return fill(text, 100, subsequent_indent="  ").splitlines()
