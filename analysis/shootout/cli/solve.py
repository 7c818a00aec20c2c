from typing import Annotated, Any

import typer

import shootout
from shootout.cli.diff import STUDIES
from shootout.cli.options import ChartFile, Form, Format, flag, option, present, taking

Vary = Annotated[
    str, typer.Option(metavar="STAT", help="Such as armour.leadchrome.av, weapon.mass_g, range_m.")
]
Goal = Annotated[str, typer.Option(help="Such as 'down<0.2', 'body>0 < 5%' or 'harm=leadchrome'.")]
SOLVE = {
    "between": option(tuple[float, float], "LOW HIGH", "The values to scan."),
    "within": option(float, "D", "How near a goal with = must be met. Default: 0.01."),
    "exact": flag("--exact/--simulate", "Default: exact where it can be."),
}


@taking(STUDIES | SOLVE)
def solve(
    vary: Vary, goal: Goal, chart: ChartFile = None, form: Format = Form.table, **options: Any
) -> None:
    """Find the values of a stat that meet a goal."""
    present(lambda: shootout.solve(vary, goal, **options), form, None, chart)
