"""What agrees with the books must keep agreeing, and each erratum must stay a mismatch."""

import pytest

from shootout.audit import weapons
from shootout.audit.bench import Book
from shootout.audit.books import EXAMPLES, MISMATCHES
from shootout.audit.example import matches
from shootout.systems.registry import SYSTEMS

BOOKS = {name: Book(SYSTEMS[name]) for name in EXAMPLES}


def examples(errata):
    return [
        pytest.param(BOOKS[system], example, id=f"{system} {example.section} {example.what}")
        for system, listed in EXAMPLES.items()
        for example in listed
        if example.compute and bool(example.erratum) == errata
    ]


@pytest.mark.parametrize(("book", "example"), examples(errata=False))
def test_it_agrees(book, example):
    computed = example.compute(book)
    assert matches(example.printed, computed, example.about), computed


@pytest.mark.parametrize(("book", "example"), examples(errata=True))
def test_it_is_an_erratum(book, example):
    computed = example.compute(book)
    assert matches(example.erratum.gives, computed), computed
    assert not matches(example.printed, computed, example.about)


@pytest.mark.parametrize("system", BOOKS)
def test_just_the_listed_weapon_stats_differ(system):
    differing = {
        (stat.weapon.name, stat.stat)
        for stat in weapons.published(BOOKS[system])
        if stat.formula and not matches(stat.printed, stat.formula.value)
    }
    assert differing == set(weapons.causes(MISMATCHES[system]))


@pytest.mark.parametrize(
    ("printed", "computed", "verdict"),
    [
        (14.1, 14.08, True),
        (14.1, 14.16, False),
        (71, 70.9, True),
        (9, 10, False),
        ((1, "major"), (1, "minor"), False),
    ],
)
def test_a_figure_matches_to_its_printed_digits(printed, computed, verdict):
    assert matches(printed, computed) == verdict
