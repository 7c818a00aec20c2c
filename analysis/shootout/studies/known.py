"""The studies, by name."""

from shootout.errors import unknown
from shootout.studies.aftermath import AFTERMATH
from shootout.studies.compare import COMPARE
from shootout.studies.duel import DUEL
from shootout.studies.fight import FIGHT
from shootout.studies.kinds import Kind

KINDS = {kind.name: kind for kind in (COMPARE, FIGHT, DUEL, AFTERMATH)}


def kind_named(name: object) -> Kind:
    if not isinstance(name, str) or name.strip().lower() not in KINDS:
        raise unknown("study", name, KINDS)
    return KINDS[name.strip().lower()]
