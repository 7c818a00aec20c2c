"""ASMRB's worked examples, in the book's order, and its weapon stats that differ."""

from shootout.audit.asmrb import damage, heavy, shooting
from shootout.audit.example import Example


def _by_section(example: Example) -> list[str]:
    chapter, _, rest = example.section.lstrip("§").partition(".")
    return [chapter.zfill(2), rest]


EXAMPLES = tuple(sorted((*shooting.EXAMPLES, *damage.EXAMPLES, *heavy.EXAMPLES), key=_by_section))

_LOAD = "Within one step. The book does not give its load, and ours is nominal."
_CHOICE = "The book leaves this rounding to the referee."
MISMATCHES = {
    ("dc", _LOAD): (".44 Magnum",),
    ("piercing", _LOAD): ("7.62x39mm",),
    ("range_mod", _CHOICE): ("M14", "M21"),
    ("stun_mod", "It fits the formula for hard bullets. Our load is ball."): ("DShK",),
    ("piercing", "The bonus for tungsten is in a lost table."): ("CAW buckshot",),
    ("stun_mod", "-0.03 was rounded down, against §16.11's rule."): ("CAW buckshot",),
    ("blast_dc", heavy.CORE): ("M229 warhead",),
    ("blast_dc", heavy.BLAST): ("90mm HEAP", "M3 demolition charge"),
    ("dc", heavy.FORMED): ("MBB off-route mine",),
    ("interval_s", heavy.PLACEMENT): ("Davy Crockett",),
}
