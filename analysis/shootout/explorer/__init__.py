"""Pickers, a chart and a table, for trying questions in a notebook.

choices  what the lists offer
asking   from what is picked to the call that answers it
ranges   reads the ranges that are typed
call     that call: run, and written as Python
lists    one list, with its search or its layers
stock    keeps the lists in step with the files and games
watching notices that those have changed
pickers  the widgets that ask
markup   messages, as HTML
saving   the box and buttons that save the chart
screen   the explorer itself, which shows the answer
wording  what a player calls the studies, charts and pickers
"""

from typing import Any

from shootout import registry
from shootout.errors import InputError
from shootout.explorer.call import GIVEN
from shootout.explorer.screen import Explorer
from shootout.studies.signatures import takes_options

__all__ = ["GIVEN", "Explorer", "explore"]


@takes_options
def explore(study: str = "compare", **options: Any) -> Explorer:
    """Pickers with a live chart and table, and the Python that makes them.

    `options` are the study's. Those with a picker set where it starts, and the rest hold wherever
    they apply. It runs 10,000 trials a cell unless `trials` is given.

    Example:
        >>> explore(weapon="kind:rifle")
    """
    declared = registry.command(str(study).strip().lower())
    if not declared.explorer:
        raise InputError(
            f"The explorer has no pickers for this study. Call so.{declared.name} in a cell."
        )
    return Explorer(declared.name, options)
