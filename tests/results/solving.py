from unittest.mock import patch

from shootout.runtime import graph, solving


def small_solver():
    """So that what is too big to solve is soon found to be."""
    return patch.object(solving, "budget_for", lambda job: graph.QUICK)
