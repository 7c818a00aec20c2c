"""The one list of what is audited, which the tests read too."""

from shootout.audit import asmrb, dkon, leadchrome
from shootout.audit.example import Example
from shootout.audit.weapons import Mismatches

_BOOKS = {"asmrb": asmrb, "leadchrome": leadchrome, "dkon": dkon}
EXAMPLES: dict[str, tuple[Example, ...]] = {name: book.EXAMPLES for name, book in _BOOKS.items()}
MISMATCHES: dict[str, Mismatches] = {name: book.MISMATCHES for name, book in _BOOKS.items()}
FITTED_STATS = {("KPV AP", "piercing"): "the bonus for a steel core"}
