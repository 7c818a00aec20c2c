"""What one change does: before and after, on the same dice."""

from typing import Any

import pandas as pd

from shootout.balance.diff_sides import Sides, split
from shootout.balance.gauge import Gauge, gauged_kind, mean_of, unit_of
from shootout.balance.paired import Difference, Pair, play_off
from shootout.catalogue import Spec, checked
from shootout.results.finding import Finding
from shootout.results.grid import Grid, leaning_on
from shootout.results.intervals import ROUNDING, cut_off
from shootout.results.tables import key_text, plus_minus
from shootout.studies.cells import Cell, cells_frame
from shootout.studies.options import stated
from shootout.studies.solving import UNSOLVED, lost, refuse_exact, solved

PRECISION = Spec("Half the width of the interval to stop at", float, 1e-9, 1000)
INTERVAL = "95% for each row, valid whenever the run stops; dice noise only"


def diff(
    *,
    study: str = "compare",
    measure: str | None = None,
    change: str | None = None,
    precision: float | None = None,
    **options: Any,
) -> Finding:
    """After minus before, for each match-up and system. It takes the study's options too.

    The change is `set`, else `rule`, else the first option with two values; `change` names
    another. Each row runs until its sign is known, or its interval is within `precision` if that
    is given, and for at most `trials`. With `exact=True`, attacks and fights are solved instead.

    >>> diff(weapon=["9mm Parabellum", ".45 ACP"]).frame
    >>> diff(set=".44 Magnum.leadchrome.pen=6", weapon=".44 Magnum", study="fight")
    """
    kind = gauged_kind(study)
    gauge = Gauge.read(study, measure)
    if precision is not None:
        precision = float(checked(PRECISION, precision, "precision"))
    sides = split(kind, gauge, change, stated(options))
    question = sides.question
    refuse_exact(study, question)
    if question.exact:
        sides, found = _solved(sides, gauge)
    else:
        pairs = [pair for pair in dict.fromkeys(_pairs(sides)) if pair]
        tallies = play_off(pairs, gauge, question, precision)
        found = {pair: tally.difference() for pair, tally in zip(pairs, tallies, strict=True)}
    own = {"study": study, "measure": gauge.name, "change": sides.change, "precision": precision}
    sides.provenance["question"] |= own | {"exact": question.exact, "trials": question.trials}
    return _finding(sides, gauge, [found[pair] if pair else Difference() for pair in _pairs(sides)])


def _pairs(sides: Sides) -> list[Pair | None]:
    both = zip(sides.before, sides.after, strict=True)
    return [(a.job, b.job) if a.job and b.job else None for a, b in both]


def _solved(sides: Sides, gauge: Gauge) -> tuple[Sides, dict[Pair, Difference]]:
    """The sides with what cannot be solved marked so, and the differences of the rest."""
    jobs = dict.fromkeys(job for pair in _pairs(sides) if pair for job in pair)
    scales = {job: gauge.scale(job) for job in jobs}
    exact = solved(list(jobs), sides.question)
    means = {job: mean_of(scales[job].tally(chances)) for job, chances in exact.items()}
    before, after = (
        [c.uncovered(UNSOLVED) if c.job in jobs and c.job not in exact else c for c in side]
        for side in (sides.before, sides.after)
    )
    missing = max(lost(exact), 0)
    sides = sides._replace(before=before, after=after)
    sides.provenance.update(cut_off(missing))
    # What was not followed might have had any score.
    doubt = missing * max((int(scale.scores.max()) for scale in scales.values()), default=0)

    def difference(before: float, after: float) -> Difference:
        blur = doubt + ROUNDING * max(before, after, 1)
        change = after - before if abs(after - before) > blur else 0.0
        return Difference(before, after, change, change, change)

    return sides, {(a, b): difference(means[a], means[b]) for a, b in filter(None, _pairs(sides))}


def _finding(sides: Sides, gauge: Gauge, rows: list[Difference]) -> Finding:
    cells = [_joined(sides.change, *each) for each in zip(sides.before, sides.after, strict=True)]
    made, figures = sides.provenance, pd.DataFrame(rows)
    result = Grid(cells_frame(cells, figures["trials"]), made)
    figures["verdict"] = [row.verdict for row in rows]
    about = result.cells[["house_rules", "not_covered"]]
    frame = pd.concat([result.cells[result.keys], figures, about], axis=1)

    times = 100 if gauge.is_chance else 1
    shown = frame[[*result.varied, "system"]].astype(object).map(key_text)
    for side in ("before", "after"):
        shown[side] = ["" if pd.isna(each) else f"{times * each:.3g}" for each in frame[side]]
    shown["difference"] = [_signed(row, times) for row in rows]
    if not result.exact:
        shown["trials"] = [f"{row.trials:,}" if row.trials else "" for row in rows]
    shown["verdict"] = frame["verdict"] + (": " + frame["not_covered"]).fillna("")
    quiet = (frame["verdict"] == "undecided") & (frame["differed"] == 0)
    shown.loc[quiet, "verdict"] = "undecided: no trial differed"

    unit = unit_of(gauge, sides.question.scene_axes)
    method = result.method().replace("trials a cell", "paired trials a row")
    made["method"] = method.replace(made["interval"], INTERVAL)
    made |= {"interval": INTERVAL, "house_rules": _house_rules(sides, result)}
    made["caveats"] = _caveats(sides)
    made["told"] = {
        "headline": f"{sides.words}: {gauge.words} per {unit}",
        "setting": result.setting(),
        "varied": result.varied,
        "times": times,
        "unit": f"percentage points of {unit}s" if gauge.is_chance else gauge.name,
    }
    title = f"{made['told']['headline']}{', in per cent' * gauge.is_chance}. {result.setting()}"
    notes = [made["method"], *_cautions(gauge, made["question"], frame), *made["notes"]]
    notes += [*made["caveats"], *leaning_on(made["house_rules"])]
    return Finding(title, frame, shown, notes, made)


def _house_rules(sides: Sides, joined: Grid) -> list[str]:
    """A joined row bears only the name of the system after the change."""
    if sides.change != "system":
        return joined.house_rules()
    return Grid(cells_frame([*sides.before, *sides.after], 0), sides.provenance).house_rules()


def _caveats(sides: Sides) -> list[str]:
    """Of either side, in the rows that have figures."""
    both = zip(sides.before, sides.after, strict=True)
    cells = [cell for pair in both if all(each.job for each in pair) for cell in pair]
    return Grid(cells_frame(cells, 0), sides.provenance).caveats() if cells else []


def _joined(change: str, before: Cell, after: Cell) -> Cell:
    keys = {name: value for name, value in after.keys.items() if name != change or name == "system"}
    leans_on = "; ".join(cell.columns["house_rules"] or "" for cell in (before, after))
    lacking = before.columns["not_covered"] or after.columns["not_covered"]
    rules = "; ".join(filter(None, dict.fromkeys(leans_on.split("; "))))
    return Cell(keys, None, {"house_rules": None if lacking else rules, "not_covered": lacking})


def _signed(row: Difference, times: int) -> str:
    if row.verdict in ("not covered", "same"):
        return "0" * (row.verdict == "same")
    margin = max(row.difference_hi - row.difference, row.difference - row.difference_lo)
    size = times * abs(row.difference)
    sign = "+" if row.difference > 0 else "-" if row.difference < 0 else ""
    return sign + (plus_minus(size, times * margin) if margin else f"{size:.4g}")


def _cautions(gauge: Gauge, question: dict[str, Any], frame: pd.DataFrame) -> list[str]:
    cautions, margins = [], (frame["difference_hi"] - frame["difference_lo"]) / 2
    if question["precision"] and (missed := (margins > question["precision"]).sum()):
        cautions.append(f"{missed} of {len(frame)} rows ran out of trials short of the precision.")
    if {*frame["verdict"]} - {"not covered"} == {"same"}:
        cautions.append("The change makes no difference to any row: it is unused or cancels out.")
    if (frame["verdict"] == "undecided").any():
        cautions.append("Undecided: the interval still held 0. More trials may settle it.")
    if gauge.study == "fight" and not gauge.is_chance:
        cautions.append("A fight that never ends counts as max_attacks long.")
    return cautions
