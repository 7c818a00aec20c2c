from collections import defaultdict

import pytest

from cli.conftest import shootout
from shootout.report import pictures, posting, writing
from shootout.report.parts import Picture

__all__ = ["shootout"]


@pytest.fixture(autouse=True)
def only_pngs(monkeypatch):
    """A page's four drawings of each chart are slow, and the browser's tests look at them."""
    plot = pictures.plot
    monkeypatch.setattr(pictures, "plot", lambda *a, **k: None if "width" in k else plot(*a, **k))
    monkeypatch.setattr(pictures, "_svg", lambda figure: "<svg/>")


@pytest.fixture
def undrawn(monkeypatch):
    """For tests of a folder's other files. Each chart is left blank."""

    def blank(saved, name, options):
        return Picture(name, "", b"", defaultdict(str))

    for module in (posting, writing):
        monkeypatch.setattr(module, "picture", blank)
