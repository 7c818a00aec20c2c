"""Answers that need no trials: stats, switches and the odds of dice."""

from typing import Any, Unpack

import numpy as np
import pandas as pd

from shootout.catalogue import Entry, Stat
from shootout.dice.exact import odds
from shootout.dice.notation import parse
from shootout.results.result import key_text
from shootout.results.tables import Table
from shootout.studies.options import Options, Several
from shootout.studies.provenance import provenance
from shootout.studies.question import ask
from shootout.studies.rulesets import systems_for
from shootout.systems.system import System
from shootout.version import __version__

SOURCES = (
    "Sources: user, from your file or --set; published, printed in the book; formula, by the "
    "book's formula; house, ours where the book is silent."
)
LEAST_SHOWN = 1e-9


def stats(**options: Unpack[Options]) -> Table:
    """Each system's stats for the weapons, armours and fighters named, with their sources.

    With none named: the entries of your own files if there are any, or else all.
    """
    question = ask(options, weapon="all")
    catalogue = question.catalogue
    layers = [layer for outfit in question.armours for layer in outfit]
    stated: dict[str, list[Any]] = {
        "weapon": question.weapons,
        "armour": layers,
        "armor": layers,
        "target": question.targets,
        "shooter": question.shooters,
    }
    entries: list[Entry] = [e for name, each in stated.items() if options.get(name) for e in each]
    if not entries:
        entries = [*catalogue.weapons, *catalogue.armours, *catalogue.fighters]
        entries = [entry for entry in entries if catalogue.is_mine(entry)] or entries

    rows, blocks, translators = [], [], question.translators()
    for entry in dict.fromkeys(entries):
        for translator in translators:
            system, sheet = translator.system, translator.sheet(entry).stats
            known = {name: sheet[name] for name in system.specs[entry.entry_type] if name in sheet}
            if (
                entry.entry_type != "fighter"
                and system.key_stats
                and not system.key_stats & {*known}
            ):
                known = {}
            for name, stat in known.items():
                rows.append((system.name, entry.entry_type, entry.name, name, *stat))
                blocks.append((entry.name, system.name, name, key_text(stat.value), _source(stat)))
            if not known:
                blocks.append((entry.name, system.name, "", "not covered", ""))
    frame = pd.DataFrame(
        rows, columns=["system", "type", "name", "stat", *Stat._fields], dtype=object
    )
    shown = pd.DataFrame(blocks, columns=["name", "system", "stat", "value", "source"])
    made = provenance("stats", question, [], {})
    made = {"shootout": __version__, "stats": question.stats} | {
        "switches": {name: system["switches"] for name, system in made["systems"].items()}
    }
    return Table("Stats in each system", frame, shown, [SOURCES], made)


def _source(stat: Stat) -> str:
    if stat.unrounded is None:
        return stat.source
    return f"{stat.source} ({stat.unrounded:.2f}{', near a rounding edge' * stat.near_edge})"


def rules(system: Several[str | System] | None = None) -> Table:
    """Every switch, with its default, the values it may take and our reason."""
    rows = []
    for each in systems_for(system, None):
        for name, value, spec, basis in each.rules.switches():
            span = "true, false" if spec.type is bool else f"{spec.least:g} to {spec.most:g}"
            rows.append((each.name, name, value, ", ".join(spec.words) or span, basis, spec.about))
    columns = ["system", "switch", "default", "choices", "basis", "reason"]
    frame = pd.DataFrame(rows, columns=columns, dtype=object)
    shown = frame.assign(default=[str(each).lower() for each in frame["default"]])
    notes = [
        "A book switch is as printed. The rest are ours: a ruling reads a doubtful passage, and a "
        "house rule fills a silence. Change one with --rule SYSTEM.SWITCH=VALUE."
    ]
    return Table("Switches", frame, shown, notes, {"shootout": __version__})


def dice(expression: str) -> Table:
    """The exact distribution of dice such as "3d6+1", "3½d6", "d%", "4d6kh3" or "d6!"."""
    least, chances, cut_off = odds(parse(str(expression)))
    frame = pd.DataFrame({"value": np.arange(len(chances)) + least, "p": chances})
    frame["at_least"] = np.minimum(np.cumsum(chances[::-1])[::-1], 1)
    frame["at_most"] = np.minimum(np.cumsum(chances), 1)
    frame = frame[frame["p"] > 0].reset_index(drop=True)
    mean = float(frame["value"] @ frame["p"])
    deviation = float((frame["value"] - mean) ** 2 @ frame["p"]) ** 0.5

    likely = frame[frame["p"] >= LEAST_SHOWN].set_index("value")
    shown = likely.map(lambda chance: f"{100 * chance:.4g}").reset_index()
    notes = [f"Mean {mean:.6g}, standard deviation {deviation:.6g}."]
    if cut_off:
        notes.append(
            f"Longer explosions are cut off; together they have a chance of {cut_off:.1e}."
        )
    if len(likely) < len(frame):
        notes.append("Totals rarer than one in a billion are only in the csv and json formats.")
    made = {"shootout": __version__, "dice": expression, "mean": mean, "cut_off": cut_off}
    return Table(f"{expression}, exactly, in per cent", frame, shown, notes, made)
