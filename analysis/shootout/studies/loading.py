"""Opens a result or a finding that was saved."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from shootout import registry
from shootout.errors import InputError
from shootout.files import read_text
from shootout.notes import restored
from shootout.results.provenance import FORMAT
from shootout.studies.registry import study_named
from shootout.studies.upgrading import upgrade_result


def load(path: str | Path) -> Any:
    """A result or a finding that was saved as JSON.

    Args:
        path: The .json file.

    Example:
        >>> load("pistols.json").plot("pistols.png")
    """
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder. Open a sweep with shootout.sweep.load.")
    if Path(path).suffix.lower() in (".png", ".svg", ".pdf"):
        raise InputError(f"{path} is a chart, which holds no figures. Save the result as .json.")
    text = read_text(path)
    try:
        saved = json.loads(text, object_hook=restored)
        provenance = saved["provenance"]
        if provenance["format"] > FORMAT:
            raise InputError(
                f"{path} was saved by Shootout {provenance['shootout']}. Upgrade to it."
            )
        upgrade_result(saved)
        if "shown" in saved:
            return registry.command(provenance["study"]).answer.from_json(saved)
        cells = pd.DataFrame(saved["rows"])[provenance.pop("cell_columns")]
        return study_named(provenance["study"]).result(
            cells, pd.DataFrame(saved["counts"]), provenance
        )
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = "it is not JSON, or is cut short" if "JSON" in type(error).__name__ else repr(error)
        raise InputError(
            f"{path} is not a whole Shootout result ({cause}). "
            "Give one that was saved as .json, such as a report's result.json."
        ) from None
