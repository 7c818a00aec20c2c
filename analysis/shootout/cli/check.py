from typing import Annotated

import typer

import shootout


def check(system: Annotated[str, typer.Argument(metavar="SYSTEM")]) -> None:
    """Try out an installed system or a rules file. Exits 1, saying why, if it is faulty."""
    conformance = shootout.check(system)
    print(conformance)
    if not conformance:
        raise typer.Exit(1)
