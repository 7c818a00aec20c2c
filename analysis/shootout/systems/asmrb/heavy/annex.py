"""The heavy rules, as the parts of ASMRB that they replace."""

from shootout.catalogue.fields import KINDS
from shootout.systems.asmrb import rounds
from shootout.systems.asmrb.heavy import effects, records, suffering, translate
from shootout.systems.asmrb.vehicles import SEVERITIES
from shootout.systems.system import Annex, Measure

VEHICLE_DAMAGE = SEVERITIES[:-1]


def annex(measures: tuple[Measure, ...], locations: tuple[str, ...]) -> Annex:
    parts = {
        "kinds": frozenset({*KINDS, "vehicle"}),
        "translate": translate.translate,
        "rolls": records.ROLLS,
        "condition": records.Condition,
        "wound": records.Wound,
        "hooks": (
            *(effects.hits, effects.wound, suffering.suffer, suffering.measure),
            *(suffering.ready, suffering.tick, suffering.bleed, suffering.treat),
            *(rounds.initiative, rounds.recoil, rounds.holds, rounds.days_to_heal),
        ),
        "measures": (
            *measures,
            Measure("fragments", 100),
            Measure("flash", 200),
            Measure("stat_loss", 600),
            Measure.of("vehicle_damage", *VEHICLE_DAMAGE),
            Measure("crew_dc", 200),
        ),
        "labels": {"location": (*locations, "whole body"), "vehicle_damage": VEHICLE_DAMAGE},
    }
    return Annex(translate.needed, parts)
