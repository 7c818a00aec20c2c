"""Loading long sheets in each format, and how the time grows with their length."""

import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import pandas as pd

from shootout.catalogue import load
from shootout.catalogue.sheets import archive, ods, xlsx
from shootout.systems import registry
from timing import verdict

ROWS = 50_000
HEADERS = [
    *("Weapon", "Type", "Caliber (in)", "Bullet weight (gr)", "Velocity (ft/s)"),
    *("Magazine", "Cost", "leadchrome.pen", "Faction"),
]


def frame_of(rows: int) -> pd.DataFrame:
    dice = random.Random(1)
    guns = [
        (
            *(f"Gun {n}", dice.choice(["pistol", "rifle"]), dice.randint(300, 450) / 1000),
            *(dice.randint(900, 2400) / 10, dice.randint(800, 2600), dice.randint(5, 30)),
            *(dice.randint(100, 5000), dice.randint(1, 9), dice.choice(["Lawmen", "Drifters"])),
        )
        for n in range(rows)
    ]
    return pd.DataFrame(guns, columns=HEADERS)


def saved(frame: pd.DataFrame, path: Path) -> Path:
    if path.suffix == ".csv":
        frame.to_csv(path, index=False)
    elif path.suffix == ".json":
        path.write_text(json.dumps(frame.to_dict("records")))
    else:
        module, rows = xlsx if path.suffix == ".xlsx" else ods, [HEADERS, *frame.values.tolist()]
        cells = {(r, c): cell for r, row in enumerate(rows, 1) for c, cell in enumerate(row)}
        blank = archive.parts_of(module.blank(["Guns"]), path.name)
        path.write_bytes(module.patched(blank, {"Guns": cells}))
    return path


def _seconds(form: str, rows: int) -> float:
    with TemporaryDirectory() as folder:
        frame = frame_of(rows)
        source = frame if form == "DataFrame" else saved(frame, Path(folder, f"guns.{form}"))
        began = process_time()
        catalogue = load([source], registry.specs())
        seconds = process_time() - began
    assert len(catalogue.mine) == rows
    return seconds


def sheets() -> None:
    print(f"Loading {ROWS:,} weapons in {len(HEADERS)} columns, in processor time")
    for form in ("csv", "json", "DataFrame", "xlsx", "ods"):
        _, fifth, whole = (_seconds(form, rows) for rows in (10, ROWS // 5, ROWS))
        growth = whole / fifth / 5
        print(
            f"  {form}: {whole:.1f} s. A row takes {growth:.2f}x as long as among {ROWS // 5:,} "
            f"(at most 1.5: {verdict(growth <= 1.5)})"
        )
