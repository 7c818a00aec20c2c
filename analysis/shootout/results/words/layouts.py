"""Tables for a reader: plain headings, even precision and units, with the margin said once."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from shootout.errors import unknown
from shootout.notes import Level, Note, NoteKind, listed
from shootout.options import OPTIONS
from shootout.results.tables import Table, key_text, rounded_percent
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import PER_HIT, capital

MAX_KEYS_WITH_BRACKETS = 2  # with more, a row would not fit on a line
NOT_COVERED = NoteKind("not_covered", Level.WARNING, "Not covered in {game}: {reasons}.")


def side_by_side(
    words: Words, measure: str | None, notes: Sequence[str], column: str = "", title: str = ""
) -> Table:
    """One measure, with a row for each match-up and a column for each game.

    Its frame has the figures themselves, under the systems' names. `column` holds them, if
    that is not the measure's own.
    """
    frame, quantity = words.answer.frame, words.quantity(measure)
    if (column := column or quantity.column) not in frame:
        known = (str(name)[:-3].partition("_")[2] for name in frame if str(name).endswith("_lo"))
        raise unknown("measure", measure, known)
    keys = words.varied or [next(key for key in ("night", "weapon", "armour") if key in frame)]
    row = frame.groupby(keys, sort=False, dropna=False, observed=True).ngroup()
    rows = frame.loc[~row.duplicated(), keys].reset_index(drop=True)
    shown, texts = shown_keys(words, rows), _texts(frame, quantity._replace(column=column))
    title = title or f"{capital(quantity.term.words)}:"
    if column.endswith(PER_HIT) and len(keys) <= MAX_KEYS_WITH_BRACKETS:
        per_attack = _texts(frame, quantity._replace(column=column.removesuffix(PER_HIT)))
        texts += " (" + per_attack.str.strip() + ")"
        title = f"{capital(quantity.term.words)}, and in brackets per attack:"
    texts = with_gaps(words, texts)
    for system in words.systems:
        own = frame["system"] == system
        rows[system] = frame.loc[own, column].set_axis(row[own])
        shown[words.game(system)] = texts[own].set_axis(row[own]).reindex(rows.index, fill_value="")
    return opened(words, title, rows, shown, [*_lacking(words), *notes], words.found(measure))


def chief_measures(words: Words, measures: Sequence[str], notes: Sequence[str]) -> Table:
    """A row for each cell of a result."""
    frame, quantities = words.answer.frame, [words.quantity(name) for name in measures]
    shown = shown_keys(words, frame[[*words.varied, "system"]])
    for place, quantity in enumerate(quantities):
        texts = _texts(frame, quantity).drop(words.gaps.index).reindex(frame.index, fill_value="")
        shown[heading(words, quantity)] = texts if place else with_gaps(words, texts)
    found, whole = words.found(among=quantities), words.margin(*quantities)
    if whole and whole not in found:  # it covers the summary's own figures too
        found = [*(each for each in found if each != words.margin(words.quantity(None))), whole]
    return opened(words, "", frame, shown, [*_lacking(words), *notes], found)


def opened(
    words: Words,
    title: str,
    frame: pd.DataFrame,
    shown: pd.DataFrame,
    notes: Sequence[str],
    found: Sequence[str] = (),
    main: Sequence[str] = (),
) -> Table:
    """A table under the answer's summary. `found` is that of a measure other than the usual."""
    return Table(
        title,
        frame,
        shown.reset_index(drop=True),
        notes,
        words.provenance,
        opening=[words.asked(), *(found or words.found())],
        source=words.source(),
        labels=words.note_labels,
        main=main,
    )


def heading(words: Words, quantity: Quantity) -> str:
    """Beside chances per hit, the others say that they are per attack."""
    beside = words.leads_per_hit and quantity.column + PER_HIT in words.answer.frame
    return quantity.term.heading + " per attack" * beside


def with_gaps(words: Words, texts: "pd.Series[str]") -> "pd.Series[str]":
    shorts = pd.Series([why.short for why in words.gaps], words.gaps.index, object)
    return texts.mask(texts.index.isin(shorts.index), shorts)


def shown_keys(words: Words, rows: pd.DataFrame) -> pd.DataFrame:
    def text(key: str, value: Any) -> str:
        if key in OPTIONS and OPTIONS[key].form in ("weapon", "armour", "fighter"):
            return words.name(value)
        # A number speaks for itself under its heading, as does a sweep's stat or switch.
        # But a fight's row counts the night so far.
        bare = "." in key or (key in OPTIONS and OPTIONS[key].spec.type in (int, float))
        return key_text(value) if bare and key != "fight" else words.phrase(key, value)

    columns = {words.parameter(str(k)): [text(str(k), v) for v in rows[k]] for k in rows}
    return pd.DataFrame(columns, index=rows.index)


def _texts(frame: pd.DataFrame, quantity: Quantity) -> "pd.Series[str]":
    """All to one decimal place, or all whole. Rounding never makes a chance look like 0 or 100."""
    values = frame[quantity.column].astype(float) * (100 if quantity.is_chance else 1)
    whole = not quantity.is_chance and (values.dropna() % 1 == 0).all()
    signed, per_cent = quantity.column == "difference", quantity.is_chance

    def text(value: float) -> str:
        if pd.isna(value):
            return "" if per_cent else "never"
        if per_cent and not signed:
            return rounded_percent(value / 100)
        said = f"{value:{'+' if signed else ''}.{0 if whole else 1}f}"
        return "<0.1" if said == "0.0" and value else said

    texts = values.map(text)
    return texts.str.rjust(int(texts.str.len().max()))


def _lacking(words: Words) -> list[Note]:
    frame = words.answer.frame
    rows = frame.dropna(subset="not_covered") if "not_covered" in frame else frame[:0]
    return [
        NOT_COVERED(game=words.game(system), reasons=listed(own["not_covered"], 3, "; "))
        for system, own in rows.groupby("system", sort=False, observed=True)
    ]
