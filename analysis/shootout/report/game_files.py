"""The designers' game files that a write-up publishes. They are only ever copied, and never run."""

import logging
import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from shootout.errors import InputError
from shootout.files import expanded, read_text
from shootout.game.loading import source_of
from shootout.report.parts import Data
from shootout.results.provenance import Provenance, origins_of


class GameFiles:
    """Names each game once in a folder. A game gets its digest in its name if another version
    has the plain one, since that may be the author's own working copy."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.by_digest = expanded(folder), dict[str, Data]()

    def of(self, made: Provenance) -> list[Data]:
        """Without text in it, a file is one that the result names and does not hold."""
        origins = {each["digest"]: each for each in origins_of(made) if each.get("file")}
        for digest, origin in origins.items():
            if digest not in self.by_digest:
                self.by_digest[digest] = self._copy(origin["file"], origin.get("source"), digest)
        return [self.by_digest[digest] for digest in origins]

    def _copy(self, file: str, source: str | None, digest: str) -> Data:
        stem = plain_stem(file)
        name, there = f"{stem}.py", self.folder / f"{stem}.py"
        taken = name.lower() in (each.name.lower() for each in self.by_digest.values())
        if not taken and copies_of([there], digest):
            source = read_text(there)  # as it stands, so that it is not written again
        elif source is None:
            logging.getLogger("shootout").warning(
                "This result is too old to hold its game. So that readers can check it, copy the "
                f"game as it was then to {there}, and write the report again."
            )
            return Data(name, "")
        elif _digest(source) != digest:
            raise InputError(f"The copy of {name} in this result was altered. Save it again.")
        elif taken or there.exists():
            name = f"{stem}-{digest[:8]}.py"
        logging.getLogger("shootout").warning(f"The page includes your game's code, as {name}.")
        return Data(name, source)


def plain_stem(file: str) -> str:
    """A result may come from anyone, and must not choose where a file is written."""
    return re.sub(r"[^\w-]+", "-", Path(file).stem).strip("-")[:60] or "game"


def copies_of(files: Iterable[Path], digest: str) -> list[Path]:
    """Those that are this very game, however their lines end."""
    return [file for file in files if file.is_file() and _digest(source_of(file)) == digest]


def _digest(source: str) -> str:
    return sha256(source.encode()).hexdigest()
