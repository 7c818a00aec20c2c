from pathlib import Path
from typing import Annotated

import typer

import shootout
from shootout.cli.options import Saved


def report(
    result: Saved, out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")]
) -> None:
    """Write a result up as Markdown and as one HTML page."""
    page = shootout.report(result, out)
    typer.echo(f"Wrote {page}, with the Markdown, charts and JSON beside it", err=True)
