"""A shotgun shell's pellets, where a row says more of them than the name of its cartridge."""

import math
import re
from collections.abc import Mapping
from typing import Any

from shootout.catalogue.entries import Weapon
from shootout.catalogue.names import header_key
from shootout.catalogue.plausibility import LEAD_G_PER_MM3
from shootout.catalogue.values import parse_number
from shootout.errors import InputError

SIZE_HEADER = re.compile("(shot|pellet)(size|no|number)|shot")
# American sizes, in inches. Numbered shot is 0.17 less a hundredth for each number.
_LETTERED = {"b": 0.17, "bb": 0.18, "bbb": 0.19, "t": 0.2, "00": 0.33, "000": 0.36}
_BUCK = {"4": 0.24, "3": 0.25, "2": 0.27, "1": 0.3, "0": 0.32, "00": 0.33, "000": 0.36}
_SIZE = re.compile(r"(?:#|no\.?)? ?(.*?) ?(buck)? ?(?:bird)? ?(?:shot)?")


def reloaded(shell: Weapon, fields: dict[str, Any]) -> Weapon:
    """The shell with the row's size of shot, or as a slug, and with the row's weight of load.

    A `mass_g` that is the whole load's is taken out of `fields`.
    """
    if shell.construction not in ("shot", "slug") or not (shell.mass_g and shell.calibre_mm):
        return shell
    size = _size_in(fields["extra"])
    load = shell.mass_g * shell.projectiles
    is_slug = "slug" in (size, str(fields.get("construction")).casefold())
    if is_slug or not (size or shell.construction == "shot"):
        if shell.construction == "slug":
            return shell
        raise InputError(
            f"It is {shell.name}, but the row says slug. "
            "Name the slug as the cartridge, as in '12-gauge slug'."
        ).at("cartridge")
    calibre = _diameter_mm(size) if size else shell.calibre_mm
    same = shell.construction == "shot" and math.isclose(calibre, shell.calibre_mm, rel_tol=0.01)
    pellet = shell.mass_g if same else LEAD_G_PER_MM3 * math.pi / 6 * calibre**3
    count = shell.projectiles
    if "calibre_mm" not in fields and parse_number(str(fields.get("mass_g"))) > 3 * pellet:
        load = parse_number(str(fields.pop("mass_g")))
    if same and round(load / pellet) == count:
        return shell
    # The shipped figures are for the shell as it was, so each game works out its own again.
    stats = {
        system: {n: s for n, s in table.items() if s.source == "user" or isinstance(s.value, str)}
        for system, table in shell.stats.items()
    }
    count = max(round(load / pellet), 1)
    changes = {"calibre_mm": round(calibre, 2), "mass_g": round(pellet, 4), "projectiles": count}
    name = f"{shell.name.split()[0]} shot ({count} pellets of {calibre:.2f} mm)"
    return shell.model_copy(update=changes | {"name": name, "construction": "shot", "stats": stats})


def _size_in(columns: Mapping[str, Any]) -> str:
    sizes = (cell for header, cell in columns.items() if SIZE_HEADER.fullmatch(header_key(header)))
    return str(next(sizes, "")).strip().casefold()


def _diameter_mm(text: str) -> float:
    size, buck = found.groups() if (found := _SIZE.fullmatch(text)) else ("", None)
    inches = (_BUCK if buck else _LETTERED).get(size)
    if not buck and 1 <= (number := parse_number(size)) <= 12 and 2 * number % 1 == 0:
        inches = 0.17 - number / 100
    if inches is None:
        raise InputError(
            f"{text!r} is no size of shot. Give a number from 1 to 12, such as 7.5; B, BB, BBB or "
            "T; or buckshot, as in '00 buck' or '4 buck'."
        )
    return inches * 25.4
