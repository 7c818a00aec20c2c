"""The values at which a solve meets its goal."""

from collections.abc import Mapping
from typing import Any


def stretch(row: Mapping[Any, Any]) -> str:
    """Where the search stopped is not where the values that fit do."""
    least, most = (f"{row[end]:g}" for end in ("least", "most"))
    below = " or less" if row.get("open_below") else ""
    above = " or more" if row.get("open_above") else ""
    if least == most:
        return least + below + above
    return f"{least}{below}{', up' * bool(below)} to {most}{above}"
