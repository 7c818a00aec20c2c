"""JSON and DataFrames: records whose keys serve as headers."""

import json
from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any

from shootout.catalogue.entries import MODELS
from shootout.catalogue.names import as_key
from shootout.catalogue.sheets.worksheet import Book, Edits, Worksheet, check_size
from shootout.catalogue.toml import HEADINGS
from shootout.errors import InputError
from shootout.files import decoded

if TYPE_CHECKING:
    import pandas as pd

SHAPE = 'Give [{"name": ...}, ...], as pandas saves with orient="records", or {"weapon": [...]}.'
_FIELDS = {field for model in MODELS.values() for field in model.model_fields}
_MAX_DEPTH = 4
_AMMUNITION = "ammo", "ammunition", "cartridges"
_GROUP_KEYS = "name", "title", "id", "category", "type", "description", "note"

Record = MutableMapping[str, Any]


def read_json(book: Book) -> None:
    text = decoded(book.data, book.file)
    check_size(book.file, 0, 0, sum(map(text.count, "[{,")) // 2)  # about, before parsing
    read_document(book, _document(text, book.file))


def read_document(book: Book, document: Any) -> None:
    lists = _lists(document, book.file)
    if "" not in lists and (others := [repr(key) for key in document if key not in lists]):
        book.notes.append(f"{book.file}: No entries are under {', '.join(others)}: left out.")
    for heading, records in lists.items():
        check_size(book.file, len(records), 0, 0)
        entry_type = "weapon" if as_key(heading) in _AMMUNITION else HEADINGS.get(as_key(heading))
        sheet = Worksheet(
            book.file, heading, heading or "entry", entry_type=entry_type, records=True
        )
        leaves = (_leaves(each, book.kept_whole) for each in records)
        flat = [{key: within[last] for key, within, last in each} for each in leaves]
        headers = list(dict.fromkeys(key for record in flat for key in record))
        check_size(book.file, len(flat), len(headers), len(flat) * len(headers))
        book.add(sheet, 0, headers)
        for number, record in enumerate(flat, 1):
            book.add(sheet, number, [_plain(record.get(header)) for header in headers])
        book.sheets.append(sheet)


def patched_json(book: Book, edits: Mapping[str, Edits]) -> bytes:
    """The document with new values where the old ones were, however deep."""
    document = _document(decoded(book.data, book.file), book.file)
    lists = _lists(document, book.file)
    for sheet in book.sheets:
        changes = edits.get(sheet.tab, {})
        headers = dict(enumerate(sheet.rows.get(0, [])))
        headers |= {column: header for (row, column), header in changes.items() if row == 0}
        for (row, column), value in changes.items():
            if row:
                record, header = lists[sheet.tab][row - 1], headers[column]
                leaves = _leaves(record, book.kept_whole)
                homes = {key: (within, last) for key, within, last in leaves}
                outer, _, inner = header.partition(".")
                nested = inner and isinstance(record.get(outer), dict)
                within, last = homes.get(header) or (
                    (record[outer], inner) if nested else (record, header)
                )
                within[last] = value
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode(errors="replace")


def _document(text: str, file: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> Record:
        record: Record = {}
        for key, value in pairs:
            if key in record:
                raise InputError(f"the key {key!r} is given twice in one object")
            record[key] = value
        return record

    try:
        return json.loads(text, object_pairs_hook=unique)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f'{file} is not valid JSON: {error}. Give each key once, put text in "straight '
            'quotes", and leave out comments, code fences and any comma after a last item.'
        ) from None


def _lists(document: Any, file: str) -> dict[str, list[Record]]:
    """Each list of entries, under its heading."""
    headed = {
        key: value
        for key, value in (document.items() if isinstance(document, dict) else ())
        if (isinstance(value, dict) and as_key(key) in HEADINGS)
        or (isinstance(value, dict) and as_key(key) in _AMMUNITION and _are_records(value.values()))
        or (isinstance(value, list) and any(isinstance(each, dict) for each in value))
    }
    return {
        key: list(_ungrouped(_records(value, key, file), key))
        for key, value in (headed or {"": document}).items()
    }


def _are_records(values: Collection[Any]) -> bool:
    return bool(values) and all(isinstance(each, dict) for each in values)


def _ungrouped(records: list[Record], heading: str, depth: int = 1) -> Iterator[Record]:
    """A record that only names a list of entries is a group. Its name becomes their column."""
    for record in records:
        lists = [
            key
            for key, value in record.items()
            if isinstance(value, list) and _holds_entries(key, heading)
        ]
        rest = [key for key in record if key not in lists]
        members = [each for key in lists for each in record[key]]
        labelled = all(as_key(key) in _GROUP_KEYS for key in rest)
        if not (
            lists and labelled and depth < _MAX_DEPTH and all(isinstance(m, dict) for m in members)
        ):
            yield record
            continue
        labels = {"group" if as_key(key) == "name" else f"group {key}": record[key] for key in rest}
        for member in _ungrouped(members, heading, depth + 1):
            yield ChainMap(member, labels)


def _holds_entries(key: str, heading: str) -> bool:
    """A fighter's list of weapons is gear, and makes no group of the fighter."""
    inner, outer = HEADINGS.get(as_key(key)), HEADINGS.get(as_key(heading))
    if inner:
        return outer in (None, inner)
    return outer != "fighter" and as_key(key) in (as_key(heading), "items", "entries")


def _records(given: Any, heading: str, file: str) -> list[Record]:
    """From a list of entries, one entry, or entries under their names."""
    # What pandas saves by default looks like these, with columns for entries and numbers for keys.
    named = isinstance(given, dict) and not all(key.isdigit() for key in given)
    if named and not all(isinstance(x, dict | list) for x in given.values()):
        return [given]
    if named and all(isinstance(x, dict) for x in given.values()):
        inner = {as_key(key) for record in given.values() for key in record}
        if not _FIELDS & {*map(as_key, given)} and not any(key.isdigit() for key in inner):
            return [ChainMap(record, {"name": name}) for name, record in given.items()]
    if not isinstance(given, list):
        raise InputError(f"{file} holds no list of entries. {SHAPE}")
    for number, record in enumerate(given, 1):
        if not isinstance(record, dict):
            raise InputError(f"{file}, {heading or 'entry'} {number} is no object. {SHAPE}")
    return given


def _leaves(
    record: Record, whole: Collection[str], path: str = "", depth: int = 1
) -> Iterator[tuple[str, Record, str]]:
    """Each value's dotted key, with the object that holds it and its key in that."""
    for key, value in record.items():
        if isinstance(value, dict) and depth < _MAX_DEPTH and as_key(key) not in whole:
            yield from _leaves(value, whole, f"{path}{key}.", depth + 1)
        else:
            yield path + key, record, key


def read_frame(book: Book, frame: "pd.DataFrame") -> None:
    """Rows are counted from 1. An index of names, or one that has a name, is a column too."""
    check_size(book.file, *frame.shape, frame.size)
    headers = [
        ".".join(str(part) for part in header if part != "")
        if isinstance(header, tuple)
        else str(header)
        for header in frame.columns
    ]
    columns = [frame.iloc[:, n] for n in range(len(headers))]
    for level, name in reversed(list(enumerate(frame.index.names))):
        index = frame.index.get_level_values(level)
        if (name is not None or index.inferred_type == "string") and name not in headers:
            headers.insert(0, "" if name is None else str(name))
            columns.insert(0, index.to_series())
    sheet = Worksheet(book.file, records=True)
    book.sheets.append(sheet)
    book.add(sheet, 0, headers)
    values = [each.astype(object).where(each.notna(), None).tolist() for each in columns]
    for number, cells in enumerate(zip(*values, strict=True), 1):
        book.add(sheet, number, [_plain(cell) for cell in cells])


def _plain(value: object) -> object:
    """Without NumPy's types, and with NaN as the empty cell that pandas means by it."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float) and value != value:
        return None
    return list(value) or None if isinstance(value, list | tuple | set) else value
