"""Matching names and keys as people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from shootout.errors import InputError
from shootout.spelling import british

# A hyphen goes only where it joins two words, so that "Sword -1" and "Sword 1" stay apart.
_IGNORED = re.compile(r"\s|(?<=\w)[-_\u2010-\u2015](?=\w)|^\.")
_TYPESET = str.maketrans("×\u2018\u2019\u201c\u201d", "x''\"\"")
_MAX_COMPARED = 2000  # a suggestion is not worth seconds


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """What is left to compare: ".44 Magnum" and "44magnum" fold alike."""
    plain = unicodedata.normalize("NFKC", name).casefold().strip().translate(_TYPESET)
    return _IGNORED.sub("", british(plain))


@lru_cache(maxsize=4096)
def as_key(text: str) -> str:
    """A key in its standard spelling: "Caliber mm" is `calibre_mm`."""
    return british("_".join(text.casefold().replace("-", " ").split()))


def as_named(text: str, known: Iterable[str]) -> str:
    """The name among `known` that `text` means, as its owner spelt it. Otherwise `as_key`."""
    alike = [name for name in known if as_key(name) == as_key(text)]
    return text if text in alike else next(iter(alike), as_key(text))


def header_words(header: str) -> list[str]:
    """A header's words, without case or punctuation. "and" goes too, as "&" does."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", header))
    return [word for word in re.findall(r"[^\W_]+", british(spaced.casefold())) if word != "and"]


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """What is left to compare: "Lead & Chrome PEN" and "leadchrome.pen" are alike."""
    return "".join(header_words(header))


def no_such(
    what: str, name: str, names: Mapping[str, str], own: Collection[str] = ()
) -> InputError:
    """The error for an unknown name. `names` maps each folded name and alias to its entry's name.

    A catalogue is too long to list, so the message always offers the nearest few. If none is
    close, they are from the user's `own` folded names, where there are any.
    """
    wanted = folded(name)[:100]
    containing = [known for known in names if len(wanted) > 2 and wanted in known]
    compared = dict.fromkeys([*islice(names, _MAX_COMPARED), *islice(reversed([*names]), 100)])
    close = get_close_matches(wanted, compared, n=5, cutoff=0.75)
    if suggestion := _first_few(names[known] for known in close + containing):
        mend = f"Did you mean {suggestion}?"
    else:
        nearest = get_close_matches(wanted, [*own][:_MAX_COMPARED] or compared, n=9, cutoff=0)
        mend = f"Add it in a catalogue file, or try {_first_few(names[n] for n in nearest)}."
    return InputError(f"Unknown {what} {name!r}. {mend}", suggestion=suggestion)


def _first_few(names: Iterable[str]) -> str:
    return " or ".join(map(repr, list(dict.fromkeys(names))[:3]))
