"""The inverse question: which values of a number meet a goal? Curves step and turn, so the whole
span is scanned, and nothing is assumed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.figures import Figures, columns
from shootout.balance.findings import OF_THE_SCENE, Analysis, ask_about, per_hit_default
from shootout.balance.goal import Goal, split_goal, stretches
from shootout.catalogue import checked
from shootout.errors import InputError
from shootout.game.system import System
from shootout.results.finding import Finding
from shootout.results.tables import key_text
from shootout.spelling import option_text
from shootout.studies.arguments import settings, several
from shootout.studies.case import Case
from shootout.studies.parameter import Parameter
from shootout.studies.registry import Values, study_named
from shootout.studies.rulesets import systems_for
from shootout.studies.signatures import takes_options
from shootout.systems import registry

MOST_CURVES = 1000
MOST_WHOLE, POINTS = 201, 61  # in the first scan, of whole numbers and of others
USUAL_TOP = 40
USUAL_SPANS = {
    "gang": (1, 20),
    "range_m": (1, 1000),
    "target_load_kg": (0, 100),
    "delay_s": (1, 3600),
}
NUMBERS = (
    "least",
    "most",
    "figure_at_least",
    "figure_at_most",
    "aim",
    "nearest",
    "figure_at_nearest",
)
BLANK = dict.fromkeys(["verdict", *NUMBERS, "not_covered"])


@takes_options
def solve(
    vary: str,
    goal: str,
    *,
    between: Sequence[float] | None = None,
    within: float = 0.01,
    study: str = "compare",
    **options: Any,
) -> Finding:
    """Every stretch of values that meets the goal.

    `details["scan"]` has the figure at each value that was tried.

    Example:
        >>> solve("armour.leadchrome.av", "down<0.1", weapon=".44 Magnum").frame
        >>> solve("sides.targets", "win>0.5", study="duel", shooter="elite", between=(1, 4)).frame
    """
    spec, asked = study_named(study), systems_for(options.get("system"), None)
    parameter = Parameter.parse(vary, spec.name, asked, "number to vary")
    if parameter.spec.type not in (int, float) or parameter.name == "times_s":
        raise InputError(
            f"{parameter.name} is not a number to vary. Give two of its values to diff."
        )
    if parameter.name in (*options, *settings(options.get("rule"), "rule", "SYSTEM.SWITCH")):
        raise InputError(
            f"{parameter.name} is both given and varied. "
            f"Give its limits with {option_text('between')}."
        )
    parameter.refuse_listed(options)
    measure, _, aim = split_goal(goal)
    rival = next((name for name in registry.specs(*asked) if name == aim.lower()), None)
    systems = _systems(parameter, rival, options)
    defaults: dict[str, Any] = {"trials": spec.analysis_trials}
    if len(systems) > 1:
        named = OF_THE_SCENE & {*options, parameter.name}
        defaults |= per_hit_default(spec, measure, named)
    if parameter.option == "armour":
        defaults["armour"] = "kevlar vest"  # "none" covers nothing, whatever its stats
    if parameter.is_ballistic:
        defaults["stats"] = "formula"  # a published stat would ignore the change
    question, metric = ask_about(spec, measure, {**options, "system": systems}, **defaults)
    target = Goal.read(goal, metric, within, registry.specs(*asked))

    analysis = Analysis("solve", question, metric)
    if len(analysis.cases) > MOST_CURVES:
        raise InputError(
            f"{len(analysis.cases):,} match-ups is past solve's limit of {MOST_CURVES:,}. "
            "Ask for fewer."
        )
    low, high = _span(parameter, analysis.cases, between)
    points = _scan(analysis, parameter, target, low, high)
    arguments = {"vary": parameter.name, "goal": goal, "between": [low, high], "within": within}
    return _finding(analysis, parameter, target, points, arguments)


def _systems(parameter: Parameter, rival: str | None, options: Values) -> list[System]:
    """Those in which the number is varied, and the one that is to be matched."""
    own = parameter.system
    systems = {system.name: system for system in systems_for(options.get("system", own), None)}
    if own and own not in systems:
        raise InputError(
            f"{parameter.name} belongs to {own}. Add it with {option_text('system', own)}, "
            f"or write {' or '.join(systems)} in its place."
        )
    if rival and rival not in systems:
        systems[rival] = registry.find(rival)
    if rival and (rival == own or len(systems) == 1):
        raise InputError(f"{rival} always matches itself. Aim at another system or a number.")
    return list(systems.values())


def _span(parameter: Parameter, cases: Sequence[Case], between: object) -> tuple[float, float]:
    if between is not None:
        ends = [float(checked(parameter.spec, e, "between")) for e in several(between, "between")]
        if len(ends) != 2 or ends[0] >= ends[1]:
            raise InputError(f"between is {between!r}. Give two numbers, the lesser first.")
        return ends[0], ends[1]
    now = [value for value in map(parameter.value, cases) if isinstance(value, int | float)]
    is_fact = parameter.of_entry and not parameter.system
    if parameter.is_ballistic and not now:
        raise InputError(f"No weapon here has a {parameter.key}. Name one with ballistics.")
    if is_fact and not min(now, default=0):
        raise InputError(
            f"{parameter.name} has no value to scan around. Give {option_text('between')}."
        )
    if is_fact or (not parameter.option and parameter.spec.type is float and min(now) > 0):
        low, high = min(now) / 4, max(now) * 4
    else:
        usual = -USUAL_TOP, max(USUAL_TOP, 2 * max(now, default=0))
        low, high = USUAL_SPANS.get(parameter.name, usual)
    low, high = (_rounded(parameter, parameter.clipped(end)) for end in (low, high))
    return low, high


def _rounded(parameter: Parameter, value: float) -> float:
    return round(value) if parameter.spec.type is int else float(f"{value:.3g}")


def _scan(
    analysis: Analysis, parameter: Parameter, goal: Goal, low: float, high: float
) -> dict[float, pd.DataFrame]:
    """For each value tried, a row for each case. It closes in wherever a verdict changes."""
    whole = parameter.spec.type is int
    spaced = np.geomspace if not whole and 0 < 10 * low <= high else np.linspace
    inner = spaced(low, high, min(int(high - low) + 1, MOST_WHOLE) if whole else POINTS)
    first = sorted({low, high, *(_rounded(parameter, each) for each in inner)})
    values = [int(each) if whole else each for each in first if low <= each <= high]
    points: dict[float, pd.DataFrame] = {}
    while values:
        found = analysis.evaluator(parameter.apply(c, v) for v in values for c in analysis.cases)
        analysis.check_measure()
        analysis.evaluations += found
        figures = Figures(found, goal.metric, cautious=True)
        rows = pd.DataFrame(columns("figure", figures.at(slice(None)))).assign(
            trials=figures.trials, not_covered=pd.Series([each.plan.not_covered for each in found])
        )
        systems = [system.name for system in analysis.question.systems]
        rows = goal.judged(rows, systems, np.array(analysis.rest_on(found)))
        for value, own in zip(values, np.split(rows.index, len(values)), strict=True):
            points[value] = rows.loc[own].reset_index(drop=True)
        points = dict(sorted(points.items()))
        edges = [
            (a, b) for a, b in pairwise(points) if b - a > 1e-4 and _apart(points[a], points[b])
        ]
        values = [mid for a, b in edges if a < (mid := _rounded(parameter, (a + b) / 2)) < b]
    return points


def _apart(left: pd.DataFrame, right: pd.DataFrame) -> bool:
    """A narrow match can lie between two points that miss it on opposite sides."""
    crosses = (left["figure"] - left["aim"]) * (right["figure"] - right["aim"]) < 0
    return bool(
        ((left["verdict"] != right["verdict"]) | (crosses & (left["verdict"] == "fails"))).any()
    )


def _finding(
    analysis: Analysis,
    parameter: Parameter,
    goal: Goal,
    points: dict[float, pd.DataFrame],
    arguments: Values,
) -> Finding:
    keys = analysis.keys = analysis.keys.drop(columns=parameter.name, errors="ignore")
    analysis.made["question"].pop(parameter.name, None)  # or a re-run would take it as given
    if parameter.option == "sides":
        keys["sides"] = [parameter.resized(each, "N") for each in keys["sides"]]
    turned = (
        keys["system"] == parameter.system if parameter.system else keys["system"] != goal.rival
    )
    parts = (
        pd.concat([keys.assign(curve=keys.index, value=v), at], axis=1) for v, at in points.items()
    )
    scan = pd.concat(part[turned] for part in parts).sort_values(
        ["curve", "value"], ignore_index=True
    )
    rows = [
        {**curve.iloc[0][keys.columns].to_dict(), **BLANK, **stretch}
        for _, curve in scan.groupby("curve")
        for stretch in stretches(curve)
    ]
    low, high = arguments["between"]
    for row in rows:
        hopeful = row["verdict"] in ("fits", "undecided")
        row["open_below"] = hopeful and row["least"] == low > parameter.spec.least
        row["open_above"] = hopeful and row["most"] == high < parameter.spec.most
    frame = pd.DataFrame(rows).astype(dict.fromkeys(NUMBERS, float))
    shown = frame[[*analysis.grid.varied, "system"]].astype(object).map(key_text)
    shown[[parameter.name, goal.metric.words, "verdict"]] = [goal.shown(row) for row in rows]
    if goal.rival:
        aims = [goal.metric.text(aim) if pd.notna(aim) else "" for aim in frame["aim"]]
        shown.insert(len(shown.columns) - 1, f"{goal.rival}'s", aims)
    return analysis.finding(
        f"The {parameter.name} at which {goal.words}, per {analysis.trial}",
        frame,
        shown,
        _cautions(parameter, list(points), scan, frame),
        arguments,
        {"scan": scan},
        interval="95% at each value",
        each="trials a value",
        whole=parameter.spec.type is int,
        # What fits does so however the unfinished fights would have ended.
        **({"unfinished": {}} if (frame["verdict"] == "fits").any() else {}),
    )


def _cautions(
    parameter: Parameter, values: list[float], scan: pd.DataFrame, frame: pd.DataFrame
) -> Iterator[str]:
    tried = f"Tried {len(values)} values from {values[0]:g} to {values[-1]:g}."
    short = frame["open_below"] | frame["open_above"] | (frame["verdict"] == "nothing fits")
    yield tried + f" A wider {option_text('between')} looks further." * bool(short.any())
    if parameter.spec.type is not int or len(values) <= values[-1] - values[0]:
        yield "A stretch between two values tried can be missed. A shorter scan is finer."
    if (scan["verdict"] == "undecided").any():
        yield "Undecided: the interval straddles the goal. More trials may settle it."
    if scan.groupby("curve")["figure"].nunique().max() == 1:
        yield (
            f"{parameter.name} changed nothing here. It may not bear on this measure, or be "
            "overridden."
        )
