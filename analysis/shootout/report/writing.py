"""Writes a result up: its charts, tables, caveats, method, house rules, credits and citation."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

import pandas as pd

from shootout.charts.saving import save
from shootout.charts.usual import CHARTS, plot
from shootout.errors import InputError
from shootout.files import write_text
from shootout.report.pages import Block, Picture, Sections, as_html, as_markdown
from shootout.report.saved import DATA, Source, located, opened
from shootout.results.finding import Finding
from shootout.results.provenance import Provenance
from shootout.results.result import Result
from shootout.results.tables import Table, key_text
from shootout.sweep.store import Store

MOST_ROWS = 600
MOST_CELLS = 50_000  # of a sweep
TITLES = {
    "compare": "What one attack does",
    "fight": "How long the target lasts",
    "duel": "Who wins the duel",
    "aftermath": "What happens afterwards",
    "audit": "The books against their own rules",
    "diff": "What a change does",
    "disagree": "Where the systems disagree",
    "rank": "Which are worth taking",
    "sensitivity": "What matters most",
    "solve": "What meets the goal",
}
EVENTS = [
    "hit: at least one projectile strikes.",
    "harm: it costs the target something.",
    "stun: the target loses at least its next action. Includes down.",
    "down: unconscious, helpless or dead. Includes kill.",
    "kill: dead at once, before any bleeding.",
    "fatal: dead at once, or later if nobody helps.",
    "disable: down, or a body part made useless.",
]
STILL_OUT = "out: unconscious, helpless or dead at the stated time afterwards, if nobody helps."


def report(result: Source, out: str | Path) -> Path:
    """Write report.md with its charts, report.html and result.json into the folder `out`.

    Args:
        result: A result or finding, its JSON file, or the folder of a sweep or a report.
        out: The folder to write. The path of its report.html is given back.

    Example:
        >>> so.report(so.sweep.load("vests", armour="none"), "bare")
    """
    folder, source = Path(out), located(result)
    cells = Store(source).cells() if isinstance(source, str | Path) and Path(source).is_dir() else 0
    if isinstance(source, Result) and "sweep" in source.provenance:
        cells = len(source.cells)
    if cells > MOST_CELLS:
        raise InputError(
            f"{cells:,} cells is past a report's limit of {MOST_CELLS:,}. Report on a part: run "
            "`shootout sweep export DIR --where AXIS=VALUE --out part.json`, and give that file."
        )
    with opened(source) as saved:
        made, data = saved.provenance, saved.render("json")
        systems = [made["systems"][name] for name in _systems(saved)]
        about = TITLES.get(saved.study, saved.study.capitalize())
        title = f"{about}: {', '.join(system['title'] for system in systems)}"
        # The words come first, so that a damaged result leaves no half-made report.
        words: Sections = {
            "Figures": list(_tables(saved)),
            **_caveats(saved),
            "Method": _method(saved),
            "House rules": _house_rules(saved),
            "Stats used": [_stats(saved)],
            "Credits": [[f"{system['credit']}." for system in systems]],
            "Citing": _citing(title, made, data),
        }
        sections: Sections = {"Charts": list(_charts(saved, folder)), **words}
    write_text(folder / DATA, data)
    write_text(folder / "report.md", as_markdown(title, sections))
    write_text(folder / "report.html", as_html(title, sections))
    return folder / "report.html"


def _systems(saved: Result | Finding) -> list[str]:
    """A narrowed result keeps the provenance of the whole."""
    every = saved.provenance["systems"] if isinstance(saved, Finding) else saved.cells["system"]
    return list(dict.fromkeys(every))


def _charts(saved: Result | Finding, folder: Path) -> Iterator[Block]:
    """Every chart that suits the result. If the usual one does not, the reader is told why."""
    for place, name in enumerate(home.partition(".")[2] for home in CHARTS.get(saved.study, ())):
        if name == "heat_map" and saved.frame["armour"].nunique() < 2:
            continue
        try:
            figure = plot(saved, chart=name)
        except InputError as reason:
            if place == 0:
                yield f"The chart '{name}' is left out. {reason}"
            continue
        save(figure, folder / f"{name}.png")
        yield Picture(folder / f"{name}.png", f"{figure.get_label()} The tables give the figures.")


def _tables(saved: Result | Finding) -> Iterator[Block]:
    """A finding's notes are its answer in words, so they come before its details."""
    whole = saved.table()
    yield _table(whole.title, whole.shown)
    if isinstance(saved, Finding):
        yield _points(saved, (note for note in saved.notes if note != saved.method()))
    for table in map(saved.table, saved.details if isinstance(saved, Finding) else saved.views()):
        if len(table.shown):
            yield _table(table.title, table.shown)


def _points(saved: Result | Finding, notes: Iterable[str]) -> list[str]:
    """House rules, caveats and further tables have places of their own."""
    elsewhere = "Leans on", "Further tables", *saved.caveats()
    return [note for note in notes if not note.startswith(elsewhere)]


def _caveats(saved: Result | Finding) -> Sections:
    caveats = saved.caveats()
    return {"Caveats": ["These rules shape the figures above:", caveats]} if caveats else {}


def _table(title: str, shown: pd.DataFrame) -> Table:
    if len(shown) > MOST_ROWS:
        title += f" These are the first {MOST_ROWS} rows: {DATA} has them all."
    return Table(title, shown, shown.head(MOST_ROWS))


def _method(saved: Result | Finding) -> list[Block]:
    points = [saved.method()] if isinstance(saved, Finding) else _points(saved, saved.notes())
    points.append("Rulings and the choice of target move results far more than dice noise does.")
    later = saved.provenance["question"].get("out_after_s") is not None
    events = [*EVENTS, STILL_OUT] if later else EVENTS
    return [points, "After one attack on a fresh target, in every system:", events]


def _house_rules(saved: Result | Finding) -> list[Block]:
    if rules := saved.house_rules():
        return ["This result leans on these conventions of ours, and changed switches:", rules]
    return ["This result leans on none of our house rules, and changes no switch."]


def _stats(saved: Result | Finding) -> Table:
    rows = [
        (
            system,
            entry,
            ", ".join(f"{name} {key_text(v)} ({source})" for name, (v, source) in sheet.items()),
        )
        for system in _systems(saved)
        for entries in saved.provenance["systems"][system]["stats"].values()
        for entry, sheet in entries.items()
        if sheet
    ]
    title = (
        "Each stat, with its source: published in the book, by the book's formula, our house "
        "convention, or the user's own."
    )
    return _table(title, pd.DataFrame(rows, columns=["system", "entry", "stats"]))


def _citing(title: str, made: Provenance, data: str) -> list[Block]:
    dice = "exact" if made["exact"] else f"seed {made['seed']}"
    digest = sha256(data.encode()).hexdigest()[:16]
    return [
        f"“{title}”. Shootout {made['shootout']}, {made['study']}, {dice}. "
        f"Data: {DATA}, SHA-256 beginning {digest}.",
        f"To check it, run: shootout reproduce {DATA}",
    ]
