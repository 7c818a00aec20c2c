from typing import Annotated, Any

import typer

import shootout
from shootout.cli.options import ENTRIES, SCENE, SEED, taking


@taking(ENTRIES, SCENE, SEED)
def explain(
    trial: Annotated[int, typer.Option(metavar="N", help="Which trial, counted from 0.")] = 0,
    dice: Annotated[
        str | None, typer.Option(metavar="'3 5 1 ...'", help="Your own rolls, one number a die.")
    ] = None,
    **options: Any,
) -> None:
    """Replay one trial roll by roll, naming each rule."""
    print(shootout.explain(trial=trial, dice=dice, **options))
