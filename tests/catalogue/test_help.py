"""What `help` shows of the entries and of `audit` is whole and true."""

import doctest
import inspect
import re

import pytest

import shootout as so

NAMES = "Weapon", "Armour", "Fighter", "audit"


@pytest.mark.parametrize("name", NAMES)
def test_every_argument_is_described(name):
    thing = getattr(so, name)
    taken = getattr(thing, "model_fields", None) or inspect.signature(thing).parameters
    section = inspect.getdoc(thing).partition("Args:\n")[2].partition("\n\n")[0]
    assert sorted(re.findall(r"^    (\w+): ", section, re.MULTILINE)) == sorted(taken)


@pytest.mark.parametrize("name", NAMES)
def test_the_example_runs(name):
    example = doctest.DocTestParser().get_doctest(getattr(so, name).__doc__, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed
