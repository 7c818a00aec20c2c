"""How many trials `diff` saves by playing before and after on the same dice."""

from typing import Any

import shootout as so

TRIALS, Z = 20_000, 1.96  # so few trials that diff looks only once
MAGNUM = {"weapon": ".44 Magnum", "armour": "kevlar vest"}
DIFFS: dict[str, tuple[str, dict[str, Any]]] = {
    "+1 OCV, down": ("compare", {**MAGNUM, "set": ".44 Magnum.asmrb.ocv=2"}),
    "a ruling, down": ("compare", {**MAGNUM, "rule": "leadchrome.equal_pen_modifier=-5"}),
    "9mm to .44, down": ("compare", {"weapon": ["9mm Parabellum", ".44 Magnum"], "armour": "none"}),
    "a vest, win": ("duel", {**MAGNUM, "armour": ["none", "kevlar vest"]}),
}


def saving(row: Any) -> float:
    """Against two independent chances, at the same level."""
    apart = (row.before * (1 - row.before) + row.after * (1 - row.after)) / row.trials
    return float(apart * (Z / (row.difference_hi - row.difference)) ** 2)


def pairing() -> None:
    print("Pairing: trials that independent runs need for each paired trial")
    for name, (study, options) in DIFFS.items():
        asked = {"study": study, "trials": TRIALS, "play": "plain", "progress": False, **options}
        ratios = [
            f"{row.system} {saving(row):.1f}x"
            for row in so.diff(**asked, precision=1e-9).frame.itertuples()
        ]
        print(f"  {name:18} {', '.join(ratios)}")


if __name__ == "__main__":
    pairing()
