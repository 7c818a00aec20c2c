import pytest

from shootout.balance.armoury.arena import Arena, name_of


@pytest.fixture
def duels(monkeypatch):
    """Every match-up for which dice are rolled, as its two names."""
    played, run = [], Arena._run

    def counted(arena, matches, *rest):
        played.extend({name_of(a), b and name_of(b)} for a, b, _ in matches)
        return run(arena, matches, *rest)

    monkeypatch.setattr(Arena, "_run", counted)
    return played
