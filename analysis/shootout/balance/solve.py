"""The inverse question: which values of a number meet a goal?"""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from shootout.balance.analysis import (
    OF_THE_SCENE,
    Analysis,
    ask_about,
    loaded,
    per_hit_default,
)
from shootout.balance.goal import Goal, split_goal, stretches
from shootout.balance.scan import scanned, span_of
from shootout.balance.solution import Solution
from shootout.balance.training import FEW_CHOICES
from shootout.catalogue import Entry
from shootout.errors import InputError
from shootout.game.system import System
from shootout.notes import Level, NoteKind
from shootout.options import ONE, STUDY_OPTION, option
from shootout.spelling import option_text
from shootout.studies.arguments import settings
from shootout.studies.named import named_stats, stat_named, usual_role, with_objects
from shootout.studies.parameter import Parameter
from shootout.studies.registry import Values, study_named
from shootout.studies.rulesets import systems_for
from shootout.studies.signatures import command
from shootout.systems import registry

MAX_CURVES = 1000
ENDS = "least", "most", "figure_at_least", "figure_at_most"
NUMBERS = *ENDS, "aim", "nearest", "figure_at_nearest"
BLANK = dict.fromkeys(["verdict", *NUMBERS, "not_covered"])

TRIED = NoteKind("tried", Level.DETAIL, "Tried {count} values from {least:g} to {most:g}.{advice}")
GAPS = NoteKind(
    "gaps",
    Level.DETAIL,
    "A stretch between two values tried can be missed. A shorter scan is finer.",
)
UNDECIDED = NoteKind(
    "undecided",
    Level.DECISIVE,
    "Undecided: the interval straddles the goal. More trials may settle it.",
)
NO_CHANGE = NoteKind(
    "no_change",
    Level.WARNING,
    "The {number} changed nothing here. It may not bear on this measure, or be overridden.",
)

OPTIONS = (
    option("vary", None, "The number to vary, such as armour.leadchrome.av, weapon.mass_g, "
           "range_m, sides.targets, SYSTEM.SWITCH or NAME.SYSTEM.STAT. Of dice, it is their size.",
           form="text", **ONE),
    option("goal", None, "Such as 'down<0.2', 'body>0 < 5%', or 'harm=leadchrome' to match another "
           "system.", form="text", **ONE),
    option("between", None, "The least and most values to try.",
           form="pair", metavar="LOW HIGH", **ONE),
    option("within", 0.01, "How nearly a goal with = must be met.", 0.0, 1000, **ONE),
    STUDY_OPTION,
)  # fmt: skip


@command(Solution, OPTIONS)
def solve(
    vary: str,
    goal: str,
    *,
    between: Sequence[float] | None = None,
    within: float = 0.01,
    study: str = "compare",
    **options: Any,
) -> Solution:
    """Every stretch of values that meets the goal.

    `details["scan"]` has the figure at each value that was tried.

    Example:
        >>> solve("armour.leadchrome.av", "down<0.1", weapon=".44 Magnum").frame
        >>> solve("sides.targets", "win>0.5", study="duel", shooter="elite", between=(1, 4)).frame
    """
    spec, asked = study_named(study), systems_for(options.get("system"), None)
    options = loaded(options)
    owner, parameter = _parameter(vary, spec.name, asked, options)
    parameter = parameter.as_die() if parameter.spec.is_dice else parameter
    if parameter.spec.type not in (int, float) or parameter.name == "times_s":
        raise InputError(
            f"{vary if owner else parameter.name} is not a number to vary. "
            "Give two of its values to diff."
        )
    if parameter.name in (*options, *settings(options.get("rule"), "rule", "SYSTEM.SWITCH")):
        raise InputError(
            f"{parameter.name} is both given and varied. "
            f"Give its limits with {option_text('between')}."
        )
    if not owner:
        parameter.refuse_listed(options)
    measure, _, aim = split_goal(goal)
    rival = next((name for name in registry.specs(*asked) if name == aim.lower()), None)
    systems = _systems(parameter, rival, options)
    defaults: dict[str, Any] = {"trials": spec.analysis_trials}
    if len(systems) > 1:
        named = OF_THE_SCENE & {*options, parameter.name}
        defaults |= per_hit_default(spec, measure, named)
    if owner:
        defaults |= usual_role(owner, spec)
    elif parameter.option == "armour":
        defaults["armour"] = "kevlar vest"  # "none" covers nothing, whatever its stats
    if parameter.is_ballistic:
        defaults["stats"] = "formula"  # a published stat would ignore the change
    question, metric = ask_about(spec, measure, {**options, "system": systems}, **defaults)
    target = Goal.read(goal, metric, within, registry.specs(*asked))
    if owner:
        own = next(each for each in named_stats(owner, question) if each.path == parameter.path)
        parameter = own.as_die() if parameter.is_die else own

    analysis = Analysis("solve", question, metric)
    analysis.evaluator.max_choices = FEW_CHOICES
    if len(analysis.cases) > MAX_CURVES:
        raise InputError(
            f"{len(analysis.cases):,} match-ups is past solve's limit of {MAX_CURVES:,}. "
            "Ask for fewer."
        )
    low, high = span_of(parameter, analysis.cases, between)
    points = scanned(analysis, parameter, target, low, high)
    arguments = {"vary": parameter.name, "goal": goal, "between": [low, high], "within": within}
    return _finding(analysis, parameter, target, points, arguments)


def _parameter(
    vary: str, study: str, systems: Sequence[System], options: Values
) -> tuple[Entry | None, Parameter]:
    """With the entry whose stat it is, if one is named."""
    try:
        return None, Parameter.parse(vary, study, systems, "number to vary")
    except InputError:
        catalogue = with_objects(options["catalogue"], options)
        if found := stat_named(str(vary), study, systems, catalogue):
            return found
        raise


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


def _finding(
    analysis: Analysis,
    parameter: Parameter,
    goal: Goal,
    points: dict[float, pd.DataFrame],
    arguments: Values,
) -> Solution:
    keys = analysis.keys = analysis.keys.drop(columns=parameter.name, errors="ignore")
    if parameter.option == "sides":
        keys["sides"] = [parameter.resized(each, "N") for each in keys["sides"]]
    systems = keys["system"]
    turned = systems == parameter.system if parameter.system else systems != goal.rival
    parts = (keys.assign(curve=keys.index, value=value).join(at) for value, at in points.items())
    scan = pd.concat(part[turned] for part in parts)
    scan = scan.sort_values(["curve", "value"], ignore_index=True)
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
    number = analysis.naming.parameter(parameter.name)
    return analysis.finding(
        Solution,
        frame,
        _cautions(number, parameter.spec.type is int, list(points), scan, frame),
        arguments,
        {"scan": scan},
        interval="95% at each value",
        each="trials a value",
        unsaid=[parameter.name],  # or a re-run would take it as given
        whole=parameter.spec.type is int,
        die=parameter.is_die,
        # What fits does so however the unfinished fights would have ended.
        **({"unfinished": {}} if (frame["verdict"] == "fits").any() else {}),
    )


def _cautions(
    number: str, is_whole: bool, values: list[float], scan: pd.DataFrame, frame: pd.DataFrame
) -> Iterator[str]:
    tried = {"count": len(values), "least": values[0], "most": values[-1]}
    if (frame["open_below"] | frame["open_above"] | (frame["verdict"] == "nothing fits")).any():
        advice = f" A wider {option_text('between')} looks further."
        yield TRIED(**tried, advice=advice).at(Level.DECISIVE)
    else:
        yield TRIED(**tried, advice="")
    if not is_whole or len(values) <= values[-1] - values[0]:
        yield GAPS()
    if (scan["verdict"] == "undecided").any():
        yield UNDECIDED()
    if scan.groupby("curve")["figure"].nunique().max() == 1:
        yield NO_CHANGE(number=number)
