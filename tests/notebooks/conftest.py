import pytest

from shootout.explorer import Explorer


@pytest.fixture
def unshown(monkeypatch):
    """For tests of what is asked. The chart and the table are most of an answer's time."""
    monkeypatch.setattr(Explorer, "_draw", lambda self, *_: setattr(self.message, "value", ""))
    monkeypatch.setattr(Explorer, "_tabulate", lambda self: None)
