from typing import Annotated, Any

import typer

import shootout
from shootout.cli.diff import STUDIES
from shootout.cli.options import EXACT_IF_CHEAP, OUTPUT, option, present, taking

Vary = Annotated[
    str,
    typer.Option(metavar="STAT", help="Such as armour.leadchrome.av, range_m or SYSTEM.SWITCH."),
]
Goal = Annotated[str, typer.Option(help="Such as 'down<0.2', 'body>0 < 5%' or 'harm=leadchrome'.")]
SOLVE = {
    "between": option(tuple[float, float], "LOW HIGH", "The values to scan."),
    "within": option(float, "D", "How near a goal with = must be met. Default: 0.01."),
}


@taking(STUDIES | SOLVE | EXACT_IF_CHEAP, OUTPUT)
def solve(vary: Vary, goal: Goal, **options: Any) -> None:
    """Find the values of a stat that meet a goal."""
    present(shootout.solve, vary=vary, goal=goal, **options)
