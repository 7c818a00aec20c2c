"""The answer to a balance question. Each analysis has a subclass, with its words and its tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Self

import pandas as pd

from shootout.errors import InputError, unknown
from shootout.notes import Level, NoteKind
from shootout.options import OPTIONS
from shootout.results.answer import Answer
from shootout.results.provenance import Provenance, Told, situation_of
from shootout.results.tables import BRIEF_ROWS, Table, as_json, format_of, key_text, table_file
from shootout.results.words import Quantity, Words
from shootout.results.words.layouts import opened
from shootout.results.words.naming import Naming
from shootout.results.words.terms import NO_RULE, capital, plain, series, whole_percent

MAX_UNFINISHED = 0.5  # a share of the fights, past which there is no verdict
MATCH_UPS = ["match_up", "first_leads", "second_leads"]  # the columns that hold one
NAMES = ["name", "fighter", "first", "second", "third", "opponent", "prefers", "other_prefers"]

UNVERIFIED = NoteKind(
    "unverified", Level.HOUSE_RULE, "Shipped figures for {column} are typical, and unverified"
)


@dataclass(frozen=True, repr=False)
class Finding(Table, Answer):
    """Its provenance is a result's, with `study` naming the function that made it, `question`
    the arguments that make it again, and `method`, `house_rules` and `caveats` as a reader is
    told them."""

    provenance: Provenance = field(default_factory=dict)  # type: ignore[assignment]
    details: dict[str, pd.DataFrame] = field(default_factory=dict)  # further tables, by name

    study: ClassVar[str]
    titles: ClassVar[Mapping[str, str]] = {}  # of its further tables
    spare: ClassVar[tuple[str, ...]] = ()  # the columns that a short table can best do without
    brief_rows: ClassVar[int] = BRIEF_ROWS
    answers: ClassVar[tuple[str, ...]] = ()  # the headings of its tables' main figures
    has_fixed_rows: ClassVar[bool] = False  # no dice decide which its frame lists

    @classmethod
    def of(
        cls,
        frame: pd.DataFrame,
        notes: Sequence[str],
        provenance: Provenance,
        details: Mapping[str, pd.DataFrame] = {},
    ) -> Self:
        bare = cls("", frame, pd.DataFrame(), notes, provenance, dict(details))
        words = Words(bare)
        return replace(bare, title=words.asked(), shown=bare.laid_out(words))

    @property
    def told(self) -> Told:
        return self.provenance["told"]

    @property
    def base_study(self) -> str:
        return str(self.provenance["question"].get("study", "compare"))

    def method(self) -> str:
        return self.provenance["method"]

    def house_rules(self) -> list[str]:
        return list(self.provenance["house_rules"])

    def caveats(self) -> list[str]:
        return list(self.provenance.get("caveats", ()))

    def undecided(self) -> list[str]:
        shares = self.told.get("unfinished", {})
        return [system for system, share in shares.items() if share > MAX_UNFINISHED]

    def comparable(self, again: "Finding", frame: pd.DataFrame) -> list[str]:
        """The columns of one of its tables that a run on other dice should match, within luck."""
        return [name for name in frame.columns if f"{name}_lo" in frame]

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        term = words.term((measure or words.question["measure"]).removeprefix("p_"))
        found = Quantity(self.told.get("column", "p"), term, self.told["times"] == 100)
        return found if found.is_chance else found.averaged()

    def topic(self, words: Words) -> str:
        """What was asked, as a clause."""
        return words.match_up()

    def asked(self, words: Words) -> str:
        return f"{capital(self.topic(words))}.{words.left_out} {words.unsolved}".rstrip()

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        """As `found`, given that there are figures to tell of."""
        raise NotImplementedError

    def found(self, words: Words, quantity: Quantity) -> Iterator[str]:
        if len(words.gaps) and len(words.gaps) == len(self.frame):
            why = next((each.long for each in words.gaps if each != NO_RULE), None)
            yield f"there is no figure, since {why or 'no game here has rules or stats for it'}"
            return
        verdicts = self.verdicts(words, quantity)
        if unfinished := series(
            f"{whole_percent(share)}{f' of the {words.trial}s' * (not place)} in {words.game(name)}"
            for place, (name, share) in enumerate(self.told.get("unfinished", {}).items())
        ):
            if {*words.systems} <= {*self.undecided()}:
                yield f"there is no verdict, since {unfinished} were unfinished"
                return
            yield f"with {unfinished} unfinished, {next(verdicts)}"
        yield from verdicts

    def source_line(self, words: Words) -> str:
        typical = " Shipped prices, weights and the like are typical, and unverified."
        return words.how_made() + typical * bool(UNVERIFIED.among(self.house_rules()))

    def main_headings(self, words: Words, shown: pd.DataFrame) -> list[str]:
        """Those that a table's main figure may have, best first."""
        measure = words.quantity().term.heading
        return [*self.answers, f"{measure}, %", measure, "chance"]

    def laid_out(self, words: Words) -> pd.DataFrame:
        """Its `frame`, as text for a reader."""
        return self.detail(words, self.frame)

    def detail(self, words: Words, frame: pd.DataFrame) -> pd.DataFrame:
        """A further table, likewise. Each interval is beside its figure."""
        shown = frame.dropna(axis=1, how="all") if len(frame) else frame
        shown = shown.astype(object).map(_cell)
        for name in [name for name in shown if f"{name}_lo" in shown]:
            low, high = shown.pop(f"{name}_lo"), shown.pop(f"{name}_hi")
            bounds = " (" + low + " to " + high + ")"
            shown[name] = shown[name].where(low == high, shown[name] + bounds)
        return readable(words, shown.rename(columns={"p": "chance"}))

    def table(self, show: str | None = None) -> Table:
        """The answer, or the one of its `details` that `show` names."""
        if show is None:
            return self
        if not self.details:
            raise InputError(f"This {self.study} has no further table to show, such as {show!r}.")
        if show not in self.details:
            raise unknown(f"table of {self.study}", show, self.details)
        frame, words = self.details[show], Words(self)
        title = self.titles.get(show, f"In detail: {show}.") + " There are none." * frame.empty
        shown, notes = self.detail(words, frame), [*self.caveats(), self.method()]
        return opened(words, title, frame, shown, notes, main=self.main_headings(words, shown))

    def for_reader(self) -> Table:
        """The answer. Its opening sentences stand in for its own title."""
        words = Words(self)
        shown = self.laid_out(words)
        main = self.main_headings(words, shown)
        return opened(words, "", self.frame, shown, self.notes, main=main)

    def side_by_side(self, measure: str | None = None) -> Table:
        """The figure of a diff or a rank, with a column for each system."""
        if measure not in (None, self.provenance["question"].get("measure")):
            raise InputError(
                f"This {self.study} did not measure {measure!r}. Run it for that measure."
            )
        return self.by_game(Words(self))

    def by_game(self, words: Words) -> Table:
        raise InputError(
            f"A {self.study} has no one figure to put side by side. Print it as it is."
        )

    def brief(self, spare: Sequence[str] = (), rows: int | None = None) -> Table:
        return self.for_reader().brief([*spare, *self.spare], rows or self.brief_rows)

    def html(self) -> str:
        return self.for_reader().html()

    def render(self, form: str = "table", show: str | None = None) -> str:
        if show is not None:
            return self.table(show).render(form)
        if form != "json":
            return super().render(form) if form == "csv" else self.for_reader().render(form)
        text = {"title": self.title, "notes": list(self.notes), "shown": self.shown}
        details = {  # with no rows, it would have no columns either
            f"details.{name}": frame if len(frame) else frame.to_dict("list")
            for name, frame in self.details.items()
        }
        return as_json(provenance=self.provenance, rows=self.frame, **text, **details)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Finding":
        frame, shown = pd.DataFrame(saved["rows"]), pd.DataFrame(saved["shown"])
        names = [name for name in saved if name.startswith("details.")]
        details = {name.removeprefix("details."): pd.DataFrame(saved[name]) for name in names}
        return cls(saved["title"], frame, shown, saved["notes"], saved["provenance"], details)

    def save(self, path: str | Path, show: str | None = None, *, overwrite: bool = False) -> None:
        """As .json, which loads again, or as a table: .csv, .md or .txt."""
        table_file(path, overwrite).write(self.render(format_of(path), show).encode())


def match_up_in_words(words: Naming, stored: str) -> str:
    """A frame holds a match-up as its keys, such as "M14, none, range_m 30"."""

    def phrase(part: str) -> str:
        key, _, text = part.partition(" ")
        if text and key in (*OPTIONS, *situation_of(words.provenance)):
            given = words.question.get(key)
            values = {key_text(each): each for each in given} if isinstance(given, list) else {}
            return words.phrase(key, values.get(text, text))
        return words.phrase("armour", part)  # which names a weapon just as well

    return ", ".join(map(phrase, stored.split(", "))) if stored else ""


def case_in_words(words: Words, row: Mapping[Any, Any]) -> str:
    """A row's game and, if there are several, its match-up."""
    label = words.label({key: row[key] for key in words.varied})
    return f"in {words.game(row['system'])}" + f" ({label})" * bool(label)


def readable(words: Words, shown: pd.DataFrame) -> pd.DataFrame:
    """A table of text, with the reader's names for all that is in it."""
    texts: dict[str, Any] = {"switch": plain, **dict.fromkeys(NAMES, words.name)}
    texts |= dict.fromkeys(MATCH_UPS, lambda stored: match_up_in_words(words, stored))
    named = {
        name: shown[name].map({each: text(each) for each in shown[name].unique()})
        for name, text in texts.items()
        if name in shown
    }
    return words.readable(shown.assign(**named))


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    return f"{value:.4g}" if isinstance(value, float) and abs(value) < 100 else key_text(value)
