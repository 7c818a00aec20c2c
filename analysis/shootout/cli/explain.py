from typing import Annotated, Any

import typer

import shootout
from shootout.cli.options import AFTERMATH, CARE, DUEL, ENTRIES, FIGHT, SCENE, SEED, taking


@taking(ENTRIES, SCENE, FIGHT, DUEL, AFTERMATH, CARE, SEED)
def explain(
    study: Annotated[str, typer.Argument(help="attack, fight, duel or aftermath")] = "attack",
    trial: Annotated[int, typer.Option(metavar="N", help="Which trial, counted from 0.")] = 0,
    dice: Annotated[
        str | None, typer.Option(metavar="'3 5 1 ...'", help="Your own rolls, one number a die.")
    ] = None,
    **options: Any,
) -> None:
    """Replay one trial roll by roll, naming each rule."""
    print(shootout.explain(study, trial=trial, dice=dice, **options))
