"""The cells that were asked about, and the small print that goes with any figure of theirs."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from shootout.notes import Level, Note, NoteKind, as_note
from shootout.results.intervals import METHOD, Floats
from shootout.results.provenance import Played, Provenance
from shootout.results.tables import key_text

LISTED_BY = {"shooter": "ally", "target": "foe"}
OURS, THE_BOOKS, OWN_GAME = " (our ruling)", " (by the book)", ""  # whose a quirk is

CAVEAT = NoteKind("caveat", Level.CAVEAT, "In {games: and }, {says}{whose}.")
HOUSE_RULES = NoteKind("house_rules", Level.HOUSE_RULE, "{system}: {names}")
LEANS_ON = NoteKind("leans_on", Level.HOUSE_RULE, "Leans on house rules. {games}.")
HOW_MADE = NoteKind("method", Level.METHOD, "{how}")
SHARED_DICE = NoteKind(
    "shared_dice", Level.METHOD, "Cells share dice, so their errors are not independent."
)
CLOCKS = NoteKind("clocks", Level.METHOD, "Seconds are on each game's own clock. {clocks: }")
CLOCK = NoteKind("clock", Level.METHOD, "{game}: {clock}.")


class Grid:
    """`cells` has a row for each cell: its keys, then `trials`, then what it leans on."""

    def __init__(self, cells: pd.DataFrame, provenance: Provenance) -> None:
        self.cells, self.provenance = cells, provenance

    @property
    def keys(self) -> list[str]:
        """The columns that say which cell a row is."""
        return list(self.cells.columns[: list(self.cells).index("trials")])

    @property
    def varied(self) -> list[str]:
        """The keys, other than the system, that differ between cells."""
        # An unstated stance differs only as the play does.
        is_chosen = "stance" in self.cells and (self.cells["stance"] == "chosen").any()
        keys = (key for key in self.keys if key not in ("system", "stance" * bool(is_chosen)))
        # A sweep's axis of one system's stat or switch is empty in the others.
        return [key for key in keys if self.cells[key].nunique(dropna="." in key) > 1]

    @property
    def exact(self) -> bool:
        return bool(self.provenance["exact"])

    @property
    def whole(self) -> NDArray[Any]:
        """By cell, what a measure's counts sum to: the trials, 1 if exact, or 0 if not covered."""
        if self.exact:
            return self.cells["not_covered"].isna().to_numpy(int)
        return self.cells["trials"].to_numpy()

    @cached_property
    def worth(self) -> Floats:
        """By cell, what a trial counts for in intervals: under 1 where trials share characters."""
        trials = self.cells["trials"].astype(float)
        effective = self.cells.get("effective_trials", trials).astype(float)
        return np.asarray((effective / trials).fillna(1), np.float64)

    def method(self, each: str = "trials a cell") -> Note:
        version = f"Shootout {self.provenance['shootout']}"
        if self.exact:
            return HOW_MADE(how=f"Exact, with no dice noise. {self.cut_off()}{version}.")
        counts = self.cells.loc[self.cells["not_covered"].isna(), "trials"]
        solved = "Exact, but for cells with many states: " if (counts == 0).any() else ""
        ends = sorted({*counts[counts > 0].nsmallest(1), *counts.nlargest(1)})
        trials = " to ".join(f"{end:,}" for end in ends)
        draws = self.cells["characters"].max() if "characters" in self.cells else 0
        drawn = f", shared among {draws:,.0f} draws of characters" if draws > 0 else ""
        return HOW_MADE(
            how=f"{solved}{trials or 0} {each}{drawn}, seed {self.provenance['seed']}. "
            f"{self.cut_off()}{version}. Intervals: {self.provenance.get('interval', METHOD)}."
        )

    def cut_off(self) -> str:
        """A sentence for the method, if exact cells left out more than rounding does."""
        if not (lost := self.provenance.get("cut_off")):
            return ""
        unit = 10.0 ** np.floor(np.log10(lost))
        most = np.ceil(lost / unit) * unit
        return f"Chances too small to follow are left out: at most {most:.0e} in any cell. "

    def played(self) -> Played | None:
        if "played" not in self.cells or self.cells["played"].isna().all():
            return None
        rows = self.cells.dropna(subset="played").groupby("system", sort=False, observed=True)
        ways = {str(system): _distinct(own) for system, own in rows["played"]}
        return {"ways": ways, "rival_gain": self.cells["rival_gain"].astype(float).fillna(0).max()}

    def leaning_on(self, rule: str) -> list[str]:
        """The systems in which some cell leans on this house rule."""
        notes = HOUSE_RULES.among(self.house_rules())
        return [each.args["system"] for each in notes if rule in each.args["rules"]]

    def house_rules(self) -> list[str]:
        """Our own rules and stats that these cells lean on, and any switches that were changed."""
        found: list[str] = []
        for system, leans in self.cells.groupby("system", sort=False, observed=True)["house_rules"]:
            rules = _distinct(rule for cell in leans.dropna().unique() for rule in cell.split("; "))
            about = self.provenance["systems"][str(system)]
            variant = about.get("variant") or {}
            changed = about["changed"] | variant.get("dice", {})
            rules += [f"{name} = {key_text(value)}" for name, value in changed.items()]
            rules += [f"its own {name} table" for name in variant.get("tables", ())]
            if rules:
                found.append(HOUSE_RULES(system=system, rules=rules, names=", ".join(rules)))
        return found

    def caveats(self) -> list[str]:
        """A sentence for each quirk of the rules that bears on these cells."""
        if "caveats" not in self.cells:
            return []
        covered = self.cells.loc[self.cells["not_covered"].isna(), ["system", "caveats"]]
        games: dict[tuple[str, str], list[str]] = {}
        distinct = covered.dropna().drop_duplicates()
        for system, about in self.provenance["systems"].items():
            names = "; ".join(distinct.loc[distinct["system"] == system, "caveats"]).split("; ")
            has_book = about.get("origin", {}).get("guns", True)  # a game file is its own book
            for name, quirk in about.get("quirks", {}).items():
                if name in names:
                    whose = (OURS if quirk["ours"] else THE_BOOKS) if has_book else OWN_GAME
                    games.setdefault((quirk["says"], whose), []).append(about["title"])
        return [CAVEAT(games=own, says=says, whose=whose) for (says, whose), own in games.items()]

    def clocks(self) -> Note:
        clocks = self.cells.reindex(columns=["system", "clock"]).dropna().drop_duplicates()
        systems = self.provenance["systems"]
        each = [
            CLOCK(game=systems[name]["title"], clock=clock) for name, clock in clocks.to_numpy()
        ]
        return CLOCKS(clocks=each)

    def notes(self) -> list[str]:
        notes: list[str] = [self.method()]
        if not self.exact and len(self.cells) > 1:
            notes.append(SHARED_DICE())
        if "clock" in self.cells:
            notes.append(self.clocks())
        notes += leaning_on(self.house_rules(), self.provenance)
        return [*self.caveats(), *notes, *self.provenance["notes"]]


def leaning_on(house_rules: list[str], provenance: Provenance) -> list[Note]:
    """The one note that names them, if there are any."""

    def titled(note: str) -> str:
        if not HOUSE_RULES.among([note]):
            return note
        system, names = (as_note(note).args[name] for name in ("system", "names"))
        return f"{provenance['systems'][system]['title']}: {names.replace('_', ' ')}"

    return [LEANS_ON(games=". ".join(map(titled, house_rules)))] if house_rules else []


def _distinct(words: Iterable[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if word]
