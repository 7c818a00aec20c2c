"""The inverse question: which values of a number meet a goal? Curves step and turn, so the whole
span is scanned, and nothing is assumed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.analysis import (
    OF_THE_SCENE,
    Analysis,
    ask_about,
    catalogue_of,
    per_hit_default,
)
from shootout.balance.figures import Figures, columns
from shootout.balance.goal import Goal, split_goal, stretches
from shootout.catalogue import Entry, checked
from shootout.errors import InputError
from shootout.game.system import System
from shootout.notes import Level, NoteKind
from shootout.options import ONE, STUDY_OPTION, option
from shootout.results.finding import Finding, case_in_words
from shootout.results.words import Quantity, Words
from shootout.results.words.layouts import shown_keys
from shootout.results.words.terms import SIGNS, series
from shootout.spelling import option_text
from shootout.studies.arguments import settings, several
from shootout.studies.case import Case
from shootout.studies.named import named_stats, stat_named, usual_role, with_objects
from shootout.studies.parameter import DIE_SIZES, Parameter
from shootout.studies.registry import Values, study_named
from shootout.studies.rulesets import systems_for
from shootout.studies.signatures import command
from shootout.systems import registry

MAX_CURVES = 1000
MAX_WHOLE, POINTS = 201, 61  # in the first scan, of whole numbers and of others
USUAL_TOP, USUAL_DICE = 40, (4, 20)
USUAL_SPANS = {
    "gang": (1, 20),
    "range_m": (1, 1000),
    "target_load_kg": (0, 100),
    "delay_s": (1, 3600),
}
MAX_NAMED = 3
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


class Solution(Finding):
    study = "solve"
    heading = "What meets the goal"
    charts = ("solution.solution",)
    titles = {"scan": "The figure at each value that was tried. Chances are out of 1."}

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        return super().quantity(words, measure or split_goal(words.question["goal"])[0].lower())

    def number(self, words: Words) -> str:
        """What is varied."""
        return words.parameter(words.question["vary"]) + " die size" * self.told.get("die", False)

    def topic(self, words: Words) -> str:
        return f"what meets a goal, for {words.match_up()}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        number, goal = self.number(words), _goal(words, quantity)
        fits = self.frame[self.frame["verdict"] == "fits"]
        if fits.empty:
            span = "{:g} to {:g}".format(*words.question["between"])
            yield f"with the {number} anywhere from {span}, it is never sure that {goal}"
            return
        rows = fits.head(MAX_NAMED).to_dict("records")
        spans = [f"{stretch(row)} {case_in_words(words, row)}" for row in rows]
        met, every = (len(e.drop_duplicates(["system", *words.varied])) for e in (fits, self.frame))
        if met == every and len(fits) == len(spans):
            yield f"{goal} when the {number} is {series(spans, 'or' if every == 1 else 'and')}"
        else:
            cases = f"in {met} of {every} cases, " * (met < every)
            yield f"{cases}the {number} can {'always ' * (met == every > 1)}be set so that {goal}"
            some = "some values that fit are" if len(fits) > len(spans) else "it takes"
            yield f"{some} {series(spans)}"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        if self.provenance["exact"]:
            return ""
        scan = self.details["scan"]
        margin = words.widest(scan, *(each._replace(column="figure") for each in quantities))
        return margin and f"{margin} A value fits only if it meets the goal despite that."

    def laid_out(self, words: Words) -> pd.DataFrame:
        quantity, rows = words.quantity(), self.frame.to_dict("records")

        def text(figure: float) -> str:
            if pd.isna(figure):
                return ""
            return f"{100 * figure:.3g}%" if quantity.is_chance else f"{figure:.3g}"

        def cells(row: Mapping[Any, Any]) -> list[str]:
            if (verdict := row["verdict"]) == "not covered":
                return ["", "", f"{verdict}: {row['not_covered']}"]
            if verdict == "nothing fits":
                return [f"(nearest: {row['nearest']:g})", text(row["figure_at_nearest"]), verdict]
            figures = dict.fromkeys(text(row[f"figure_at_{end}"]) for end in ("least", "most"))
            return [stretch(row), " to ".join(figures), verdict]

        shown = shown_keys(words, self.frame[[*words.varied, "system"]])
        headings = [self.number(words), quantity.term.heading, "verdict"]
        shown[headings] = [*map(cells, rows)]
        if rival := _rival(words):
            shown.insert(shown.shape[1] - 1, rival, [text(row["aim"]) for row in rows])
        return shown


def stretch(row: Mapping[Any, Any]) -> str:
    """Where the search stopped is not where the values that fit do."""
    least, most = (f"{row[end]:g}" for end in ("least", "most"))
    below, above = row.get("open_below"), row.get("open_above")
    if below and above:
        return f"any value tried ({least} to {most})"
    if above:
        return f"{least} or more (tried up to {most})"
    if below:
        return f"{most} or less (tried down to {least})"
    return least if least == most else f"{least} to {most}"


def _goal(words: Words, quantity: Quantity) -> str:
    """Such as "the chance to win is over 50%"."""
    _, sign, aim = split_goal(words.question["goal"])
    if quantity.is_chance and re.fullmatch(r"[\d.]+", aim):
        aim = f"{100 * float(aim):.3g}%"
    test = "about" if sign == "=" else SIGNS[sign]
    return f"the {quantity.term.words} is {test} {_rival(words) or aim}"


def _rival(words: Words) -> str:
    aim = split_goal(words.question["goal"])[2].lower()
    return f"{words.game(aim)}'s" if aim in words.provenance["systems"] else ""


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
    options = {**options, "catalogue": catalogue_of(options), "set": None}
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
    if len(analysis.cases) > MAX_CURVES:
        raise InputError(
            f"{len(analysis.cases):,} match-ups is past solve's limit of {MAX_CURVES:,}. "
            "Ask for fewer."
        )
    low, high = _span(parameter, analysis.cases, between)
    points = _scan(analysis, parameter, target, low, high)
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


def _span(parameter: Parameter, cases: Sequence[Case], between: object) -> tuple[float, float]:
    if parameter.is_die and not any(map(parameter.value, cases)):
        raise InputError(f"{parameter.name} has no die to vary. Give two of its values to diff.")
    if between is not None:
        ends = [float(checked(parameter.spec, e, "between")) for e in several(between, "between")]
        if len(ends) != 2 or ends[0] >= ends[1]:
            raise InputError(f"between is {between!r}. Give two numbers, the lesser first.")
        return ends[0], ends[1]
    if parameter.is_die:
        return USUAL_DICE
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
    inner = spaced(low, high, min(int(high - low) + 1, MAX_WHOLE) if whole else POINTS)
    first = sorted({low, high, *(_rounded(parameter, each) for each in inner)})
    values = [int(each) if whole else each for each in first if low <= each <= high]
    if parameter.is_die:
        values = sorted({int(each) for each in (low, high, *DIE_SIZES) if low <= each <= high})
    points: dict[float, pd.DataFrame] = {}
    while values:
        found = analysis.evaluate(parameter.apply(c, v) for v in values for c in analysis.cases)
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
            (a, b)
            for a, b in pairwise(points)
            if b - a > 1e-4 and not parameter.is_die and _apart(points[a], points[b])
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
) -> Solution:
    keys = analysis.keys = analysis.keys.drop(columns=parameter.name, errors="ignore")
    analysis.provenance["question"].pop(parameter.name, None)  # or a re-run would take it as given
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
    number = analysis.naming.parameter(parameter.name)
    return analysis.finding(
        Solution,
        frame,
        _cautions(number, parameter.spec.type is int, list(points), scan, frame),
        arguments,
        {"scan": scan},
        interval="95% at each value",
        each="trials a value",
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
