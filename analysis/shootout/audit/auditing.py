"""Recomputes all that the books print, and says what differs."""

from collections.abc import Iterator

import pandas as pd

from shootout.audit import weapons
from shootout.audit.bench import Book
from shootout.audit.books import EXAMPLES, FITTED_STATS, MISMATCHES
from shootout.audit.example import Example, matches
from shootout.errors import InputError, NotCovered
from shootout.game.system import System
from shootout.notes import Level, NoteKind
from shootout.options import ONE, OPTIONS, option
from shootout.results.finding import Finding, readable
from shootout.results.grid import Grid, leaning_on
from shootout.results.tables import key_text
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import Term
from shootout.studies.arguments import Settings, Several
from shootout.studies.provenance import provenance
from shootout.studies.question import ask
from shootout.studies.signatures import command

VERDICTS = AGREES, FITTED, DIFFERS, UNCHECKED = "agrees", "fitted", "differs", "unchecked"
COLUMNS = ["system", "type", "section", "what", "printed", "computed", "verdict", "cause"]
STAT_COLUMNS = ["system", "weapon", "kind", "stat", "published", "formula", "unrounded"]
UNEXPLAINED = "It agrees under the default rulings."
TERMS = (
    "'Fitted' agrees only because we took a lost value from that example. 'Unchecked' has no "
    "formula, or has lost what it needs. Causes are our guesses."
)

CAUSE = NoteKind("cause", Level.DECISIVE, "Cause {number}: {cause}")
TALLY = NoteKind("tally", Level.DETAIL, "{game}, {type}s: {counts}.")

Row = tuple[str, str, str, str, str, str]  # the columns from the section on


class Audit(Finding):
    study = "audit"
    answers = ("computed",)
    heading = "The books against their own rules"
    charts = ("formulas.formulas",)
    titles = {
        "counts": "How many printed figures have each verdict.",
        "weapons": "Each published weapon stat, beside the book's own formula.",
    }

    def undecided(self) -> list[str]:
        return []

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        return Quantity("verdict", Term("verdict", "verdict"), False)

    def asked(self, words: Words) -> str:
        return "The books' worked examples and weapon stats, against their own rules."

    def found(self, words: Words, quantity: Quantity) -> Iterator[str]:
        verdicts = self.frame["verdict"]
        count = f"{(verdicts == DIFFERS).sum()} of {len(verdicts)}"
        yield f"{count} printed figures differ from what the book's own rules give"
        if unchecked := (verdicts == UNCHECKED).sum():
            yield f"another {unchecked} could not be checked"

    def source_line(self, words: Words) -> str:
        return " ".join([self.method(), *(f"Rules changed: {e}." for e in words.changed_rules())])

    def laid_out(self, words: Words) -> pd.DataFrame:
        rows = _shown(self.frame, words.question["everything"])
        numbers = {cause: str(number) for number, cause in _causes(rows)}

        def what(system: str, kind: str, text: str) -> str:
            weapon, _, stat = text.rpartition(": ")
            return text if kind == "example" else f"{weapon}: {words.stat(system, stat)}"

        shown = rows.assign(
            what=[*map(what, rows["system"], rows["type"], rows["what"])],
            cause=[numbers.get(cause, "") for cause in rows["cause"]],
        )
        return readable(words, shown.drop(columns="type").reset_index(drop=True))


@command(
    Audit,
    own=[option("everything", False, "Print what agrees, too.", **ONE)],
    shared=[OPTIONS["system"], OPTIONS["rule"]],
)
def audit(
    *,
    system: Several[str | System] | None = None,
    rule: Settings | None = None,
    everything: bool = False,
) -> Audit:
    """Every worked example and published weapon stat of the three books, by their own rules.

    Args:
        system: The book to check, or a list of them: "asmrb", "leadchrome" or "dkon". The default
            is all three.
        rule: Switches to change first, such as `{"asmrb.piercing": False}`, to see whether another
            ruling fits a book better. `shootout.rules` lists them.
        everything: Print every figure, not only those that differ from the book. The `frame`
            always has them all.

    Returns:
        A finding with a row for each figure: what the book prints, what its rules give, and
        whether they agree.

    Example:
        >>> import shootout as so
        >>> figures = so.audit(system="dkon").frame
        >>> errata = figures[figures["verdict"] == "differs"]
        >>> list(errata.columns)
        ['system', 'type', 'section', 'what', 'printed', 'computed', 'verdict', 'cause']
    """
    question = ask({"system": system, "rule": rule})
    rows, stats = [], []
    for each in question.systems:
        if each.name not in EXAMPLES:
            raise InputError(
                f"{each.name} has no book to audit. Choose from {', '.join(EXAMPLES)}."
            )
        book, causes = Book(each), weapons.causes(MISMATCHES[each.name])
        rows += [(each.name, "example", *checked(book, one)) for one in EXAMPLES[each.name]]
        for stat in weapons.published(book):
            cause = causes.get((stat.weapon.name, stat.stat), UNEXPLAINED)
            rows.append((each.name, "weapon stat", *_stat_row(stat, cause)))
            if found := stat.formula:
                about = each.name, stat.weapon.name, stat.weapon.kind, stat.stat
                unrounded = found.value if found.unrounded is None else found.unrounded
                stats.append((*about, stat.printed, found.value, unrounded))

    frame = pd.DataFrame(rows, columns=COLUMNS)
    counts = frame.groupby(["system", "type"], sort=False)["verdict"].value_counts().unstack()
    counts = counts.reindex(columns=VERDICTS).fillna(0).astype(int).rename_axis(columns=None)
    record = provenance("audit", question, [])
    systems = record["systems"]
    for about_system in systems.values():
        about_system["stats"] = {}
    leaning = Grid(pd.DataFrame({"system": [*systems], "house_rules": ""}), record).house_rules()
    record |= {
        "exact": True,
        "trials": 0,
        "entries": [],
        "question": {"system": [*systems], "everything": bool(everything)},
        "method": f"Recomputed by Shootout {record['shootout']}, on nominal loads.",
        "house_rules": leaning,
        "notes": [],
    }
    notes: list[str] = [CAUSE(number=n, cause=c) for n, c in _causes(_shown(frame, everything))]
    for row in counts.reset_index().to_dict("records"):
        tally = [f"{verdict} {row[verdict]}" for verdict in VERDICTS]
        notes.append(TALLY(game=systems[row["system"]]["title"], type=row["type"], counts=tally))
    details = {"counts": counts.reset_index(), "weapons": pd.DataFrame(stats, columns=STAT_COLUMNS)}
    return Audit.of(frame, [*notes, TERMS, *leaning_on(leaning, record)], record, details)


def _shown(frame: pd.DataFrame, everything: bool) -> pd.DataFrame:
    return frame if everything else frame[frame["verdict"] == DIFFERS].drop(columns="verdict")


def _causes(rows: pd.DataFrame) -> Iterator[tuple[int, str]]:
    return enumerate(filter(None, rows["cause"].unique()), 1)


def checked(book: Book, example: Example) -> Row:
    printed = example.section, example.what, _text(example.printed)
    if example.compute is None:
        return *printed, "", UNCHECKED, example.lost
    try:
        computed = example.compute(book)
    except (InputError, NotCovered) as reason:
        return *printed, "", UNCHECKED, f"These rulings cannot play it: {reason}"
    if not matches(example.printed, computed, example.about):
        cause = example.erratum.cause if example.erratum else example.otherwise or UNEXPLAINED
        return *printed, _text(computed), DIFFERS, cause
    return *printed, _text(computed), *_agreeing(example.fitted)


def _stat_row(stat: weapons.Published, cause: str) -> Row:
    printed, found = (
        ("Weapons", f"{stat.weapon.name}: {stat.stat}", _text(stat.printed)),
        stat.formula,
    )
    if found is None:
        return *printed, "", UNCHECKED, "No formula gives it from what is known."
    computed = _text(found.value) + ("" if found.unrounded is None else f" ({found.unrounded:.2f})")
    if not matches(stat.printed, found.value):
        return *printed, computed, DIFFERS, cause
    return *printed, computed, *_agreeing(FITTED_STATS.get((stat.weapon.name, stat.stat), ""))


def _agreeing(fitted: str) -> tuple[str, str]:
    return (FITTED, f"It gave us {fitted}.") if fitted else (AGREES, "")


def _text(figure: object) -> str:
    if isinstance(figure, tuple):
        return ", ".join(map(_text, figure))
    return key_text(round(figure, 2) if isinstance(figure, float) else figure)
