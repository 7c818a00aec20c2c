"""The heavy rules, as the names of ASMRB that they replace."""

from shootout.catalogue.fields import KINDS
from shootout.game import Annex, Measure
from shootout.systems.asmrb.calculators.vehicles import SEVERITIES
from shootout.systems.asmrb.heavy import attack, effects, preparing, records, rounds

VEHICLE_DAMAGE = SEVERITIES[:-1]
REPLACED = {
    preparing: ("prepare", "prepare_fighter"),
    records: ("ROLLS", "State", "Wound"),
    attack: ("hits", "wound"),
    effects: ("measure",),
    rounds: ("ready", "when_down", "end_of_round", "bleed", "treat"),
}


def annex(measures: tuple[Measure, ...], locations: tuple[str, ...]) -> Annex:
    names = {name: getattr(module, name) for module in REPLACED for name in REPLACED[module]}
    names["KINDS"] = *KINDS, "vehicle"
    names["LABELS"] = {"location": (*locations, "whole body"), "vehicle_damage": VEHICLE_DAMAGE}
    names["MEASURES"] = (
        *measures,
        Measure("fragments", 100),
        Measure("flash", 200),
        Measure("stat_loss", 600),
        Measure.of("vehicle_damage", *VEHICLE_DAMAGE),
        Measure("crew_dc", 200),
    )
    return Annex(preparing.needed, names)
