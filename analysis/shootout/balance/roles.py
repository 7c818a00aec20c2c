"""The analysis `roles`: what each member of a party adds to it, and what another would."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from shootout.balance.analysis import Analysis, ask_about
from shootout.balance.cells import all_signed, cases_shown, texts
from shootout.balance.figures import Figures, columns
from shootout.balance.stopping import STEPS, stoppable, take_steps
from shootout.balance.training import FEW_CHOICES
from shootout.catalogue.names import folded
from shootout.errors import InputError
from shootout.notes import Level, NoteKind
from shootout.options import MEASURE, option
from shootout.results.finding import Finding, case_in_words
from shootout.results.metric import Metric
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import counted, plain, series
from shootout.spelling import option_text
from shootout.studies.arguments import several
from shootout.studies.case import Case
from shootout.studies.encounter import STUDY
from shootout.studies.night import Fight, Group, Night, members
from shootout.studies.night_file import read_nights
from shootout.studies.question import Question
from shootout.studies.selection import chosen
from shootout.studies.signatures import command

NOBODY = "nobody"
TRIALS, MAX_SWAPS = 4000, 400
LOPSIDED = 0.05  # a chance so near to 0 or 1 has no room to show a change
PLACING = Group._fields[Group._fields.index("range_m") :]  # which a candidate takes over
FATES = "falls", "dies"
DEEDS = *FATES, "dropped", "damage_dealt", "healing_given"

CANDIDATE = option("candidate", None, "Who is tried in each place: a fighter, a group such as "
                   "YOUR_COLUMN:VALUE, or 'FIGHTER, WEAPON, ARMOUR'. Default: the party's own "
                   "members.", form="text")  # fmt: skip

TERMS = NoteKind(
    "roles_terms",
    Level.DECISIVE,
    "A member's worth in their own place is what the party loses without them. Anyone else's is "
    "what the party gains by the swap. 'Adds' is the gain over an empty place.",
)
HEADCOUNT = NoteKind(
    "headcount",
    Level.DECISIVE,
    "A smaller party has fewer to lose, which makes an empty place look better by this measure.",
)
STOPPED = NoteKind("roles_stopped", Level.WARNING, "Stopped before these were tried: {names}.")


class Roles(Finding):
    study, heading = "roles", "What each member adds to the party"
    charts = ("worth.places",)
    titles: ClassVar = {"deeds": "What each member does in an average night of the whole party."}
    answers, has_fixed_rows, brief_rows = ("worth, points", "worth"), True, 30
    base_study = "encounter"

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        return super().quantity(words, measure)._replace(column="worth")

    def topic(self, words: Words) -> str:
        return f"what each member is worth to the party: {words.match_up()}"

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        rows = self.frame.dropna(subset="worth")
        cases = rows.groupby(["system", *words.varied], sort=False, dropna=False)
        for _, own in cases:
            first = own.to_dict("records")[0]
            where = f"{case_in_words(words, first)}, " * (cases.ngroups > 1)
            yield from (where + each for each in self._of_case(words, quantity, own))
        if words.question.get("steps"):
            yield "the run was stopped before every candidate was tried"

    def _of_case(self, words: Words, quantity: Quantity, rows: pd.DataFrame) -> Iterator[str]:
        def size(row: Mapping[Any, Any]) -> str:
            return counted(quantity.change(row["worth"]), quantity.points.strip() or quantity.unit)

        def named(some: Sequence[Mapping[Any, Any]]) -> str:
            return series(f"{words.name(row['fighter'])} ({size(row)})" for row in some)

        ranked = rows.sort_values("worth", ascending=False, kind="stable").to_dict("records")
        own = [row for row in ranked if row["fighter"] == row["replaces"]]
        if own:
            if not (missed := [row for row in own if row["worth_lo"] > 0]):
                yield "no member is sure to be missed"
            elif missed == own and len({*map(size, own)}) == 1:
                yield f"the party would miss each member equally ({size(own[0])})"
            elif all(row["worth_hi"] < own[0]["worth_lo"] for row in own[1:]):
                yield f"the member who would be missed most is {named(own[:1])}"
                yield from [f"the party would also miss {named(missed[1:])}"] * bool(missed[1:])
            else:
                yield f"the party would miss {named(missed)}"
            whole = quantity._replace(column=self.told["column"])
            yield f"with everyone, the {whole.term.words} is {whole.spoken(own[0])}"
            yield from self._lopsided(words, whole, own[0][whole.column], rows)
        swaps = [row for row in ranked if row["fighter"] != row["replaces"]]
        stand_ins = rows[(rows["fighter"] != rows["replaces"]) & (rows["fighter"] != NOBODY)]
        best = stand_ins.groupby("replaces", sort=False)["worth_hi"].max()
        if len(needed := best.index[best < 0]):
            yield f"nobody who was tried can stand in for {series(map(words.name, needed), 'or')}"
        if gains := [row for row in swaps if row["worth_lo"] > 0][:3]:
            yield "the party surely gains with " + series(
                f"{words.name(row['fighter'])} in place of {words.name(row['replaces'])} "
                f"({size(row)})"
                for row in gains
            )
        elif any(row["fighter"] != NOBODY for row in swaps):
            yield "no swap is sure to help"

    def _lopsided(
        self, words: Words, quantity: Quantity, whole: float, rows: pd.DataFrame
    ) -> Iterator[str]:
        """Where a chance has no room left to move."""
        if not quantity.is_chance:
            return
        chances = np.array([whole, *rows.loc[rows["fighter"] == NOBODY, quantity.column]])
        whole, *short_handed = chances if self.told["better"] > 0 else 1 - chances
        is_easy = whole > 1 - LOPSIDED
        if is_easy or max(short_handed, default=whole) < LOPSIDED:
            other = "any_fall" if is_easy else "foes_dropped"
            how = "easy" if is_easy else "hard" + " for a smaller party" * bool(whole > LOPSIDED)
            mend = f"make the night {'harder' if is_easy else 'easier'}"
            if words.question["measure"] != other:
                mend += f", or try {option_text('measure', other)}"
            yield f"this night is so {how} that it hides differences: {mend}"

    def laid_out(self, words: Words) -> pd.DataFrame:
        rows, quantity = self.frame, self.quantity(words)
        is_chance, points = quantity.is_chance, ", points" * quantity.is_chance
        figure = quantity.term.heading + ", %" * is_chance
        figures = {figure: texts(rows, self.told["column"], is_chance)}
        figures |= {name + points: all_signed(rows, name, is_chance) for name in ("worth", "adds")}
        return _keys(words, rows, "replaces", "fighter").assign(**figures)

    def detail(self, words: Words, frame: pd.DataFrame) -> pd.DataFrame:
        deeds = {
            plain(name) + ", %" * (name in FATES): texts(frame, name, name in FATES)
            for name in DEEDS
            if name in frame
        }
        return _keys(words, frame, "fighter").assign(**deeds)


def _keys(words: Words, rows: pd.DataFrame, *people: str) -> pd.DataFrame:
    return cases_shown(words, rows).assign(**{each: rows[each].map(words.name) for each in people})


@command(Roles, own=(CANDIDATE, MEASURE, STEPS), shared=STUDY.offered, arguments=("night",))
@stoppable()
def roles(
    night: str | Path | dict[str, Any],
    *,
    candidate: str | Sequence[str] | None = None,
    measure: str | None = None,
    steps: int | None = None,
    **options: Any,
) -> Roles:
    """What each member adds to a party, and what another would in their place.

    It plays the whole night without each member, and with each `candidate` in their place. For a
    member in their own place, `worth` is the chance to win that the party loses without them. For
    anyone else, it is the chance that the party gains by the swap. `adds` is the gain over an
    empty place. With another `measure`, more is still better.

    Example:
        >>> night = {"party": ["soldier, M14", "thug, 9mm"], "fight": {"foes": "3 x thug, 9mm"}}
        >>> roles(night, system="dkon", play="plain", trials=1000).frame
    """
    question, metric = ask_about(STUDY, measure, {**options, "night": night}, trials=TRIALS)
    party = _party(question, metric)
    tried = _candidates(question, party, candidate)
    recorded = replace(question, axes={**question.axes, "candidate": [*tried.values()]})
    analysis = Analysis("roles", question, metric, recorded)
    swaps = [
        [_swapped(case, place, who) for place in range(len(party)) for case in analysis.cases]
        for who in (None, *tried.values())
    ]
    evaluator, names = analysis.evaluator, list[str]()
    evaluator.max_choices = FEW_CHOICES
    evaluator.practise([*analysis.cases, *chain(*swaps)])
    analysis.run()
    evaluator.how = evaluator.how._replace(progress=False)

    def in_each_place() -> Iterator[None]:
        for name, cases in zip((NOBODY, *tried), swaps, strict=True):
            analysis.rest_on(analysis.evaluate(cases))
            names.append(name)
            yield

    taken = take_steps({in_each_place(): len(swaps)}, steps, question.run.progress, needed=1)
    untried = [name for name in tried if name not in names]
    notes = [STOPPED(names=untried)] * bool(untried) + [TERMS()]
    notes += [HEADCOUNT()] * (metric.measure in ("deaths", "casualties"))
    arguments = {
        "candidate": None if candidate is None else [*tried],
        "measure": metric.name,
        "steps": taken,
    }
    return analysis.finding(
        Roles,
        _worths(analysis, [*party], names),
        notes,
        arguments,
        {"deeds": _deeds(analysis, [*party])},
        each="nights for each party",
        unsaid=["study"],
        better=metric.better,
    )


def _party(question: Question, metric: Metric) -> dict[str, Group]:
    """One of each of its groups, by a name that no other has."""
    night: Night
    night, *others = question.axes["night"]
    if others:
        raise InputError("roles weighs the party of one night. Give it one at a time.")
    if metric.measure.startswith("character_"):
        raise InputError(f"{metric.name} is of one place, which a swap moves. Measure the party.")
    if not members(groups := night.fights[0].party)[1:]:
        raise InputError("A party of one has no roles. Add a member, or use diff on this one.")
    uses, party = Counter(group.name for group in groups), dict[str, Group]()
    uses[NOBODY] += 1
    for place, group in enumerate(groups, 1):
        name = group.name if uses[group.name] == 1 else f"{group.name} ({group.weapon.name})"
        party[f"{name} {place}" if name in party else name] = group._replace(number=1)
    return party


def _candidates(question: Question, party: dict[str, Group], given: Any) -> dict[str, Group]:
    """One who is named as a member is has that member's gear."""
    found, own = {} if given is not None else party, {folded(name): name for name in party}
    for text in map(str, several(given, "candidate") if given is not None else ()):
        names = [text]
        if folded(text) == NOBODY:
            continue
        if folded(text) not in own and "," not in text:
            names = [each.name for each in chosen(question.catalogue, "fighter", text)]
        for name in names:
            name = own.get(folded(name), name)
            found[name] = party.get(name) or _newcomer(question, name)
    if (swaps := len(found) * len(party)) > MAX_SWAPS:
        raise InputError(f"That is {swaps:,} swaps, and the limit is {MAX_SWAPS}. Try fewer.")
    return found


def _newcomer(question: Question, who: str) -> Group:
    try:
        (night,) = read_nights({"party": who, "fight": {"foes": who}}, question.catalogue)
    except InputError as error:
        cause = str(error.each[0]).partition("who: ")[2] or error.each[0]
        raise InputError(f"candidate {who!r}: {cause}") from None
    return night.fights[0].party[0]


def _swapped(case: Case, place: int, who: Group | None) -> Case:
    """With `who` in place of one of a group. The party stays in order, as a file's would be."""
    night: Night = case.values["night"]
    if who == night.fights[0].party[place]._replace(number=1):
        return case

    def swapped(fight: Fight) -> Fight:
        party = [*fight.party]
        party[place] = left = party[place]._replace(number=party[place].number - 1)
        party += [who._replace(**{key: getattr(left, key) for key in PLACING})] if who else []
        kept = (group for group in party if group.number)
        return fight._replace(party=tuple(sorted(kept, key=lambda group: group.name)))

    fights = tuple(map(swapped, night.fights))
    return case._replace(values={**case.values, "night": night._replace(fights=fights)})


def _worths(analysis: Analysis, party: Sequence[str], tried: Sequence[str]) -> pd.DataFrame:
    """The evaluations are the whole party's, and then those of each of `tried` in each place."""
    figures, metric, whole = analysis.figures(), analysis.metric, np.arange(len(analysis.cases))

    def gain(after: Any, before: Any) -> Any:
        return figures.minus(*(after, before)[:: metric.better])

    parts = []
    for place, member in enumerate(party):
        swaps = {
            name: whole + len(whole) * (1 + step * len(party) + place)
            for step, name in enumerate(tried)
        }
        empty = swaps.pop(NOBODY)
        for name, cases in ({member: whole} | swaps | {member: whole, NOBODY: empty}).items():
            found = columns("worth", gain(cases, empty if name == member else whole))
            found |= columns("adds", gain(cases, empty)) | columns(metric.column, figures.at(cases))
            whys: Any = [analysis.evaluations[each].plan.not_covered for each in cases]
            row = analysis.keys.assign(fighter=name, replaces=member, **found, not_covered=whys)
            parts.append(row)
    frame = pd.concat(parts).sort_index(kind="stable").reset_index(drop=True)
    return frame if frame["not_covered"].notna().any() else frame.drop(columns="not_covered")


def _deeds(analysis: Analysis, party: Sequence[str]) -> pd.DataFrame:
    """Of the first of each group."""
    groups = analysis.question.axes["night"][0].fights[0].party
    firsts, rows = np.cumsum([1, *(group.number for group in groups)]), []
    for case, keys in enumerate(analysis.keys.to_dict("records")):
        if (job := (evaluation := analysis.evaluations[case]).plan.job) is None:
            continue
        known = {measure.name for measure in job.measures}
        for name, place in zip(party, firsts, strict=False):
            row: dict[Any, Any] = keys | {"fighter": name}
            for deed in DEEDS:
                if (measure := f"character_{place}_{deed}") in known:
                    metric = Metric(deed, measure, "=" if deed in FATES else None, 1)
                    row |= columns(deed, map(float, Figures([evaluation], metric).at(0)))
            rows.append(row)
    return pd.DataFrame(rows)
