"""The ASMRB House Rules v1.5, on Hero System."""

from shootout import catalogue
from shootout.game import Measure, define
from shootout.systems.asmrb import switches
from shootout.systems.asmrb.attack import hits, wound
from shootout.systems.asmrb.effects import measure
from shootout.systems.asmrb.heavy.annex import annex
from shootout.systems.asmrb.preparing import clock, coverage, prepare, prepare_fighter
from shootout.systems.asmrb.quirks import QUIRKS
from shootout.systems.asmrb.records import ROLLS, State, Wound
from shootout.systems.asmrb.rounds import (
    bleed,
    days_to_heal,
    end_of_round,
    gait,
    hands,
    holds,
    initiative,
    ready,
    recoil,
    rest,
    treat,
    when_down,
)
from shootout.systems.asmrb.stats import (
    Armour,
    Fighter,
    Weapon,
    fill_armour,
    fill_fighter,
    fill_weapon,
)
from shootout.systems.asmrb.switches import Rules

TITLE = "ASMRB"
CREDIT = "ASMRB House Rules v1.5 (2000), by the ASMRB group, on Hero Games' Hero System"

KEY_STATS = "dc", "piercing", "stun_mod", "speed_class", "def", "blast_dc", "fragment_dc"
SCENE = {
    "movement": ("walk",),
    **dict.fromkeys(("stance", "location", "aim_at", "burst", "double_fire", "tracers")),
    **dict.fromkeys(("arc_m", "suppress", "one_handed", "cover", "dodge")),
    **dict.fromkeys(("target_speed_mps", "target_load_kg")),
    **dict.fromkeys(("confinement", "near_miss_m", "air", "shielding_kg_m2")),
    **dict.fromkeys(("exposure_s", "watching")),
}
THROWN = catalogue.Weapon(
    name="thrown", kind="thrown", stats={"asmrb": {"dc": catalogue.Stat(0, "user")}}
)
TACTICS = (
    [{"stance": each} for each in ("aimed", "set", "braced")],
    [
        {"double_fire": True},
        *({"aim_at": part} for part in ("head", "chest", "vitals", "thigh")),
        *({"burst": rounds} for rounds in (3, 5, 10, 20)),
        *({"burst": rounds, "suppress": True} for rounds in (5, 10)),
        {"burst": 10, "arc_m": 4.0},
    ],
)
CHOICES = ("dodge",)
SEEN = "body_lost", "guard"

LABELS = {"location": tuple(location.name for location in switches.LOCATIONS)}
MEASURES = (
    Measure.of("location", "none", *LABELS["location"]),
    Measure("body", 200),
    Measure("stun", 1000),
    Measure.of("wound", "lesser", "impairing", "disabling"),
)
ANNEX = annex(MEASURES, LABELS["location"])

SYSTEM = define("asmrb", globals())
