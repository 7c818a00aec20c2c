"""A list's changes, written into the user's own sheet."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from shootout.errors import InputError
from shootout.files import writing
from shootout.options import ONE, option
from shootout.results.finding import Finding
from shootout.results.tables import table_file
from shootout.spelling import option_text
from shootout.studies.arguments import several
from shootout.studies.question import Question
from shootout.studies.registry import Values
from shootout.studies.stats import sheet_file, sheets_in, write_sheet

F = TypeVar("F", bound=Finding)

WRITING = (
    option("out", None, "Write your sheet here, with the changes. A .json file gets the finding "
           "instead, to report or reproduce.", form="files"),
    option("overwrite", False, "Replace a file that Shootout did not write as this output, even "
           "your sheet itself.", **ONE),
)  # fmt: skip


class Outputs:
    """The files that `out` names. They are checked before the work, and not after it.

    A .json file gets the finding, unless the user's sheet is JSON too. Any other gets the sheet.
    """

    def __init__(self, out: Any, overwrite: bool, options: Values) -> None:
        paths, origins = [*map(Path, several(out, "out"))] if out else [], sheets_in(options)
        in_json = any(str(each).lower().endswith(".json") for each in origins)
        saves = [path for path in paths if path.suffix.lower() == ".json" and not in_json]
        sheets = [path for path in paths if path not in saves]
        if overwrite and not paths:
            raise InputError(f"There is no file to write. Add {option_text('out', 'FILE')}.")
        if sheets and not origins:
            raise InputError(
                f"{sheets[0]} would be your sheet with its changes, but none is given. Add "
                f"{option_text('catalogue', 'FILE')}, or name a .json file to save the finding."
            )
        self._options = options
        self._saves = [table_file(path, overwrite) for path in saves]
        self.sheets = [sheet_file(path, overwrite, options) for path in sheets]
        for output in (*self._saves, *self.sheets):
            output.check()

    def write(
        self,
        found: F,
        question: Question,
        settings: Iterable[tuple[str, Any]],
        stopped: bool = False,
    ) -> F:
        """A sheet that cannot be written must not cost the finding."""
        with writing(announced=True) as batch:
            batch.stopped = stopped
            for output in self._saves:
                output.write(found.render("json").encode())
            try:
                catalogue = question.catalogue
                for setting, value in settings if self.sheets else ():
                    catalogue = catalogue.with_setting(setting, value, catalogue.specs)
                for output in self.sheets:
                    write_sheet(output, catalogue, question, self._options)
            except InputError as error:
                raise InputError(f"{found.render()}\n{error}") from None
        return found
