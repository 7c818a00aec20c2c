"""Runs a saved result's question again."""

from collections.abc import Mapping
from typing import Any

from shootout import registry
from shootout.game.loading import at_second_hand
from shootout.game.system import System
from shootout.options import SCENE
from shootout.report.checking import unsolved
from shootout.report.saved import catalogue_of, defaults_then, rule_of
from shootout.results.finding import Finding
from shootout.results.provenance import Provenance
from shootout.results.result import Result
from shootout.studies.coaching import playing_by
from shootout.studies.question import ask
from shootout.sweep.replaying import replayed

FIGHTERS = "all", "kind:vehicle"
EVERY_ENTRY = {
    "weapon": ("all", "kind:heavy"),
    "armour": "all",
    "target": FIGHTERS,
    "shooter": FIGHTERS,
}


@at_second_hand()
def rerun(saved: Result | Finding, systems: Mapping[str, System], **running: Any) -> Any:
    made, command = saved.provenance, registry.command(saved.study)
    # The defaults of its day go into the systems, since a diff sets `rule` aside for one side.
    usual = {name: each.with_switches(defaults_then(made, each)) for name, each in systems.items()}
    options = {
        "system": list(usual.values()),
        "catalogue": catalogue_of(made, systems),
        "rule": rule_of(made, usual),
        "seed": made["seed"],
        **running,
    }
    options = {name: each for name, each in options.items() if name in command.options}
    if isinstance(saved, Finding):
        options |= _switches_tried(made, systems)
    else:
        options |= {"exact": True} if saved.exact else {"trials": made["trials"]}
    with playing_by(made):
        if isinstance(saved, Finding) or "sweep" not in made:
            return command.function(**made["question"] | options)
        keyed = {*saved.keys, *SCENE} - {"night"}
        shared = {name: each for name, each in made["question"].items() if name not in keyed}
        shared["training"] = made["sweep"].get("training")
        question = ask(shared | options | EVERY_ENTRY, saved.study)
        return replayed(saved, question, [*unsolved(saved.cells, made)])


def _switches_tried(made: Provenance, systems: Mapping[str, System]) -> dict[str, Any]:
    """A finding that tried every ruling tried only those that there were then."""
    if made["question"].get("vary") != "rules" or made["question"].get("only"):
        return {}
    tried = [
        f"{name}.{switch.name}"
        for name, system in systems.items()
        for switch in system.rules.switches()
        if switch.basis != "book" and switch.name in made["systems"][name]["switches"]
    ]
    return {"only": tried}
