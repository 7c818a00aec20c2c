"""A list's changes, written into the user's own sheet."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from shootout.catalogue import Catalogue, Entry
from shootout.errors import InputError
from shootout.results.finding import Finding
from shootout.spelling import option_text
from shootout.studies.arguments import several
from shootout.studies.question import Question
from shootout.studies.registry import Values
from shootout.studies.sources import sources_in
from shootout.studies.stats import check_sheet, write_sheet


class Outputs:
    """The files that `out` names. They are checked before the work, and not after it.

    A .json file gets the finding, unless the user's sheet is JSON too. Any other gets the sheet.
    """

    def __init__(self, out: Any, overwrite: bool, options: Values) -> None:
        paths = [Path(each).expanduser() for each in several(out, "out")] if out else []
        given = options.get("catalogue")
        origins = [] if isinstance(given, Catalogue) else sources_in(given)
        origins = [each for each in origins if not isinstance(each, Entry)]
        in_json = any(str(each).lower().endswith(".json") for each in origins)
        self._options = options
        self._saves = [path for path in paths if path.suffix.lower() == ".json" and not in_json]
        self.sheets = [path for path in paths if path not in self._saves]
        if overwrite and not paths:
            raise InputError(f"There is no file to write. Add {option_text('out', 'FILE')}.")
        if self.sheets and not origins:
            raise InputError(
                f"{self.sheets[0]} would be your sheet with its changes, but none is given. Add "
                f"{option_text('catalogue', 'FILE')}, or name a .json file to save the finding."
            )
        for path in paths:
            if not path.parent.is_dir():
                raise InputError(f"There is no folder {path.parent}. Make it, or name another.")
        for path in self.sheets:
            check_sheet(path, overwrite, options)

    def write(
        self, found: Finding, question: Question, settings: Iterable[tuple[str, Any]]
    ) -> Finding:
        """A sheet that cannot be written must not cost the finding."""
        tell, catalogue = logging.getLogger("shootout").warning, question.catalogue
        for path in self._saves:
            found.save(path)
            tell(f"Wrote {path}")
        for setting, value in settings if self.sheets else ():
            catalogue = catalogue.with_setting(setting, value, catalogue.specs)
        for path in self.sheets:
            try:
                write_sheet(path, catalogue, question, self._options)
            except InputError as error:
                raise InputError(f"{found.render()}\n{error}") from None
            tell(f"Wrote {path}")
        return found
