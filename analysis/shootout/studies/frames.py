"""Cases and their evaluations, as the tables that a result holds."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from shootout.game.preparing import Measure
from shootout.options import ROLES, SCENE
from shootout.runtime.counting import Counts
from shootout.studies.case import Case
from shootout.studies.evaluate import Evaluation
from shootout.studies.night import Night
from shootout.studies.play import may_choose, played
from shootout.studies.question import Question
from shootout.studies.registry import Values
from shootout.studies.selection import named
from shootout.studies.sides import Side


def plain_key(value: object) -> object:
    """As a cell's column holds it."""
    if isinstance(value, Night):
        return value.title
    return str(value) if isinstance(value, Side) else named(value)


def keys_frame(question: Question, cases: Sequence[Case]) -> pd.DataFrame:
    """The columns that say which cell a case is. Unstated options and lists of times do not."""
    options = question.options
    telling = (
        name
        for name, values in question.axes.items()
        if not options[name].is_one_list
        and values != [options[name].default if name in SCENE else None]
    )
    keys: dict[str, list[object]] = {"system": [case.system for case in cases]}
    for name in dict.fromkeys([*ROLES, *question.study.scene_keys, *telling]):
        values = [case.values.get(name, options[name].default) for case in cases]
        if name == "stance" and name not in question.axes:
            values = ["chosen" if may_choose(case) else options[name].default for case in cases]
        texts = {key: plain_key(value) for key, value in {id(v): v for v in values}.items()}
        keys[name] = [texts[id(value)] for value in values]
    return pd.DataFrame(keys)


def cells_frame(
    keys: pd.DataFrame, evaluations: Sequence[Evaluation], cases: Sequence[Case] = ()
) -> pd.DataFrame:
    """With `cases`, it has the user's own columns of their entries too."""
    plans, trials = [each.plan for each in evaluations], [each.trials for each in evaluations]
    columns = pd.DataFrame([plan.columns for plan in plans], index=keys.index)
    if "effective_trials" in columns:
        alone = columns["characters"].isna() & (np.array(trials) > 0)
        columns.loc[alone, "characters"] = 0
        columns.loc[alone, "effective_trials"] = np.array(trials)[alone]
    if any(plan.job and any(plan.job.plan.players) for plan in plans):
        columns = columns.assign(**play_columns(evaluations)).astype({"rival_gain": float})
    extras = [_extras(case.values) for case in cases]
    words = {
        "house_rules": ["; ".join(plan.house_rules) if plan.job else None for plan in plans],
        "not_covered": [plan.not_covered for plan in plans],
    }
    own = [pd.DataFrame(extras)] if any(extras) else []
    parts = keys.assign(trials=trials), columns, *own, pd.DataFrame(words, dtype="string")
    return pd.concat(parts, axis=1)


def play_columns(evaluations: Sequence[Evaluation]) -> dict[str, list[Any]]:
    jobs = [(each.plan.job, not each.trials) for each in evaluations]
    return {
        "played": [played(job, is_exact) if job else None for job, is_exact in jobs],
        "rival_gain": [job.policy.rival_gain if job and job.policy else None for job, _ in jobs],
    }


def _extras(values: Values) -> dict[str, object]:
    """Under names that cannot clash with ours."""
    owners = {"weapon": values["weapon"], "armour": values["armour"][0], "target": values["target"]}
    return {f"{role}.{k}": v for role, entry in owners.items() for k, v in entry.extra.items()}


def counts_frame(evaluations: Sequence[Evaluation]) -> pd.DataFrame:
    """Each cell's bins as rows."""
    distinct = {id(each.counts): (each.plan.job, each.counts) for each in evaluations}
    counted = {key: (job, bins) for key, (job, bins) in distinct.items() if job and bins}
    places = {key: place for place, key in enumerate(counted)}
    which = np.array([places.get(id(each.counts), -1) for each in evaluations], np.int64)
    counts = [bins for _, bins in counted.values()]

    # Jobs with the same measures share a key from bins to measures and values.
    keys: dict[tuple[Measure, ...], int] = {}
    key_of = [keys.setdefault(job.measures, len(keys)) for job, _ in counted.values()]
    every = [measure for measures in keys for measure in measures]
    key_starts = np.cumsum([0, *map(len, keys)])
    codes, names = pd.factorize(np.array([measure.name for measure in every], object))

    none = Counts(np.zeros(0, np.intp), np.zeros(0, np.int64))
    lengths = np.array([len(each.bins) for each in (none, *counts)])
    whole = Counts(*(np.concatenate(parts) for parts in zip(none, *counts, strict=True)))
    measure = whole.columns + np.repeat(key_starts[[0, *key_of]], lengths)

    firsts, taken = (np.cumsum(lengths) - lengths)[which + 1], lengths[which + 1]
    rows = np.repeat(firsts - (np.cumsum(taken) - taken), taken) + np.arange(taken.sum())
    return pd.DataFrame(
        {
            "cell": np.repeat(np.arange(len(which), dtype=np.int32), taken),
            "measure": pd.Categorical.from_codes(codes[measure][rows], pd.Index(list(names))),
            "value": whole.values[rows],
            "count": whole.counts[rows],
        }
    )
