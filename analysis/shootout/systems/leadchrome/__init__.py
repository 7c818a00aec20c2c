"""Lead & Chrome, by James Tweedie."""

from shootout.game import Measure, define
from shootout.systems.leadchrome import switches
from shootout.systems.leadchrome.attack import hits, wound
from shootout.systems.leadchrome.effects import measure
from shootout.systems.leadchrome.populations import population
from shootout.systems.leadchrome.preparing import clock, coverage, prepare, prepare_fighter
from shootout.systems.leadchrome.quirks import QUIRKS
from shootout.systems.leadchrome.records import ROLLS, State, Wound
from shootout.systems.leadchrome.rounds import (
    bleed,
    days_to_heal,
    end_of_round,
    gait,
    hands,
    holds,
    initiative,
    ready,
    rest,
    treat,
)
from shootout.systems.leadchrome.stats import (
    Armour,
    Fighter,
    Weapon,
    fill_armour,
    fill_fighter,
    fill_weapon,
)
from shootout.systems.leadchrome.switches import Rules

TITLE = "Lead & Chrome"
CREDIT = "Lead & Chrome, by James Tweedie"

KEY_STATS = "pen", "dc", "av"
UNREAD = ("weight_kg",)
SCENE = {
    "stance": ("aimed",),
    **dict.fromkeys(("location", "aim_at", "burst", "movement", "light", "cover")),
}
TACTICS = (
    [{"stance": "aimed"}],
    [
        *({"burst": rounds} for rounds in (3, 5, 10, 20)),
        *({"aim_at": part} for part in ("head", "face", "chest", "thigh")),
    ],
)
SEEN = ("task_penalty", "lost_actions")

LABELS = {"location": tuple(each.name for each in switches.LOCATIONS), "result": switches.RESULTS}
MEASURES = (
    Measure.of("location", "none", *LABELS["location"]),
    Measure.of("wound", *switches.RESULTS),
)

SYSTEM = define("leadchrome", globals())
