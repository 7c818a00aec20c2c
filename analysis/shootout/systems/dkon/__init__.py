"""[d-KonstruKtioN], a cyberpunk game on the Heritage rules."""

from shootout.systems.dkon import attack, effects, records, rounds, stats, switches, translate
from shootout.systems.dkon.quirks import QUIRKS
from shootout.systems.dkon.relevance import irrelevant
from shootout.systems.system import Measure, System

LOCATIONS = tuple(location.name for location in switches.LOCATIONS)

SYSTEM = System(
    name="dkon",
    title="[d-KonstruKtioN]",
    credit="[d-KonstruKtioN], on the Heritage rules; its damage descends from The Morrow Project",
    specs=stats.SPECS,
    fill_weapon=stats.fill_weapon,
    fill_armour=stats.fill_armour,
    fill_fighter=stats.fill_fighter,
    translate=translate.translate,
    clock=translate.clock,
    coverage=translate.coverage,
    rules=switches.Rules(),
    rolls=records.ROLLS,
    condition=records.Condition,
    wound=records.Wound,
    irrelevant=irrelevant,
    quirks=QUIRKS,
    hooks=(
        *(attack.hits, attack.wound, effects.suffer, effects.measure),
        *(rounds.initiative, rounds.ready, rounds.tick, rounds.bleed),
        *(rounds.treat, rounds.holds, rounds.gait, rounds.days_to_heal, rounds.rest),
    ),
    measures=(
        Measure.of("location", "none", *LOCATIONS),
        Measure("dp", 500),
        Measure("blood_loss", 1000),
    ),
    labels={"location": LOCATIONS},
    unread=frozenset({"weight_kg"}),
    key_stats=frozenset({"e_factor", "projectile", "melee"}),
    scene_rules={"stance": ("aimed",), **dict.fromkeys(("location", "aim_at", "burst", "cover"))},
)
