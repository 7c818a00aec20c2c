from pathlib import Path
from typing import Any

import typer

import shootout
from shootout.cli.options import ENTRIES, Form, Format, flag, option, taking

WRITING = {
    "out": option(Path, "FILE", "Write your sheet here, with the changes of --set."),
    "add_stats": flag("--add-stats", "With --out: add a column for each system's stats."),
    "overwrite": flag("--overwrite", "With --out: replace the file if there is one."),
}


@taking(ENTRIES, WRITING)
def stats(form: Format = Form.table, **options: Any) -> None:
    """Each system's stats, and where each came from."""
    print(shootout.stats(**options).render(form.value), end="")
    if "out" in options:
        typer.echo(f"Wrote {options['out']}", err=True)
