"""From a file or a DataFrame to raw rows."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from shootout.catalogue.raw import Parsed
from shootout.catalogue.sheets.formats import opened
from shootout.catalogue.sheets.shown_units import clashes
from shootout.catalogue.sheets.stated import Stated
from shootout.catalogue.sheets.tables import parse_tables, tables_in
from shootout.catalogue.stats import StatSpecs
from shootout.catalogue.toml import parse_toml, read_toml

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Origin", "is_toml", "read", "read_toml"]

Origin: TypeAlias = "str | Path | pd.DataFrame"


def is_toml(origin: Origin) -> bool:
    return isinstance(origin, str | Path) and Path(origin).suffix.casefold() == ".toml"


def read(origin: Origin, specs: StatSpecs, stated: Stated) -> Parsed:
    if is_toml(origin):
        return parse_toml(Path(str(origin)).expanduser())
    tables, parsed = tables_in(opened(origin, specs, stated), specs, stated)
    parsed.faults += clashes(tables)
    return parse_tables(tables, parsed)
