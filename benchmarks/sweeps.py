"""Many small cells through the whole sweep machinery, beside one long cell."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import shootout as so
from timing import best_times, peak_mb, verdict

LADDER = ["none", "NIJ I", "NIJ IIA", "NIJ II", "NIJ IIIA", "NIJ III", "NIJ IV", "NIJ III + helmet"]


def sweep_of(ranges: int) -> dict[str, Any]:
    """About 6,400 cells for each range. All fire one bullet, as the long cell does."""
    axes = {
        "weapon": ["kind:handgun", "kind:smg", "kind:rifle", "kind:machine gun"],
        "armour": LADDER,
        "target": ["civilian", "average", "soldier", "elite"],
        "range_m": {"from": 2, "to": 200, "count": ranges, "scale": "log"},
    }
    return {"trials": 10_000, "axes": axes}


def sweeps() -> None:
    print("Sweeps of 10,000 attacks a cell, on one thread")
    cell = {"weapon": ".44 Magnum", "armour": "kevlar vest", "threads": 1, "progress": False}
    billion = best_times(1, run=lambda: so.compare(trials=10**9 // 3, **cell))["run"]

    cells, seconds, peak = _timed(16)
    over = seconds * 100_000 / cells / billion
    print(
        f"  {cells:,} cells: {seconds:.1f} s, {peak:.0f} MB. "
        f"A billion attacks, a third in each system: {billion:.1f} s. "
        f"100,000 cells take {over:.2f}x as long (at most 3: {verdict(over <= 3)})"
    )
    many, longer, peak = _timed(160)
    print(
        f"  {many:,} cells: {longer:.1f} s, {peak:.0f} MB (under 1,000: {verdict(peak < 1000)}); "
        f"a cell takes {longer / many / (seconds / cells):.2f}x as long as above"
    )
    _reading(140)


def _reading(ranges: int) -> None:
    """Each way to read a large store, in a process of its own."""
    with TemporaryDirectory() as folder:
        store = folder + "/store"
        cells = so.sweep.run(sweep_of(ranges), store, threads=1, progress=False).cells
        print(f"Reading a store of {cells:,} cells")
        ways = {"load, then frame": f"so.sweep.load({store!r}).frame"}
        for form in ("csv", "json"):
            words = ["sweep", "export", store, "--out", f"{folder}/cells.{form}"]
            ways[f"export as {form}"] = f"from shootout.cli import app\napp({words})"
        for way, code in ways.items():
            peak = peak_mb(code)
            print(f"  {way}: {peak:.0f} MB (under 1,000: {verdict(peak < 1000)})")


def _timed(ranges: int) -> tuple[int, float, float]:
    """In a process of its own, whose start and first loading of kernels are not timed."""
    with TemporaryDirectory() as folder:
        peak = peak_mb(
            "import pathlib, time\n"
            "so.sweep, so.compare(trials=10, progress=False)\n"
            "began = time.perf_counter()\n"
            f"so.sweep.run({sweep_of(ranges)}, {folder + '/store'!r}, threads=1, progress=False)\n"
            f"pathlib.Path({folder!r}, 'seconds').write_text(str(time.perf_counter() - began))"
        )
        seconds = float(Path(folder, "seconds").read_text())
        return so.sweep.status(folder + "/store").cells_done, seconds, peak
