"""Lists of fighters, each of whom has the gear that their row gives."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from shootout.balance.analysis import Analysis
from shootout.balance.figures import Positions
from shootout.catalogue import Catalogue
from shootout.catalogue.names import as_key
from shootout.catalogue.several import CARRIED
from shootout.game.stated import DEFAULT_WEAPON
from shootout.results.words.terms import series
from shootout.studies.arguments import stated
from shootout.studies.evaluate import Evaluation
from shootout.studies.frames import plain_key
from shootout.studies.games import all_games
from shootout.studies.question import Question
from shootout.studies.registry import Values, study_named
from shootout.studies.rulesets import systems_for
from shootout.studies.selection import entries_in
from shootout.studies.sides import equipped


def usual_list(options: Values) -> str:
    """What the user's files hold. Weapons that come with fighters who list them are their gear."""
    catalogue: Catalogue = options["catalogue"]
    brought = {entry_type for entry_type, _ in catalogue.mine}
    fighters = [each for each in catalogue.fighters if catalogue.is_mine(each)]
    if brought != {"fighter"}:
        fighters = [each for each in fighters if {*map(as_key, each.extra)} & {*CARRIED}]
    if fighters[1:] and not stated(options).keys() & {"weapon", "shooter"}:
        return "fighter"
    return "armour" if brought & {"weapon", "armour"} == {"armour"} else "weapon"


def of_fighters(options: Values) -> Values:
    """Options that have a catalogue, with a list, and with gear for those who have none."""
    has_own = any(entry_type == "fighter" for entry_type, _ in options["catalogue"].mine)
    usual = {"shooter": "mine" if has_own else "all", "weapon": usual_weapon(options)}
    return usual | {"armour": "none"} | stated(options)


def usual_weapon(options: Values) -> Any:
    """For a fighter who lists none."""
    is_game = all_games(systems_for(options.get("system"), None))
    return DEFAULT_WEAPON if is_game else study_named("duel").defaults["weapon"]


def with_gear(question: Question) -> Question:
    """So that its record has all that its fighters bring."""
    fighters = *question.axes["shooter"], *question.axes["target"]
    gear = entries_in(equipped(each, question.catalogue)[1:] for each in fighters)
    return replace(question, gear=tuple(dict.fromkeys(gear)))


def alike_but_for_names(evaluations: Sequence[Evaluation]) -> Positions:
    """Their jobs' numbers, with one for all that differ only in what their fighters are called."""
    numbers: dict[Hashable, int] = {}

    def number(each: Evaluation) -> int:
        # A ban may name its target, and a population's job is only that of one draw.
        if not (job := each.plan.job) or job.plan.bans or "characters" in each.plan.columns:
            return each.job
        fights = tuple(
            fight._replace(roles=tuple(role._replace(name="", kind=0) for role in fight.roles))
            for fight in job.plan.fights
        )
        nameless = job._replace(plan=job.plan._replace(fights=fights), policy=None)
        return numbers.setdefault((each.plan.system, nameless.likeness), each.job)

    return np.array([*map(number, evaluations)])


def gear_in_words(analysis: Analysis) -> str:
    """In words, what the fighters have."""
    question, said = analysis.question, []
    outfits = [equipped(each, question.catalogue)._asdict() for each in question.axes["shooter"]]
    for key in ("weapon", "armour"):
        names = [plain_key(each) for each in question.axes[key]]
        if names not in (["none"], [DEFAULT_WEAPON]) and not all(each[key] for each in outfits):
            said.append(series((analysis.naming.phrase(key, each) for each in names), "or"))
    return "with their own gear" + f", or else {' and '.join(said)}" * bool(said)
