"""Places monsters among those that a column rates."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.analysis import NOT_COVERED, Analysis, loaded
from shootout.balance.fighters import usual_weapon
from shootout.balance.figures import SCORE, columns
from shootout.balance.rating import finding
from shootout.balance.rating.curve import Curve
from shootout.balance.rating.finding import Ratings
from shootout.balance.rating.ladder import SCOUTING, Ladder, Strength
from shootout.balance.stopping import STEPS, stoppable, take_steps
from shootout.catalogue import Catalogue, Fighter, Spec, checked
from shootout.catalogue.names import as_key
from shootout.catalogue.several import NOTHING, listed_weapons
from shootout.errors import InputError, unknown
from shootout.options import ONE, option
from shootout.spelling import option_text
from shootout.studies.case import has_population
from shootout.studies.coaching import MAX_DRAWS, Coach
from shootout.studies.duel import STUDY
from shootout.studies.question import Question, ask
from shootout.studies.selection import chosen
from shootout.studies.sides import Combatant, Side, read_side
from shootout.studies.signatures import command

MIN_RATED, MIN_LEVELS, MAX_MONSTERS = 4, 3, 2000
MIN_CORRELATION = 0.3  # of ranks, for a column to rise with strength
USUAL_PARTY, MAX_USUAL_PARTY = 4, 8
MIN_TRIALS, MAX_TRIALS, TRIALS_IN_ALL = 100, 1000, 30_000  # unless they are stated
NAMED_TIMES = 4  # the trials of the others, whose luck evens out in the curve
AT_ONCE = 12  # monsters in a step
RATING = Spec("A rating", float, -1e9, 1e9)
SET_HERE = "sides", "foe", "shooter", "target", "target_weapon", "shooter_armour", "exact"

NAME = option("name", None, "The monster to rate. Default: each rated one, left out of its own "
              "fit.", form="fighter")  # fmt: skip
BY = option("by", None, "The column of your sheet that holds the ratings.", form="text",
            metavar="COLUMN", **ONE)  # fmt: skip
OFFERED = [each for each in STUDY.offered if each.name not in SET_HERE]


@command(Ratings, own=(NAME, BY, STEPS), shared=OFFERED, arguments=("name",))
@stoppable()
def rate(name: Any = None, *, by: str, steps: int | None = None, **options: Any) -> Ratings:
    """The rating that a monster plays at, among those that your sheet rates.

    Each monster fights a party, in the numbers that make an even fight. That gives its strength,
    and a rising curve through the rated monsters turns a strength into a `rating`. With no `name`,
    each rated monster is rated by the others, and those furthest from their rating come first.

    `ally` is the party, or its one kind of member. By default it is the sheet's unrated fighters.
    `weapon` and `armour` are for those whose rows list none.

    Example:
        >>> rate("Ogre", by="challenge", system="fantasy.py", catalogue=sheets)  # doctest: +SKIP
    """
    question = _ask(options)
    catalogue = question.catalogue
    column, listed = _listed(catalogue, by)
    named = [] if name is None else chosen(catalogue, "fighter", name)
    _check_enough([each for who, each in listed.items() if who not in named], column)
    party = _party(catalogue, options.get("ally"), listed, named)
    fighters = [*dict.fromkeys([*named, *_spread(listed)])]
    if len(fighters) > MAX_MONSTERS:
        raise InputError(f"There are {len(fighters):,} monsters. The limit is {MAX_MONSTERS:,}.")
    monsters = [read_side([each], "foe", catalogue, ())[0] for each in fighters]
    if has_population({"ally": party, "foe": monsters}):
        raise InputError("A population has no one strength to rate by. Name fighters.")

    how = question.run
    if "trials" not in options:
        how = how._replace(trials=min(max(TRIALS_IN_ALL // len(monsters), MIN_TRIALS), MAX_TRIALS))
    question = replace(question, axes={**question.axes, "ally": [party]}, run=how)
    recorded = replace(question, axes={**question.axes, "monsters": monsters})
    analysis, coach = Analysis("rate", question, SCORE, recorded), Coach(how)
    ladders = [Ladder(how, case, party) for case in analysis.cases]
    for ladder in ladders:
        _train(ladder, coach, how.training, _sample(monsters, len(named), catalogue))

    firsts, done = range(0, len(monsters), AT_ONCE), list[list[list[Strength]]]()

    def some_at_a_time() -> Iterator[None]:
        for first in firsts:
            places = range(len(monsters))[first:][:AT_ONCE]
            trials = [how.trials * (NAMED_TIMES if place < len(named) else 1) for place in places]
            done.append([each.strengths(monsters[first:][:AT_ONCE], trials) for each in ladders])
            yield

    needed = ceil((len(named) + MIN_RATED) / AT_ONCE)
    taken = take_steps({some_at_a_time(): len(firsts)}, steps, how.progress, needed)
    played = fighters[: AT_ONCE * len(done)]
    notes = [finding.STOPPED(played=len(played), of=len(fighters))] * (played != fighters)
    parts = []
    for place, ladder in enumerate(ladders):
        strengths = [each for step in done for each in step[place]]
        analysis.rest_on([e for each in strengths for e in each.evaluations if e.counts])
        rows = _measured(ladder, played, strengths, listed)
        game = analysis.game(ladder.case.system)
        whys = (each.evaluations[0].plan.not_covered for each in strengths)
        if causes := [f"{who.name} ({why})" for who, why in zip(played, whys, strict=True) if why]:
            notes.append(NOT_COVERED(game=game, causes=causes))
        if why := _no_scale(rows, len(named), column):
            notes.append(finding.NO_SCALE(game=game, why=why))
        else:
            parts.append(_rated(rows, len(named)))
    if not parts:
        raise InputError(" ".join(notes))

    rows = pd.concat(parts, ignore_index=True)
    is_named = rows["fighter"].isin([each.name for each in named])
    frame, others = (rows[each].reset_index(drop=True) for each in (is_named, ~is_named))
    if named and frame.empty:
        raise InputError(" ".join(notes))
    if len(beyond := rows.loc[rows["rating"].isna(), "fighter"]):
        notes.append(finding.OFF_THE_LADDER(names=[*beyond.unique()], how=option_text("ally")))
    notes += [finding.TERMS(column=column), finding.LADDER(times=NAMED_TIMES)]
    notes += [finding.ONE_POLICY(most=MAX_DRAWS)] * any(each.policy for each in ladders)
    arguments = {"name": [each.name for each in named] or None, "by": column}
    found = analysis.finding(
        Ratings,
        frame if named else others,
        notes,
        arguments | {"steps": taken},
        {"rated": others} if named else {},
        interval="95%, allowing for the scatter of the rated monsters about their curve",
        each="duels for each match-up",
        unsaid=(*SET_HERE, "study", "monsters"),
    )
    coach.record(found.provenance)
    return found


def _ask(options: dict[str, Any]) -> Question:
    for name in (name for name in SET_HERE if name in options):
        raise InputError(f"rate sets up its own duels, so {option_text(name)} has no place in it.")
    weapon = options.get("weapon", usual_weapon(options))
    given = loaded(options) | {"ally": None, "weapon": weapon, "target_weapon": weapon}
    question = ask(given, "duel", False)
    for name in (name for name, values in question.axes.items() if values[1:]):
        raise InputError(f"A rating holds for one {name}, so give {option_text(name)} one value.")
    return question


def _listed(catalogue: Catalogue, by: str) -> tuple[str, dict[Fighter, float]]:
    """The column's own name, and the rating of each fighter that has one. A game's stat will do."""
    fighters = sorted(chosen(catalogue, "fighter", ["all", "kind:vehicle"]), key=lambda e: e.name)
    cells = [
        {name: stat.value for own in each.stats.values() for name, stat in own.items()} | each.extra
        for each in fighters
    ]
    held = {name: name for own in cells for name in own}
    specs = (each for game in catalogue.specs.values() for each in game.get("fighter", {}).items())
    headers = {header: name for name, spec in specs if name in held for header in spec.headers}
    known = {as_key(header): name for header, name in (headers | held).items()}
    if (column := known.get(as_key(str(by)))) is None:
        rows = zip(fighters, cells, strict=True)
        if not (names := [name for each, own in rows if catalogue.is_mine(each) for name in own]):
            raise InputError(
                f"No fighter has a {by}. Give your sheet as {option_text('catalogue')}."
            )
        raise unknown("fighter column", by, names)
    return column, {
        each: float(checked(RATING, own[column], f"{each.name}'s {column}"))
        for each, own in zip(fighters, cells, strict=True)
        if str(own.get(column, "")).strip().lower() not in NOTHING
    }


def _check_enough(ratings: Sequence[float], column: str) -> None:
    if len(ratings) < MIN_RATED or len({*ratings}) < MIN_LEVELS:
        raise InputError(
            f"Too few monsters are rated: {len(ratings)} with a {column}, of {len({*ratings})} "
            f"different values. A scale needs {MIN_RATED} or more, of {MIN_LEVELS} values or more."
        )


def _party(
    catalogue: Catalogue, given: Any, listed: dict[Fighter, float], named: Sequence[Fighter]
) -> Side:
    """Unless it is given: the sheet's few unrated fighters, or else its middle monster."""
    if given is None:
        own = filter(catalogue.is_mine, catalogue.select("fighter", ["all"]))
        given = [each for each in own if each not in listed and each not in named]
        if not 1 <= len(given) <= MAX_USUAL_PARTY:
            others = sorted((each for each in listed if each not in named), key=listed.__getitem__)
            given = [others[len(others) // 2]]
    party = sorted(read_side(given, "ally", catalogue, ()), key=str)
    return Side(party if party[1:] else party * USUAL_PARTY)


def _spread(listed: dict[Fighter, float]) -> list[Fighter]:
    """In such an order that the first few, however many, lie all along the scale."""
    ranked = sorted(listed, key=listed.__getitem__)
    return [ranked[n] for n in sorted(range(len(ranked)), key=lambda n: f"{n:016b}"[::-1])]


def _sample(monsters: list[Combatant], named: int, catalogue: Catalogue) -> list[Combatant]:
    """To train on. A choice of weapons that none of them has would be made at random."""
    lists = {listed_weapons(each.fighter, catalogue.weapon): each for each in reversed(monsters)}
    choosing = (each for weapons, each in reversed(lists.items()) if weapons[1:])
    return [*dict.fromkeys([*monsters[:named], *choosing, *monsters])][:MAX_DRAWS]


def _train(ladder: Ladder, coach: Coach, training: int | None, sample: Sequence[Combatant]) -> None:
    """On even fights, as untrained players find them. The three games' estimates need none."""
    from shootout.runtime.policy import UNTRAINED

    jobs = (ladder.plan(ladder.duel(each, 0)).job for each in sample)
    is_estimated = ladder.case.translator.system.tactics if training is None else not training
    if is_estimated or not any(job and job.wants_policy for job in jobs):
        return
    ladder.policy = UNTRAINED
    found = zip(sample, ladder.strengths(sample, [SCOUTING] * len(sample)), strict=True)
    even = [ladder.plan(ladder.duel(each, strength.rung)).job for each, strength in found]
    (ladder.policy,) = coach.find([[job._replace(policy=None) for job in even if job]])


def _measured(
    ladder: Ladder,
    fighters: Sequence[Fighter],
    strengths: Sequence[Strength],
    listed: dict[Fighter, float],
) -> pd.DataFrame:
    """A row for each that is covered, labelled by its place among them all."""
    own = {"fighter": [each.name for each in fighters], "listed": [*map(listed.get, fighters)]}
    own |= {"log": [each.value for each in strengths], "luck": [each.luck for each in strengths]}
    rows: pd.DataFrame = pd.DataFrame({"system": ladder.case.system, **own})
    return rows.astype({"listed": float}).dropna(subset="log")


def _scale(rows: pd.DataFrame, named: int) -> pd.DataFrame:
    """The rows that the curve goes through."""
    return rows[(rows.index >= named) & rows["log"].abs().lt(np.inf)]


def _no_scale(rows: pd.DataFrame, named: int, column: str) -> str:
    scale = _scale(rows, named)
    if len(scale) < MIN_RATED or scale["listed"].nunique() < MIN_LEVELS:
        return (
            f"too few rated monsters can fight this party evenly. Try another {option_text('ally')}"
        )
    ranks = scale[["listed", "log"]].rank().to_numpy().T
    if not np.ptp(ranks[1]) or np.corrcoef(ranks)[0, 1] < MIN_CORRELATION:
        return f"monsters with a higher {column} are no stronger there"
    return ""


def _rated(rows: pd.DataFrame, named: int) -> pd.DataFrame:
    """Each by a curve that it has no part in. Those surely off come first, the furthest first."""
    scale = _scale(rows, named)
    ratings, logs = scale["listed"].to_numpy(), scale["log"].to_numpy()

    def each_rating() -> Iterator[Any]:
        for place, log, luck in rows[["log", "luck"]].itertuples():
            kept = scale.index != place
            is_found = np.isfinite(log)
            yield Curve(ratings[kept], logs[kept]).rating(log, luck) if is_found else [np.nan] * 3

    rating, low, high = np.array([*each_rating()]).T.round(6)
    log, luck, listed = rows[["log", "luck", "listed"]].to_numpy().T
    levels = np.unique(ratings)
    verdicts = {
        finding.TOO_STRONG: log == np.inf,
        finding.TOO_WEAK: log == -np.inf,
        finding.ABOVE: listed < low,
        finding.BELOW: listed > high,
    }
    found = rows[["system", "fighter"]].assign(
        **columns("rating", (rating, low, high)),
        listed=listed,
        steps_off=(_steps(rating, levels) - _steps(listed, levels)).round(3),
        **columns("strength", np.exp(log + np.outer([0, -1, 1], luck)).round(6)),
        verdict=np.select([*verdicts.values()], [*verdicts], ""),
    )
    return found.iloc[np.lexsort((-found["steps_off"].abs(), found["verdict"] == ""))]


def _steps(ratings: Any, levels: Any) -> Any:
    """A step is from one listed rating to the next. Past an end, the last step is repeated."""
    below = (np.searchsorted(levels, ratings) - 1).clip(0, len(levels) - 2)
    return below + (ratings - levels[below]) / np.diff(levels)[below]
