"""The heavy rules, as the parts of ASMRB that they replace."""

from shootout.catalogue.fields import KINDS
from shootout.systems.asmrb import rounds as bullets
from shootout.systems.asmrb.calculators.vehicles import SEVERITIES
from shootout.systems.asmrb.heavy import attack, effects, records, rounds, translate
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
            *(attack.hits, attack.wound, effects.suffer, effects.measure),
            *(rounds.ready, rounds.tick, rounds.bleed, rounds.treat),
            *(bullets.initiative, bullets.recoil, bullets.holds, bullets.days_to_heal),
            *(bullets.gait, bullets.hands, bullets.rest),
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
