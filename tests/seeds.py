import pytest


def seeds(quick, in_all):
    """`make test` takes the first few cases of a random run, and `make test-long` the rest."""
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.long) for n in range(quick, in_all))]
