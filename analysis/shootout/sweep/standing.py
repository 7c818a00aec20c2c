"""How far a sweep has got."""

from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from shootout.sweep import ledger
from shootout.sweep.file import Quota
from shootout.sweep.store import Store


@dataclass(frozen=True)
class Status:
    study: str
    goal: str
    state: str  # "running", "finished" or "stopped"
    cells: int  # in the latest run's plan
    cells_done: int
    cells_stored: int  # by any run
    trials: int
    disk_bytes: int
    damaged: list[str]

    def __repr__(self) -> str:
        trials = "" if self.goal == "exact" else f" and {self.trials:,} trials"
        lines = [
            f"{self.state.capitalize()}: {self.cells_done:,} of {self.cells:,} cells done "
            f"({self.study}, {self.goal}).",
            f"The store holds {self.cells_stored:,} cells{trials}, in "
            f"{tqdm.format_sizeof(self.disk_bytes, 'B')}.",
            *(f"Damaged: {path}" for path in self.damaged),
        ]
        return "\n".join([*lines, "Run it again to resume."] if self.state == "stopped" else lines)


def status(folder: str | Path) -> Status:
    """How far a sweep has got, whether or not it is running.

    Args:
        folder: The sweep's folder.

    Example:
        >>> so.sweep.status("vests").cells_done
    """
    store = Store(folder)
    manifest, running = store.existing(), store.is_running()
    quota = Quota(**manifest["latest"]["goal"])
    held = ledger.Ledger((part for _, part in store.read(ledger.COLUMNS)), quota)
    planned = store.planned()
    done = sum(left is None for left in held.to_do(planned))
    return Status(
        study=manifest["provenance"]["study"],
        goal=str(quota),
        state="running" if running else "finished" if done == len(planned) else "stopped",
        cells=len(planned),
        cells_done=done,
        cells_stored=held.cells(),
        trials=held.trials(),
        disk_bytes=sum(path.stat().st_size for path in store.parts()),
        damaged=list(map(str, store.damaged)),
    )
