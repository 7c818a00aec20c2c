"""The one list of what is audited, which the tests read too."""

from shootout.audit import asmrb_damage, asmrb_heavy, asmrb_shooting, dkon, leadchrome
from shootout.audit.example import Example
from shootout.audit.weapons import Mismatches


def _by_section(example: Example) -> list[str]:
    chapter, _, rest = example.section.lstrip("§").partition(".")
    return [chapter.zfill(2), rest]


_ASMRB = *asmrb_shooting.EXAMPLES, *asmrb_damage.EXAMPLES, *asmrb_heavy.EXAMPLES
EXAMPLES: dict[str, tuple[Example, ...]] = {
    "asmrb": tuple(sorted(_ASMRB, key=_by_section)),
    "leadchrome": leadchrome.EXAMPLES,
    "dkon": dkon.EXAMPLES,
}

FITTED_STATS = {("KPV AP", "piercing"): "the bonus for a steel core"}

_LOAD = "Within one step. The book does not give its load, and ours is nominal."
_CHOICE = "The book leaves this rounding to the referee."
_OLD_BOMBS = "-9 is given for old bombs at large. The formula turns the whole casing to fragments."
MISMATCHES: dict[str, Mismatches] = {
    "asmrb": {
        ("dc", _LOAD): (".44 Magnum",),
        ("piercing", _LOAD): ("7.62x39mm",),
        ("range_mod", _CHOICE): ("M14", "M21"),
        ("stun_mod", "It fits the formula for hard bullets. Our load is ball."): ("DShK",),
        ("piercing", "The bonus for tungsten is in a lost table."): ("CAW buckshot",),
        ("stun_mod", "-0.03 was rounded down, against §16.11's rule."): ("CAW buckshot",),
        ("blast_dc", asmrb_heavy.CORE): ("M229 warhead",),
        ("blast_dc", asmrb_heavy.BLAST): ("90mm HEAP", "M3 demolition charge"),
        ("dc", asmrb_heavy.FORMED): ("MBB off-route mine",),
        ("fragment_ocv", _OLD_BOMBS): ("M117 bomb",),
        ("interval_s", asmrb_heavy.PLACEMENT): ("Davy Crockett",),
    },
    "leadchrome": leadchrome.MISMATCHES,
    "dkon": dkon.MISMATCHES,
}
