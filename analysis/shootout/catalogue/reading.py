"""From a file or a DataFrame to raw rows."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from shootout.catalogue.raw import Sheet
from shootout.catalogue.sheets.formats import opened
from shootout.catalogue.sheets.stated import Stated
from shootout.catalogue.sheets.tables import sheet_of, tables_in
from shootout.catalogue.stats import StatSpecs
from shootout.catalogue.toml import read_toml, toml_sheet

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Origin", "is_toml", "read", "read_toml"]

Origin: TypeAlias = "str | Path | pd.DataFrame"


def is_toml(origin: Origin) -> bool:
    return isinstance(origin, str | Path) and Path(origin).suffix.casefold() == ".toml"


def read(origin: Origin, specs: StatSpecs, stated: Stated) -> Sheet:
    if is_toml(origin):
        return toml_sheet(Path(str(origin)).expanduser())
    return sheet_of(*tables_in(opened(origin, specs, stated), specs, stated))
