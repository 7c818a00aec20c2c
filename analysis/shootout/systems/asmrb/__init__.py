"""The ASMRB House Rules v1.5, on Hero System."""

from shootout.catalogue import Stat, Weapon
from shootout.systems.asmrb import attack, effects, records, rounds, stats, switches, translate
from shootout.systems.asmrb.heavy.annex import annex
from shootout.systems.asmrb.quirks import QUIRKS
from shootout.systems.asmrb.relevance import irrelevant
from shootout.systems.system import Measure, System

LOCATIONS = tuple(location.name for location in switches.LOCATIONS)
MEASURES = (
    Measure.of("location", "none", *LOCATIONS),
    Measure("body", 200),
    Measure("stun", 1000),
    Measure.of("wound", "lesser", "impairing", "disabling"),
)

SYSTEM = System(
    name="asmrb",
    title="ASMRB",
    credit="ASMRB House Rules v1.5 (2000), by the ASMRB group, on Hero Games' Hero System",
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
        *(rounds.treat, rounds.recoil, rounds.holds, rounds.gait, rounds.hands),
        *(rounds.days_to_heal, rounds.rest),
    ),
    measures=MEASURES,
    labels={"location": LOCATIONS},
    key_stats=frozenset(
        {"dc", "piercing", "stun_mod", "speed_class", "def", "blast_dc", "fragment_dc"}
    ),
    scene_rules={
        "movement": ("walk",),
        **dict.fromkeys(("stance", "location", "aim_at", "burst", "double_fire", "tracers")),
        **dict.fromkeys(("arc_m", "suppress", "one_handed", "cover", "dodge")),
        **dict.fromkeys(("target_speed_mps", "target_load_kg")),
        **dict.fromkeys(("confinement", "near_miss_m", "air", "shielding_kg_m2")),
        **dict.fromkeys(("exposure_s", "watching")),
    },
    thrown=Weapon(name="thrown", kind="thrown", stats={"asmrb": {"dc": Stat(0, "user")}}),
    annex=annex(MEASURES, LOCATIONS),
)
