"""The commands of `shootout sweep`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import shootout
from shootout.cli.flags import Form, GameFiles, Overwrite, Show, Strict
from shootout.errors import InputError

app = typer.Typer(help="Run, watch and export long sweeps.", no_args_is_help=True)
Folder = Annotated[Path, typer.Argument(metavar="DIR")]


@app.command(cls=Strict)
def run(
    file: Path,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.")],
    threads: Annotated[int | None, typer.Option(metavar="N", help="Default: all cores.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on Dask.")] = None,
    system: GameFiles = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check and forecast only.")] = False,
    part_seconds: Annotated[
        float | None, typer.Option(metavar="S", help="Save this often. Default: 2 to 30.")
    ] = None,
    redo: Annotated[
        bool, typer.Option("--redo", help="Run again the stored cells that a change reaches.")
    ] = False,
) -> None:
    """Run a sweep file. Running it again resumes, and computes only what is new."""
    ahead = shootout.sweep.run(
        file,
        out,
        threads=threads,
        scheduler=scheduler,
        system=system,
        dry_run=dry_run,
        part_seconds=part_seconds,
        redo=redo,
    )
    print(ahead if dry_run else shootout.sweep.status(out))


@app.command(cls=Strict)
def status(folder: Folder) -> None:
    """How far a sweep has got."""
    print(shootout.sweep.status(folder))


@app.command(cls=Strict)
def export(
    folder: Folder,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: print it.")] = None,
    where: Annotated[
        list[str] | None, typer.Option(metavar="AXIS=VALUE", help="Only these cells. Repeatable.")
    ] = None,
    form: Annotated[Form | None, typer.Option("--format", help="Default: csv.")] = None,
    show: Show = None,
    overwrite: Overwrite = False,
) -> None:
    """Write a sweep's cells, finished or not, as a table."""
    from shootout.sweep.exporting import exported, write_pieces  # pandas would slow every start

    wanted: dict[str, list[str]] = {}
    for axis, equals, value in (each.partition("=") for each in where or []):
        if not equals:
            raise InputError(f"--where {axis!r} has no value. Write AXIS=VALUE.")
        wanted.setdefault(axis.strip(), []).append(value)
    output, texts = exported(folder, out, wanted, form and form.value, show, overwrite, True)
    if output:
        write_pieces(output, texts)
    else:
        sys.stdout.writelines(texts)
