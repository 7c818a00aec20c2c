"""From a scan to the stretches that fit, and the words for them."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.gauge import unit_of
from shootout.balance.solve_goal import DIGITS, Goal
from shootout.balance.solve_scan import Point, Scan
from shootout.results.finding import Finding
from shootout.results.grid import Grid, leaning_on
from shootout.results.intervals import METHOD
from shootout.results.tables import key_text
from shootout.studies.cells import Cell, cells_frame

INTERVAL = "95% at each value; dice noise only"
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


def finding(scan: Scan, made: dict[str, Any]) -> Finding:
    dial, goal = scan.dial, scan.goal
    points = [
        (curve, value, point)
        for value, each in scan.points.items()
        for curve, point in enumerate(each)
    ]
    trials = [point.reading.trials for *_, point in points]
    made |= {"exact": not any(trials), "trials": max(trials), "interval": INTERVAL}
    cells = cells_frame([_unturned(point, dial.name) for *_, point in points], trials)
    result = Grid(cells, made)
    figures = pd.DataFrame(
        {"curve": curve, "value": value, **p.reading._asdict(), "aim": p.aim, "verdict": p.verdict}
        for curve, value, p in points
    )
    tried = pd.concat([cells[result.keys], figures, cells["not_covered"]], axis=1)
    turned = tried["system"] == dial.system if dial.system else tried["system"] != goal.rival
    tried = tried[turned].sort_values(["curve", "value"], ignore_index=True)

    rows = [
        {**curve.iloc[0][result.keys].to_dict(), **BLANK, **stretch}
        for _, curve in tried.groupby("curve")
        for stretch in stretches(curve)
    ]
    frame = pd.DataFrame(rows).astype(dict.fromkeys(NUMBERS, float))
    shown = frame[[*result.varied, "system"]].astype(object).map(key_text)
    shown[[dial.name, goal.gauge.words, "verdict"]] = [_shown(row, goal) for row in rows]
    if goal.rival:
        aims = [goal.figure(aim) if pd.notna(aim) else "" for aim in frame["aim"]]
        shown.insert(len(shown.columns) - 1, f"{goal.rival}'s", aims)

    low, high = made["question"]["between"]
    unit = unit_of(goal.gauge, scan.question.scene_axes)
    method = re.sub("^0 to ", "Exact, or ", result.method().replace("a cell", "a value"))
    method = method.replace(METHOD, INTERVAL)
    made["method"] = f"Tried {len(scan.points)} values from {low:g} to {high:g}. {method}"
    made["house_rules"], made["caveats"] = result.house_rules(), result.caveats()
    made["told"] = {
        "headline": f"The {dial.name} at which {goal.words}, per {unit}",
        "setting": result.setting(),
        "varied": result.varied,
        "times": 100 if goal.gauge.is_chance else 1,
        "unit": f"{goal.gauge.name}, % of {unit}s" if goal.gauge.is_chance else goal.gauge.words,
        "whole": dial.spec.type is int,
    }
    notes = [made["method"], *_cautions(scan, tried), *made["caveats"], *made["notes"]]
    notes += leaning_on(made["house_rules"])
    title = f"{made['told']['headline']}. {result.setting()}"
    return Finding(title, frame, shown, notes, made, {"scan": tried})


def stretches(curve: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Each run of values that fits or may fit. Failing any, how near the curve comes."""
    verdict, gap = curve["verdict"], (curve["figure"] - curve["aim"]).round(DIGITS)
    hopeful = verdict.isin(["fits", "undecided"])
    if (verdict == "not covered").all():
        yield {"verdict": "not covered", "not_covered": curve["not_covered"].iloc[0]}
    elif hopeful.any():
        for _, run in curve[hopeful].groupby((verdict != verdict.shift()).cumsum()):
            yield _stretch(run["verdict"].iloc[0], run)
    else:
        value, figure, aim = curve.iloc[int(gap.abs().argmin())][["value", "figure", "aim"]]
        yield {"verdict": "nothing fits", "nearest": value, "figure_at_nearest": figure, "aim": aim}
        for step in np.flatnonzero(gap * gap.shift(-1) < 0):
            yield _stretch("steps over the goal", curve.iloc[step : step + 2])


def _stretch(verdict: str, run: pd.DataFrame) -> dict[str, Any]:
    first, last = run.iloc[0], run.iloc[-1]
    return {
        "verdict": verdict,
        "least": first["value"],
        "most": last["value"],
        "figure_at_least": first["figure"],
        "figure_at_most": last["figure"],
        "aim": first["aim"],
    }


def _unturned(point: Point, dial: str) -> Cell:
    return point.cell._replace(keys={k: v for k, v in point.cell.keys.items() if k != dial})


def _shown(row: dict[str, Any], goal: Goal) -> list[str]:
    verdict = row["verdict"]
    if verdict == "not covered":
        return ["", "", f"{verdict}: {row['not_covered']}"]
    if verdict == "nothing fits":
        return [f"(nearest: {row['nearest']:g})", goal.figure(row["figure_at_nearest"]), verdict]
    values = dict.fromkeys(f"{row[end]:g}" for end in ("least", "most"))
    figures = dict.fromkeys(goal.figure(row[f"figure_at_{end}"]) for end in ("least", "most"))
    return [" to ".join(values), " to ".join(figures), verdict]


def _cautions(scan: Scan, tried: pd.DataFrame) -> Iterator[str]:
    values, name = list(scan.points), scan.dial.name
    if scan.dial.spec.type is not int or len(values) <= values[-1] - values[0]:
        yield "A stretch between two values tried can be missed. A shorter scan is finer."
    if (tried["verdict"] == "undecided").any():
        yield "Undecided: the interval straddles the goal. More trials may settle it."
    if scan.kind.name == "fight" and not scan.goal.gauge.is_chance:
        yield "A fight that never ends counts as max_attacks long."
    if tried.groupby("curve")["figure"].nunique().max() == 1:
        yield f"{name} changed nothing here. It may not bear on this measure, or be overridden."
