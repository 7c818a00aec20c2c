"""Answers that need no trials: switches, and the odds of dice."""

import numpy as np
import pandas as pd

from shootout.dice.exact import odds
from shootout.dice.notation import parse
from shootout.game.system import System
from shootout.notes import Level, NoteKind, as_note
from shootout.results.tables import Table
from shootout.studies.arguments import Several
from shootout.studies.rulesets import systems_for
from shootout.version import __version__

MIN_SHOWN = 1e-9

BASES = NoteKind(
    "bases",
    Level.DECISIVE,
    "A book switch is as printed. The rest are ours: a ruling reads a doubtful passage, and a "
    "house rule fills a silence. The option 'rule' changes one, as SYSTEM.SWITCH=VALUE.",
)
MOMENTS = NoteKind(
    "moments", Level.DECISIVE, "Mean {mean:.6g}, standard deviation {deviation:.6g}."
)
CUT_OFF = NoteKind(
    "cut_off",
    Level.DECISIVE,
    "Longer explosions are cut off; together they have a chance of {chance:.1e}.",
)
RARE_TOTALS = NoteKind(
    "rare_totals",
    Level.DECISIVE,
    "Totals rarer than one in a billion are only in the csv and json formats.",
)


def rules(system: Several[str | System] | None = None) -> Table:
    """Every switch, with its default, the values it may take and our reason.

    A switch is one rule that you can change: a number from the book, or a ruling of ours.

    Args:
        system: The games to list. Default: asmrb, leadchrome and dkon.

    Example:
        >>> rules("dkon").frame
    """
    rows = []
    for each in systems_for(system, None):
        for name, value, spec, basis in each.rules.switches():
            span = "true, false" if spec.type is bool else f"{spec.least:g} to {spec.most:g}"
            rows.append((each.name, name, value, ", ".join(spec.words) or span, basis, spec.about))
    columns = ["system", "switch", "default", "choices", "basis", "reason"]
    frame = pd.DataFrame(rows, columns=columns, dtype=object)
    shown = frame.assign(default=[str(each).lower() for each in frame["default"]])
    return Table("Switches", frame, shown, [BASES()], {"shootout": __version__})


def dice(expression: str) -> Table:
    """The exact chance of each total of some dice.

    Args:
        expression: Such as "3d6+1", "4d6kh3" (keep the highest 3), "d6!" (explode), "12d10>7"
            (count successes) or "max(d8,d6)".

    Example:
        >>> dice("2d6+1").frame
    """
    least, chances, cut_off = odds(read := parse(str(expression)))
    frame = pd.DataFrame({"value": np.arange(len(chances)) + least, "p": chances})
    frame["at_least"] = np.minimum(np.cumsum(chances[::-1])[::-1], 1)
    frame["at_most"] = np.minimum(np.cumsum(chances), 1)
    frame = frame[frame["p"] > 0].reset_index(drop=True)
    mean = float(frame["value"] @ frame["p"])
    deviation = float((frame["value"] - mean) ** 2 @ frame["p"]) ** 0.5

    likely = frame[frame["p"] >= MIN_SHOWN].set_index("value")
    shown = likely.map(lambda chance: f"{100 * chance:.4g}").reset_index()
    notes = [MOMENTS(mean=mean, deviation=deviation)]
    notes += [as_note(reading).at(Level.DECISIVE) for reading in read.notes]
    if cut_off:
        notes.append(CUT_OFF(chance=cut_off))
    if len(likely) < len(frame):
        notes.append(RARE_TOTALS())
    provenance = {"shootout": __version__, "dice": expression, "mean": mean, "cut_off": cut_off}
    return Table(f"{expression}, exactly, in per cent", frame, shown, notes, provenance)
