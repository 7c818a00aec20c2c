"""Re-runs a saved result from its file alone, and says whether it comes out the same."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from shootout.errors import InputError, interruptible
from shootout.files import read_text
from shootout.game.system import System
from shootout.report import checking
from shootout.report.folder import PAGE, TEXT, results_of_post
from shootout.report.game_files import copies_of, plain_stem
from shootout.report.parts import Data
from shootout.report.rerunning import rerun
from shootout.report.saved import Source, located, opened, stated_rows, systems_of
from shootout.results.finding import Finding
from shootout.results.provenance import Provenance
from shootout.results.result import Result
from shootout.results.tables import printable
from shootout.spelling import option_text
from shootout.studies.arguments import Several, several
from shootout.studies.provenance import switches_of
from shootout.studies.rulesets import system_for
from shootout.version import __version__

MAX_LISTED = 20
Systems = Several[str | Path | System] | None


@dataclass(frozen=True, repr=False)
class Reproduction:
    """True if nothing differs. Notes are what may explain a difference, and never fail it."""

    rows: int
    differences: list[str]
    notes: list[str]
    by_luck: bool = False  # another release rolled its dice

    def __bool__(self) -> bool:
        return not self.differences

    def __repr__(self) -> str:
        alike = "agrees within the luck of the dice" if self.by_luck else "matches"
        verdict = f"Reproduced: the re-run {alike}" if self else "Not reproduced: something differs"
        lines = [f"{verdict} ({self.rows:,} row{'s' * (self.rows != 1)} checked)."]
        lines += [f"- {difference}" for difference in self.differences[:MAX_LISTED]]
        if (more := len(self.differences) - MAX_LISTED) > 0:
            lines.append(f"- and {more:,} more")
        return "\n".join(map(printable, [*lines, *(f"Note on {note}" for note in self.notes)]))


@interruptible()
def reproduce(path: Source, system: Systems = None, *, threads: int | None = None) -> Reproduction:
    """Re-run a JSON result or finding, a sweep, a report or a post, from what is saved in it.

    One from another release is re-run on today's rules, and must agree within the luck of the dice.

    Args:
        path: The .json file, a post's Markdown file, or the folder of a sweep, report or post.
        system: Any game file or System that the result used, and that is not part of Shootout.
        threads: Default: all cores. It never changes a count.

    Example:
        >>> assert reproduce("pistols.json")
    """
    own = [*map(system_for, several(system, "system"))] if system else []
    if (files := results_of_post(path)) is None:
        one = _reproduce(file := located(path), own, threads)
        stale = [*_stale(Path(file))] if isinstance(file, str | Path) else []
        if file is path:  # the file was asked about, and not the page beside it
            return replace(one, notes=[*stale, *one.notes])
        return replace(one, differences=[*stale, *one.differences])
    each = [(file.name, _reproduce(located(file), own, threads)) for file in files]
    return Reproduction(
        sum(one.rows for _, one in each),
        [
            *(words for file in files for words in _stale(file)),
            *(f"{words} (in {name})" for name, one in each for words in one.differences),
        ],
        [f"{words} (in {name})" for name, one in each for words in one.notes],
        any(one.by_luck for _, one in each),
    )


def _stale(file: Path) -> Iterator[str]:
    """A page gives each file's digest on the line that links to it."""
    if not file.is_file():
        return
    text = read_text(file)
    digests = (Data(file.name, each).digest for each in (text, text.replace("\r\n", "\n")))
    link, own = rf'[("]{re.escape(file.name)}[)"].*', "|".join(digests)
    for page in filter(Path.is_file, map(file.with_name, (PAGE, TEXT))):
        shown = read_text(page)
        if re.search(link + r"\b[0-9a-f]{16}\b", shown) and not re.search(f"{link}({own})", shown):
            yield (
                f"page: {page.name} no longer matches its data. It was made from another "
                f"{file.name}. Put that back, or write the report again."
            )


def _ask_for_games(file: Path, made: Provenance, own: Sequence[System]) -> None:
    """A copy beside the result is pointed to. Only the user may have it run."""
    given = {key for each in own if each.origin for key in (each.name, each.origin.digest)}
    copies = []
    for name, about in made["systems"].items():
        if (origin := about.get("origin", {})).get("file") and not given & {name, origin["digest"]}:
            beside = sorted(file.parent.glob(f"{plain_stem(origin['file'])}*.py"))
            copies += [str(each) for each in copies_of(beside, origin["digest"])[:1]]
    if copies := list(dict.fromkeys(copies)):
        raise InputError(
            f"This needs the game file {' and '.join(copies)}. It is code, so it runs only when "
            f"you name it yourself. Read it, and add {option_text('system', *copies)}."
        )


def _reproduce(path: Source, own: Sequence[System], threads: int | None) -> Reproduction:
    with opened(path) as saved:
        if isinstance(path, str | Path):
            _ask_for_games(Path(path), saved.provenance, own)
        systems = systems_of(saved.provenance, own)
        fresh = rerun(saved, systems, **({} if threads is None else {"threads": threads}))
        rows = stated_rows(path, saved)
        differences = list(checking.differences(saved, rows, fresh))
        notes = list(_notes(saved.provenance, systems))
    is_ours = saved.provenance["shootout"] == __version__
    if blank := int(checking.unsolved(rows, saved.provenance).sum()):
        notes.append(f"cells: the file left {blank:,} unsolved, with no figures to check.")
    if is_ours and isinstance(saved, Finding) and _wording(saved) != _wording(fresh):
        notes.append("wording: the file's title, printed table or notes are not the re-run's.")
    if isinstance(saved, Result) and len(rows) < len(fresh.frame):
        notes.append(f"cells: the file holds {len(rows):,} of its question's {len(fresh.frame):,}.")
    exact = saved.provenance["exact"] and fresh.provenance["exact"]
    return Reproduction(len(rows), differences, notes, by_luck=not (is_ours or exact))


def _wording(finding: Finding) -> tuple[object, ...]:
    return finding.title, list(finding.notes), finding.shown.astype(str).to_numpy().tolist()


def _notes(provenance: Provenance, systems: Mapping[str, System]) -> Iterator[str]:
    if (made_by := provenance["shootout"]) != __version__:
        yield (
            f"version: made by Shootout {made_by}, and re-run on the rules of {__version__}. "
            f"Shootout {made_by} gives the very same counts."
        )
    for name, system in systems.items():
        saved, now = provenance["systems"][name], switches_of(system)
        if system.origin and saved.get("origin", {}).get("digest") != system.origin.digest:
            yield f"code: {system.origin.file or name} is not word for word what made this result."
        then = saved["switches"] | saved["changed"]
        if new := [f"{switch} = {value}" for switch, value in now.items() if switch not in then]:
            yield f"switches: {name} has new ones, which were re-run as {', '.join(new)}."
        for switch, value in then.items():
            about = f"switches: {name}.{switch}"
            if switch not in now:
                yield f"{about} was {value}, and no longer exists."
            elif value != now[switch]:
                yield f"{about} was re-run as saved, {value}, not the usual {now[switch]}."
