"""What one change does: before and after, on the same dice."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from shootout.balance.analysis import Analysis
from shootout.balance.cells import all_signed, cases_shown
from shootout.balance.diff_sides import FORMS, split
from shootout.balance.endings import scale_of
from shootout.balance.figures import Figures, columns
from shootout.notes import Level, NoteKind
from shootout.options import MEASURE, ONE, STUDY_OPTION, option
from shootout.results.finding import Finding, case_in_words
from shootout.results.metric import Metric
from shootout.results.tables import Table, rounded_percent
from shootout.results.words import Quantity, Words
from shootout.results.words.layouts import side_by_side
from shootout.results.words.terms import series
from shootout.studies.arguments import Settings, settings
from shootout.studies.case import Case, has_population
from shootout.studies.evaluate import Evaluation
from shootout.studies.exact import too_many_states
from shootout.studies.frames import cells_frame
from shootout.studies.registry import study_named
from shootout.studies.signatures import command

FIRST_LOOK = 20_000  # trials: enough that the size is worth reading, as well as the sign
GROWTH = 4  # from one look to the next
VERBS = {"higher": "raises", "lower": "lowers"}

IMPRECISE = NoteKind(
    "imprecise", Level.WARNING, "{missed} of {rows} rows ran out of trials short of the precision."
)
NO_CHANGE = NoteKind(
    "no_change",
    Level.DECISIVE,
    "The change makes no difference to any row: it is unused or cancels out.",
)
UNDECIDED = NoteKind(
    "undecided", Level.DECISIVE, "Undecided: the interval still held 0. More trials may settle it."
)

OPTIONS = (
    STUDY_OPTION,
    MEASURE,
    option("change", None, "The option that differs. Default: set, else rule, else the first that "
           "has two values.", form="text", metavar="OPTION", **ONE),
    option("against", None, "Settings for the side before the change, to weigh one build against "
           "another.", form="settings", metavar="NAME.SYSTEM.STAT=VALUE"),
    option("precision", None, "Run until the interval is within so much either way, and not just "
           "until its sign is known.", 1e-9, 1000, **ONE),
)  # fmt: skip

Pair = Sequence[Evaluation]  # before and after


class Difference(Finding):
    study = "diff"
    answers = ("difference",)
    heading = "What a change does"
    has_fixed_rows = True
    charts = ("changes.differences",)
    spare = ("trials",)

    def comparable(self, again: Finding, frame: pd.DataFrame) -> list[str]:
        return [*["before", "after"] * (self.told["times"] == 100), "difference"]

    def topic(self, words: Words) -> str:
        return f"before and after one change: {words.match_up()}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        rows, change, what = self.frame.dropna(subset="difference"), _change(words), quantity.term
        moved = rows[rows["verdict"].isin(VERBS)]
        if moved.empty:
            sure = "" if (rows["verdict"] == "same").all() else "sure "
            yield f"{change} makes no {sure}difference to the {what.words}"
            return
        sizes = moved["difference"].abs()
        most = moved.loc[[sizes.idxmax()]].to_dict("records")[0]
        text = rounded_percent if quantity.is_chance else quantity.text
        largest = f"from {text(most['before'])} to {text(most['after'])}"
        largest += f" {case_in_words(words, most)}" * (words.question["change"] != "system")
        does = f"{change} {VERBS[most['verdict']]} the {what.words}"
        if len(rows) == 1:
            yield f"{does} {largest}"
            return
        up, down = ((moved["verdict"] == each).sum() for each in VERBS)
        if up and down:
            cases = f"{up} of {len(rows)} cases"
            yield f"{change} raises the {what.words} in {cases}, and lowers it in {down}"
        else:
            by = " to ".join(dict.fromkeys(map(quantity.change, (sizes.min(), sizes.max()))))
            some = f", in {len(moved)} of {len(rows)} cases" * (len(moved) < len(rows))
            yield f"{does} by {by}{quantity.points}{some}"
        yield f"the largest change is {largest}"

    def laid_out(self, words: Words) -> pd.DataFrame:
        frame, is_chance = self.frame, words.quantity().is_chance
        shown = cases_shown(words, frame)
        for side in ("before", "after"):
            figures = self.told["times"] * frame[side].astype(float)
            shown[side] = ["" if pd.isna(x) else f"{x:.3g}{'%' * is_chance}" for x in figures]
        shown["difference"] = all_signed(frame, "difference", is_chance)
        if not self.provenance["exact"]:
            shown["trials"] = [f"{each:,}" if each else "" for each in frame["trials"]]
        is_quiet = (frame["verdict"] == "undecided") & (frame["differed"] == 0)
        why = (": " + frame["not_covered"].astype("string")).fillna("")
        return shown.assign(verdict=frame["verdict"] + why.mask(is_quiet, ": no count differed"))

    def by_game(self, words: Words) -> Table:
        quantity = words.quantity()
        unit = ", in percentage points" * quantity.is_chance
        title = f"Change in the {quantity.term.words}{unit}:"
        return side_by_side(words, None, self.notes, "difference", title)


@command(Difference, OPTIONS)
def diff(
    *,
    study: str = "compare",
    measure: str | None = None,
    change: str | None = None,
    against: Settings | None = None,
    precision: float | None = None,
    **options: Any,
) -> Difference:
    """After minus before, for each match-up and system.

    The change is `set`, else `rule`, else the first option with two values. Each row runs until
    its sign is known, or its interval is within `precision`, and for at most `trials`. To weigh
    one build against another, give the one as `set` and the other as `against`.

    Example:
        >>> diff(weapon=["9mm Parabellum", ".45 ACP"], exact=True).frame
        >>> diff(study="aftermath", care=["none", "medic"], measure="survives").frame
    """
    rival = settings(against, "against", FORMS["set"])
    sides = split(study_named(study), measure, change, rival, options)
    analysis = Analysis("diff", sides.after, sides.metric, sides.saved)
    analysis.evaluator.trusts_priors = False
    if sides.change != "system":
        analysis.keys = analysis.keys.drop(columns=sides.change, errors="ignore")
    analysis.keys = analysis.keys.rename(columns={"after": "aftermath_of"})  # a figure's name here
    analysis.provenance["notes"] += sides.notes
    pairs, rows = _played(analysis, sides.before.cases(), precision)
    if analysis.evaluator.jobs and not any(each.counts for pair in pairs for each in pair):
        raise too_many_states(analysis.evaluator.jobs[0])

    both = []
    for before, after in pairs:
        if why := before.plan.not_covered or after.plan.not_covered:
            before, after = (Evaluation(each.plan.uncovered(why)) for each in (before, after))
        analysis.rest_on([before, after])
        house_rules = tuple(dict.fromkeys(before.plan.house_rules + after.plan.house_rules))
        both.append(Evaluation(after.plan._replace(house_rules=house_rules)))
    about = cells_frame(analysis.keys, both)[["house_rules", "not_covered"]]
    frame = pd.concat([analysis.keys, pd.DataFrame(rows), about], axis=1)
    arguments = {"measure": sides.metric.name, "change": sides.change, "precision": precision}
    return analysis.finding(
        Difference,
        frame,
        _cautions(frame, precision),
        {**arguments, **sides.again},
        interval="95% for each row, allowing for when it stopped",
        each="paired trials a row",
    )


def _played(
    analysis: Analysis, befores: Sequence[Case], precision: float | None
) -> tuple[list[Pair], list[dict[str, Any]]]:
    """Rows that are not settled are played again with more trials. The intervals are so wide that
    those of all the looks hold at once."""
    how, looks = analysis.question.run, [analysis.question.run.trials]
    if not how.exact and not any(has_population(e[0].values) for e in (befores, analysis.cases)):
        early = (FIRST_LOOK * GROWTH**look for look in range(20))
        looks = [*(trials for trials in early if trials < how.trials), how.trials]
    going, pairs, rows = [*range(len(befores))], dict[int, Pair](), dict[int, dict[str, Any]]()
    for trials in looks:
        cases = (side[row] for row in going for side in (befores, analysis.cases))
        found = analysis.evaluate(case._replace(stretch=(0, trials)) for case in cases)
        for place, row in enumerate(going):
            pairs[row] = found[2 * place : 2 * place + 2]
            rows[row] = _row(analysis, pairs[row], len(looks))
        if not (going := [row for row in going if not _is_settled(rows[row], precision)]):
            break
    return [*pairs.values()], [*rows.values()]


def _row(analysis: Analysis, pair: Pair, looks: int) -> dict[str, Any]:
    pair = [pair[0]] * 2 if _is_alike(pair) else pair
    figures = Figures(pair, analysis.metric, analysis.evaluator.lost())
    change, low, high = (each.item() for each in figures.minus([1], [0], looks))
    verdicts = {"not covered": np.isnan(change), "higher": low > 0, "lower": high < 0}
    verdicts |= {"same": low == high, "undecided": True}
    is_covered = figures.covered.all()
    return {
        **dict(zip(("before", "after"), np.where(is_covered, figures.value, np.nan), strict=True)),
        **columns("difference", (change, low, high)),
        "trials": int(figures.trials.min()),
        "differed": _differed(pair, analysis.metric) if low < high else 0,
        "verdict": next(verdict for verdict, holds in verdicts.items() if holds),
    }


def _is_alike(pair: Pair) -> bool:
    """A variant may play a case just as its parent does."""
    plans = [each.plan for each in pair if "characters" not in each.plan.columns]
    looks = [
        (p.job._replace(policy=None).likeness, p.columns.get("beat_s")) for p in plans if p.job
    ]
    return len(looks) == 2 and looks[0] == looks[1]


def _differed(pair: Pair, metric: Metric) -> int:
    """The fewest trials that the change can have altered, going by the counts of each batch."""
    before, after = (scale_of(each.plan, metric) for each in pair)
    total = 0
    for then, now in zip(pair[0].batches, pair[1].batches, strict=False):
        (old, lost), (new, gained) = before.tally(then), after.tally(now)
        _, which = np.unique(np.append(before.unit * old, after.unit * new), return_inverse=True)
        total += int(np.bincount(which, np.append(-lost, gained)).clip(0).sum())
    return total


def _is_settled(row: dict[str, Any], precision: float | None) -> bool:
    if precision is None:
        return bool(row["verdict"] != "undecided")
    return not row["difference_hi"] - row["difference"] > precision


def _cautions(frame: pd.DataFrame, precision: float | None) -> Iterator[str]:
    if precision and (missed := (frame["difference_hi"] - frame["difference"] > precision).sum()):
        yield IMPRECISE(missed=missed, rows=len(frame))
    if {*frame["verdict"]} - {"not covered"} == {"same"}:
        yield NO_CHANGE()
    if (frame["verdict"] == "undecided").any():
        yield UNDECIDED()


def _change(words: Words) -> str:
    key = words.question["change"]
    if key == "rule":
        return f"playing with {series(words.changed_rules()) or 'no rule changed'}"
    if key == "set":
        games = "|".join(map(re.escape, words.provenance["systems"]))
        setting = re.compile(rf"(?s)(.+?)\.((?:(?:{games})\.)?\w+)=([^=]*)")
        builds = (map(setting.fullmatch, words.question.get(e, ())) for e in ("set", "against"))
        one, other = (series(words.setting(*e.groups()) for e in own if e) for own in builds)
        return f"having {one}" + f", rather than {other}," * bool(other)
    before, after = (words.phrase(key, value) for value in words.question[key])
    if key in ("weapon", "armour", "target", "system"):
        return f"going from {before} to {after}"
    return f"going from “{before}” to “{after}”"
