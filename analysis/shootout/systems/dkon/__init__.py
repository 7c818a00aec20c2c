"""[d-KonstruKtioN], a cyberpunk game on the Heritage rules."""

from shootout.game import Measure, define
from shootout.systems.dkon import switches
from shootout.systems.dkon.attack import hits, wound
from shootout.systems.dkon.effects import measure
from shootout.systems.dkon.preparing import clock, coverage, prepare, prepare_fighter
from shootout.systems.dkon.quirks import QUIRKS
from shootout.systems.dkon.records import ROLLS, State, Wound
from shootout.systems.dkon.rounds import (
    bleed,
    days_to_heal,
    end_of_round,
    gait,
    holds,
    initiative,
    ready,
    rest,
    treat,
)
from shootout.systems.dkon.stats import (
    Armour,
    Fighter,
    Weapon,
    fill_armour,
    fill_fighter,
    fill_weapon,
)
from shootout.systems.dkon.switches import Rules

TITLE = "[d-KonstruKtioN]"
CREDIT = "[d-KonstruKtioN], on the Heritage rules; its damage descends from The Morrow Project"

KEY_STATS = "e_factor", "projectile", "melee"
UNREAD = ("weight_kg",)
SCENE = {"stance": ("aimed",), **dict.fromkeys(("location", "aim_at", "burst", "cover"))}
TACTICS = (
    [{"stance": "aimed"}],
    [
        *({"burst": rounds} for rounds in (3, 5, 10, 20)),
        *({"aim_at": part} for part in ("head", "chest", "leg")),
    ],
)
SEEN = ("dp",)

LABELS = {
    "location": tuple(location.name for location in switches.LOCATIONS),
    "care": ("none", "first aid", "medic"),
}
MEASURES = (
    Measure.of("location", "none", *LABELS["location"]),
    Measure("dp", 500),
    Measure("blood_loss", 1000),
)

SYSTEM = define("dkon", globals())
