from typing import Annotated

import typer

import shootout


def template(system: Annotated[str, typer.Argument(metavar="SYSTEM")]) -> None:
    """Print a rules file to start house rules from: a system's switches, dice and tables."""
    print(shootout.template(system), end="")
