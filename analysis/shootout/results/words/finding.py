"""What was asked and what was found, with its margin, and one line on where it comes from."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, cast

import pandas as pd

from shootout.options import LISTS
from shootout.results.tables import rounded_percent
from shootout.results.words import armoury
from shootout.results.words.naming import Naming
from shootout.results.words.stretches import stretch
from shootout.results.words.terms import (
    NO_RULE,
    PER_HIT,
    SIGNS,
    Term,
    amount,
    capital,
    plain,
    rounded_up,
    series,
    stat_name,
    term,
    whole_percent,
)
from shootout.results.words.unfinished import told_first

MOST_NAMED = 3
ANALYSES = "diff", "solve", "rank", "disagree", "sensitivity"
USUAL = {
    "compare": "down",
    "fight": "attacks",
    "duel": "win",
    "encounter": "win",
    "aftermath": "survives",
}
RIVALS = {"kill": "outright kills", "fatal": "deaths if untreated", "down": "targets dropped"}


class Quantity(NamedTuple):
    """A column of a frame, in words."""

    column: str
    term: Term
    is_chance: bool

    def text(self, figure: float) -> str:
        return whole_percent(figure) if self.is_chance else amount(figure)

    def change(self, by: float) -> str:
        """The size of a difference."""
        size = abs(100 * by if self.is_chance else by)
        return (
            f"{size:.0f}" if size >= 9.5 else f"{size:.2g}" if size >= 0.01 or not size else "<0.01"
        )

    @property
    def points(self) -> str:
        return " points" if self.is_chance else ""


class Words(Naming):
    @cached_property
    def leads_per_hit(self) -> bool:
        """Games are not set against each other on an attack roll of ours, unless the roll is
        what was asked about."""
        both = f"p_down{PER_HIT}" in self.answer.frame and len(self.systems) > 1
        of_the_roll = {"range_m", "shooter"} & {*self.varied}
        return both and not of_the_roll and "attack roll" in str(self.answer.house_rules())

    def quantity(self, measure: str | None = None) -> Quantity:
        return self.answer.quantity(self, measure)

    def asked(self) -> str:
        return self.answer.asked(self)

    def margin(self, *quantities: Quantity) -> str:
        return self.answer.margin(self, *quantities)

    def source(self) -> str:
        return self.answer.source_line(self)

    def _quantity(self, measure: str | None = None) -> Quantity:
        """A measure of a result, by default its usual one; or the one that a finding is about."""
        frame, later = self.answer.frame, self.question.get("out_after_s")
        if self.study == "audit":
            return Quantity("verdict", term("verdict"), False)
        if self.made["study"] in LISTS:
            return Quantity("win_rate", armoury.WIN_RATE, True)
        if self.made["study"] in ANALYSES:
            goal = re.sub(r"\s*([<>]=?|==?)[^<>=]*$", "", self.question.get("goal", "")).strip()
            name = (
                measure or self.question.get("measure") or goal.lower() or USUAL.get(self.study, "")
            )
            told = self.made.get("told") or {"times": 100}
            found = Quantity(
                str(told.get("column", "p")),
                term(name.removeprefix("p_"), study=self.study),
                told["times"] == 100,
            )
            return found if found.is_chance else _averaged(found, "average")
        usual = "out" if later is not None else USUAL.get(self.study)
        if usual and self.leads_per_hit:
            usual += PER_HIT
        name = measure or usual or next(str(c)[2:] for c in frame if str(c).startswith("p_"))
        if f"median_{name}" in frame:
            return _averaged(Quantity(f"median_{name}", term(name), False), "median")
        if f"mean_{name}" in frame:
            return _averaged(Quantity(f"mean_{name}", term(name), False), "average")
        return Quantity(f"p_{name}", term(name, later, self.study), True)

    def _asked(self) -> str:
        study = self.made["study"]
        if study == "audit":
            return "The books' worked examples and weapon stats, against their own rules."
        if study in LISTS:
            return capital(armoury.asked(self)) + self.left_out
        about = {
            "aftermath": "what follows ",
            "diff": "what one change does to ",
            "solve": "what meets a goal, for ",
            "rank": f"which {self.question.get('of')}s do best, in ",
            "disagree": "where the games disagree about ",
            "sensitivity": "what matters most in ",
        }
        asked = capital(f"{about.get(study, '')}{self.match_up()}.") + self.left_out
        return f"{asked} {self.unsolved}".rstrip()

    def headline(self, measure: str | None = None) -> str:
        """The finding in one clause, for a title."""
        return capital(next(self.answer.found(self, self.quantity(measure))))

    def found(self, measure: str | None = None, among: Sequence[Quantity] = ()) -> list[str]:
        """`among` are further quantities on show, which the terms and the margin must cover."""
        quantity = self.quantity(measure)
        if (self.made["study"], quantity.column) == ("encounter", "p_win"):  # it tells of both
            among = [*among, self.quantity("any_death")]
        said = [capital(f"{each}.") for each in self.answer.found(self, quantity)]
        terms = dict.fromkeys(each.term.definition for each in (quantity, *among))
        return list(filter(None, [*said, *terms, self.margin(quantity, *among)]))

    def opening(self) -> list[str]:
        """What every table, notebook cell and page begins with."""
        return [self.asked(), *self.found()]

    def _margin(self, *quantities: Quantity) -> str:
        frame = armoury.win_rates(self) if self.made["study"] in LISTS else self.answer.frame
        return self.widest(frame, *quantities)

    def widest(self, frame: pd.DataFrame, *quantities: Quantity) -> str:
        """The widest of their 95% intervals, as a sentence."""
        widest = {True: 0.0, False: 0.0}
        ends = [str(name)[:-3] for name in frame if str(name).endswith("_lo")]
        for each in () if self.made["exact"] else quantities:
            mains = each.column, "difference", "change", *(n for n in ends if "per_point" in n)
            for name in [name for name in mains if name in ends][:1] or ends:
                low, middle, high = (frame[name + end].astype(float) for end in ("_lo", "", "_hi"))
                most = pd.concat([high - middle, middle - low]).max()
                widest[each.is_chance] = max(widest[each.is_chance], most if most > 0 else 0.0)
        said = []
        if widest[True]:
            points = rounded_up(100 * widest[True])
            said.append(f"chances are good to ±{points} point{'' if points == '1' else 's'}")
        if widest[False]:
            said.append(
                f"{'amounts' if said else 'figures are good'} to ±{rounded_up(widest[False])}"
            )
        luck = "dice and characters" if "characters" in self.question else "dice"
        return capital(f"{series(said)}, for the luck of the {luck}.") if said else ""

    def how_made(self) -> str:
        """For the foot of a chart or a short table."""
        made, trials = self.made, self.answer.frame.get("trials")
        if self.study == "audit":
            return " ".join(
                [made["method"], *(f"Rules changed: {r}." for r in self.changed_rules())]
            )
        count = made["trials"] if trials is None else int(trials.max())
        how = (
            "Exact odds"
            if made["exact"]
            else f"{count:,} simulated {self.trial}s each (seed {made['seed']})"
        )
        drawn = (
            f", over {self.question['characters']:,} draws of characters"
            if "characters" in self.question
            else ""
        )
        said = [f"{how}{drawn}, from Shootout {made['shootout']}."]
        if rules := self.changed_rules():
            said.append(f"Rules changed: {'; '.join(rules)}.")
        leaning = {each.partition(": ")[0] for each in self.answer.house_rules()}
        if ours := [system for system in self.systems if system in leaning]:
            said.append(f"Uses house rules of ours in {self.games(ours)}.")
        if any("unverified" in each for each in self.answer.house_rules()):
            said.append("Shipped prices, weights and the like are typical, and unverified.")
        if any("mixes stated stats" in note for note in made["notes"]):
            said.append("Some weapon stats come from a book's formula.")
        return " ".join(said)

    def leader(self, quantity: Quantity) -> str | None:
        """The game that is surely highest in most match-ups, and surely beaten in none."""
        frame = self.answer.frame
        rows = frame.groupby(self.varied or ["weapon"], dropna=False, observed=True).ngroup()
        figures = frame.set_index([rows, frame["system"].astype(str)])
        low, high = (
            figures[quantity.column + end].unstack().dropna().round(9) for end in ("_lo", "_hi")
        )
        low, high = low.align(high, "inner")
        if len(self.systems) < 2 or low.empty:
            return None
        for game in self.systems:
            beaten = high[game] < low.drop(columns=game).max(axis=1)
            leads = low[game] > high.drop(columns=game).max(axis=1)
            if not beaten.any() and leads.mean() > 0.5:
                return game
        return None

    def _found(self, quantity: Quantity) -> Iterator[str]:
        return told_first(self, self._verdicts(quantity))

    def _verdicts(self, quantity: Quantity) -> Iterator[str]:
        tell: dict[str, Callable[[Quantity], Iterator[str]]] = {
            "diff": self._diff,
            "solve": self._solve,
            "rank": self._rank,
            "disagree": self._disagree,
            "sensitivity": self._stats if self.question.get("vary") == "stats" else self._rulings,
            "audit": self._audit,
            "encounter": lambda q: cast(Any, self.answer).found(self, q),
        }
        if self.made["study"] in LISTS:
            return armoury.FOUND[self.made["study"]](self)
        frame = self.answer.frame
        if frame.empty or ("not_covered" in frame and frame["not_covered"].notna().all()):
            if why := next((each.long for each in self.gaps if each != NO_RULE), None):
                return iter([f"there is no figure, since {why}"])
            return iter(["no game here has rules or stats for this"])
        return tell.get(self.made["study"], self._study)(quantity)

    def _row(self, row: "pd.Series[Any]", but: str = "") -> str:
        """Its match-up in brackets, if there are several."""
        label = self.label({key: row[key] for key in self.varied if key != but})
        return f" ({label})" if label else ""

    def _study(self, q: Quantity) -> Iterator[str]:
        frame = self.answer.frame
        rows = frame[frame["not_covered"].isna()]
        rows = rows.dropna(subset=q.column) if q.is_chance else rows  # a missing median is "never"
        rows = rows.sort_values(q.column, ascending=False, na_position="first", kind="stable")
        if rows.empty:
            yield f"the {q.term.words} could not be worked out"
            return
        lowest = rows[~(rows[q.column] > rows[q.column].min()) & rows[q.column].notna()]
        most, least, leader = (
            rows.iloc[0],
            lowest.iloc[0] if len(lowest) else rows.iloc[-1],
            self.leader(q),
        )
        span = _span(q.text(least[q.column]), q.text(most[q.column]))
        if not self.varied:
            each = zip(rows[q.column], rows["system"], strict=True)
            figures = (f"{q.text(figure)} in {self.game(system)}" for figure, system in each)
            yield f"the {q.term.words} is {series(figures)}"
        else:
            if leader:
                yield f"the {q.term.words} {span}, and is highest in {self.game(leader)}"
            elif rows["system"].nunique() > 1:
                yield f"the {q.term.words} {span}, and no game is always highest"
            else:
                yield f"the {q.term.words} {span} in {self.game(most['system'])}"
            if not span.startswith("is "):
                low, high = (self._where(row, rows, q) for row in (least, most))
                yield f"it peaks {high}, and is lowest {low}"
        event, per, _ = q.column[2:].partition(PER_HIT)
        if self.study == "compare" and event in (*RIVALS, "out"):
            others = ((words, self.leader(self.quantity(n + per))) for n, words in RIVALS.items())
            if leads := [
                f"{self.game(s)} leads on {w}" for w, s in others if s not in (None, leader)
            ]:
                yield f"it depends on the measure: {series(leads)}"

    def _where(self, row: "pd.Series[Any]", rows: pd.DataFrame, q: Quantity) -> str:
        """One of the rows, which is no winner if others are level with it, or within noise."""
        low, high = (rows[q.column + end].fillna(inf).round(9) for end in ("_lo", "_hi"))
        place = rows.index.get_loc(row.name)
        level = int(((low <= high.to_numpy()[place]) & (high >= low.to_numpy()[place])).sum()) - 1
        where = f"in {self.game(row['system'])}{self._row(row)}"
        # Only a name can follow "for": other keys are said as "at 10 m" or "against the Uzi".
        if len(self.systems) == 1 and self.varied[0] in ("weapon", "armour", "target"):
            where = f"for {self._row(row)[2:-1]}"
        return f"{where}, level with {level} more" if level else where

    def change(self) -> str:
        """What a diff changes."""
        key = self.question["change"]
        if key == "rule":
            return f"playing with {series(self.changed_rules()) or 'no rule changed'}"
        if key == "set":
            pairs = (text.rpartition("=") for text in self.question["set"])
            games = "|".join(map(re.escape, self.made["systems"]))
            named = rf"(?s)(.+?)\.((?:(?:{games})\.)?\w+)"
            parts = ((re.fullmatch(named, path), value) for path, _, value in pairs)
            return "having " + series(self.setting(m[1], m[2], value) for m, value in parts if m)
        before, after = (self.phrase(key, value) for value in self.question[key])
        if key in ("weapon", "armour", "target", "system"):
            return f"going from {before} to {after}"
        return f"going from “{before}” to “{after}”"

    def _diff(self, q: Quantity) -> Iterator[str]:
        rows = self.answer.frame.dropna(subset="difference")
        verbs = {"higher": "raises", "lower": "lowers"}
        sure = {verb: rows[rows["verdict"] == verdict] for verdict, verb in verbs.items()}
        sure = {verb: own for verb, own in sure.items() if len(own)}
        if len(sure) != 1:
            does = (
                "sometimes raises and sometimes lowers" if sure else "makes no sure difference to"
            )
            yield f"{self.change()} {does} the {q.term.words}"
        for verb, own in sure.items():
            sizes = own["difference"].abs()
            by = " to ".join(dict.fromkeys(map(q.change, (sizes.min(), sizes.max()))))
            where = f", in {len(own)} of {len(rows)} cases" if len(own) < len(rows) else ""
            what = (
                f"it {verb} it" if len(sure) > 1 else f"{self.change()} {verb} the {q.term.words}"
            )
            yield f"{what} by {by}{q.points}{where}"
        if sure and len(rows) > 1:
            most = rows.iloc[int(rows["difference"].abs().argmax())]
            text = rounded_percent if q.is_chance else q.text
            figures = f"from {text(most['before'])} to {text(most['after'])}"
            game = (
                "" if self.question["change"] == "system" else f", in {self.game(most['system'])}"
            )
            yield f"the largest change is {figures}{game}{self._row(most)}"

    def goal(self) -> str:
        """What a solve aims at: "the chance to win is over 50%"."""
        q = self.quantity()
        *_, sign, aim = re.split(r"\s*([<>]=?|==?)\s*", self.question["goal"].strip())
        if aim.lower() in self.made["systems"]:
            aim = f"{self.game(aim.lower())}'s"
        elif q.is_chance and re.fullmatch(r"[\d.]+", aim):
            aim = f"{100 * float(aim):.3g}%"
        return f"the {q.term.words} is {'about' if sign[0] == '=' else SIGNS[sign]} {aim}"

    def _solve(self, q: Quantity) -> Iterator[str]:
        frame, varied = self.answer.frame, self.parameter(self.question["vary"])
        fits = frame[frame["verdict"] == "fits"]
        spans = [
            f"{stretch(row.to_dict())} in {self.game(row['system'])}{self._row(row)}"
            for _, row in fits.head(MOST_NAMED).iterrows()
        ]
        if not spans:
            yield f"at no {varied} that was tried is it sure that {self.goal()}"
            return
        met, every = (len(rows.drop_duplicates(["system", *self.varied])) for rows in (fits, frame))
        if every == 1 and len(fits) == len(spans):
            yield f"{self.goal()} when the {varied} is {series(spans, 'or')}"
        else:
            yield f"in {met} of {every} cases, the {varied} can be set so that {self.goal()}"
            some = "some values that fit are" if len(fits) > len(spans) else "it takes"
            yield f"{some} {series(spans)}"

    def _rank(self, q: Quantity) -> Iterator[str]:
        frame, of = self.answer.frame, self.question["of"]
        games, beaten = frame["system"].nunique(), frame[frame["status"] == "dominated"]
        always = int((beaten[of].value_counts() == games).sum())
        where = "every game" if games > 1 else self.game(frame["system"].iloc[0])
        count = (
            f"{always or 'none'} of {frame[of].nunique()} {of}s {'is' if always == 1 else 'are'}"
        )
        yield f"{count} outclassed by a rival in {where}"
        if frame["tier"].nunique() == 1:
            firsts = []
            for system, own in frame[frame["rank"] == 1].groupby("system", sort=False):
                name = self.name(own[of].iloc[0]) + (" and its equals" if len(own) > 1 else "")
                firsts.append(f"{name} in {self.game(system)} ({q.text(own[q.column].iloc[0])})")
            yield f"by the {q.term.words}, first place goes to {series(firsts)}"

    def _disagree(self, q: Quantity) -> Iterator[str]:
        row = self.answer.frame.iloc[0]
        if not row["gap_lo"] > 0:
            yield f"the games nowhere surely disagree on the {q.term.words}"
            return
        yield f"the games differ by up to {q.change(row['gap'])}{q.points} on the {q.term.words}"
        ends = (row[end] for end in ("highest", "lowest"))
        figures = (f"{q.text(row[f'{q.column}_{name}'])} in {self.game(name)}" for name in ends)
        yield f"the widest gap{self._row(row)} is between {series(figures)}"

    def _stats(self, q: Quantity) -> Iterator[str]:
        name, frame = self.question.get("measure") or USUAL[self.study], self.answer.frame
        column = next(str(c) for c in frame if str(c).endswith("_per_point"))
        q = self.quantity(column.removesuffix("_per_point") or name)
        bought = frame[frame["role"].isin(["primary", "skill"])]
        sure = bought[(bought[f"{column}_lo"] > 0) | (bought[f"{column}_hi"] < 0)]
        best = sure.iloc[(-sure[column].abs()).argsort(kind="stable")].drop_duplicates("system")
        each = [
            f"{stat_name(row['system'], row['stat'])} in {self.game(row['system'])} "
            f"({q.change(row[column])}{q.points})"
            for _, row in best.iterrows()
        ]
        if each:
            yield f"a point moves the {q.term.words} most for {series(each)}"
        else:
            yield f"no stat that can be bought surely moves the {q.term.words}"

    def _rulings(self, q: Quantity) -> Iterator[str]:
        row = self.answer.frame.iloc[0]
        if not (row["change_lo"] > 0 or row["change_hi"] < 0):
            yield f"no one ruling surely moves the {q.term.words}"
            return
        by = q.change(row["change"]) + q.points
        yield f"one ruling moves the {q.term.words} by as much as {by}"
        ruling = f"{plain(row['switch'])} = {row['value']}"
        yield f"that is {ruling}, in {self.game(row['system'])}{self._row(row)}"

    def _audit(self, q: Quantity) -> Iterator[str]:
        verdicts = self.answer.frame["verdict"]
        count = f"{(verdicts == 'differs').sum()} of {len(verdicts)}"
        yield f"{count} printed figures differ from what the book's own rules give"


def _averaged(quantity: Quantity, how: str) -> Quantity:
    heading, words, definition = quantity.term
    return quantity._replace(term=Term(f"{how} {heading}", f"{how} {words}", definition))


def _span(least: str, most: str) -> str:
    return f"is {most}" if least == most else f"runs from {least} to {most}"
