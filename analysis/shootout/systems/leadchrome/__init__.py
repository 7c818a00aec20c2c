"""Lead & Chrome, by James Tweedie."""

from shootout.systems.leadchrome import attack, effects, records, rounds, stats, switches, translate
from shootout.systems.leadchrome.populations import population
from shootout.systems.leadchrome.quirks import QUIRKS
from shootout.systems.leadchrome.relevance import irrelevant
from shootout.systems.system import Measure, System

LOCATIONS = tuple(location.name for location in switches.LOCATIONS)

SYSTEM = System(
    name="leadchrome",
    title="Lead & Chrome",
    credit="Lead & Chrome, by James Tweedie",
    specs=stats.SPECS,
    fill_weapon=stats.fill_weapon,
    fill_armour=stats.fill_armour,
    fill_fighter=stats.fill_fighter,
    translate=translate.translate,
    clock=translate.clock,
    coverage=translate.coverage,
    population=population,
    rules=switches.Rules(),
    rolls=records.ROLLS,
    condition=records.Condition,
    wound=records.Wound,
    irrelevant=irrelevant,
    quirks=QUIRKS,
    recalled="wound_state",
    hooks=(
        *(attack.hits, attack.wound, effects.suffer, effects.measure),
        *(rounds.initiative, rounds.ready, rounds.tick, rounds.bleed),
        *(rounds.treat, rounds.holds, rounds.gait, rounds.hands, rounds.days_to_heal, rounds.rest),
    ),
    measures=(
        Measure.of("location", "none", *LOCATIONS),
        Measure.of("wound", *switches.RESULTS),
    ),
    labels={"location": LOCATIONS, "result": switches.RESULTS},
    unread=frozenset({"weight_kg"}),
    key_stats=frozenset({"pen", "dc", "av"}),
    scene_rules={
        "stance": ("aimed",),
        **dict.fromkeys(("location", "aim_at", "burst", "movement", "light", "cover")),
    },
)
