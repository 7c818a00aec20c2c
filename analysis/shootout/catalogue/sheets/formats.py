"""Opens a source by what it is. A format's libraries load only when there is one to read."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from shootout.catalogue.sheets import delimited, records
from shootout.catalogue.sheets.headers import Vocabulary
from shootout.catalogue.sheets.stated import Stated
from shootout.catalogue.sheets.worksheet import MAX_BYTES, Book, over
from shootout.catalogue.stats import StatSpecs
from shootout.errors import InputError
from shootout.files import read_source

if TYPE_CHECKING:
    import pandas as pd

Origin: TypeAlias = "str | Path | pd.DataFrame"

DELIMITED = {".csv": ",", ".tsv": "\t", ".tab": "\t", ".txt": "\t"}
WORKBOOKS = ".xlsx", ".xlsm", ".ods"
DOCUMENTS = ".md", ".markdown", ".yaml", ".yml"  # read, and never written
MAX_DOCUMENT_MB = 5  # they are slow to parse
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_toml(origin: Origin) -> bool:
    return isinstance(origin, str | Path) and Path(origin).suffix.casefold() == ".toml"


def opened(origin: object, specs: StatSpecs, stated: Stated) -> Book:
    if not isinstance(origin, str | PathLike):
        return _frame(origin)
    path = Path(origin).expanduser()
    return book_of(path, read_source(path, "catalogue", MAX_BYTES), specs, stated)


def book_of(path: Path, data: bytes, specs: StatSpecs, stated: Stated) -> Book:
    stats = (pair for game in specs.values() for own in game.values() for pair in own.items())
    tables = frozenset(name for name, spec in stats if spec.holds and spec.holds[0] is dict)
    book = Book(str(path), path.suffix.casefold(), data, kept_whole=tables)
    if book.data.startswith(_OLD_EXCEL):
        raise InputError(
            f"{path} is an old .xls workbook, or has a password. Save it as .xlsx, without one."
        )
    if book.form not in (*DELIMITED, *WORKBOOKS, *DOCUMENTS, ".json"):
        raise InputError(
            f"{path} is not named as a catalogue. "
            "Give a .csv, .tsv, .xlsx, .ods, .json, .yaml, .md or .toml file."
        )
    if not book.data.strip():
        raise InputError(f"{path} is empty. Save or export it again.")
    if book.form in WORKBOOKS or book.data.startswith(_ZIP):
        _workbook(book)
    elif book.form == ".json":
        records.read_json(book)
    elif book.form in DOCUMENTS:
        _document(book)
    else:
        delimited.read(book, Vocabulary(specs, stated).score, stated.encoding)
    return book


def _document(book: Book) -> None:
    from shootout.catalogue.sheets import markdown, yaml_records

    if len(book.data) > MAX_DOCUMENT_MB * 10**6:
        raise over(book.file, MAX_DOCUMENT_MB, "MB")
    (yaml_records if book.form in (".yaml", ".yml") else markdown).read(book)


def _workbook(book: Book) -> None:
    from shootout.catalogue.sheets import archive, ods, xlsx

    with archive.damage_reported(book.file):
        parts = archive.parts_of(book.data, book.file)
        if "content.xml" in parts:
            book.form = ".ods"
            ods.read(book, parts)
        else:
            book.form = ".xlsm" if book.form == ".xlsm" else ".xlsx"
            xlsx.read(book, parts)


def _frame(origin: object) -> Book:
    import pandas as pd

    if not isinstance(origin, pd.DataFrame):
        raise InputError(
            f"A {type(origin).__name__} is no catalogue. Give a file's path, a DataFrame, "
            "or a Weapon, Armour or Fighter."
        )
    book = Book("the DataFrame", "")
    records.read_frame(book, origin)
    return book
