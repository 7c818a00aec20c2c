from typing import Any

import typer

import shootout
from shootout.cli.options import RUN, Saved, taking


@taking({"threads": RUN["threads"]})
def reproduce(result: Saved, **options: Any) -> None:
    """Re-run a saved result. Exits 1, saying what differs, unless it matches."""
    reproduction = shootout.reproduce(result, **options)
    print(reproduction)
    if not reproduction:
        raise typer.Exit(1)
