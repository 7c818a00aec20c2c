import pytest

from cli.conftest import shootout
from shootout.report import pictures

__all__ = ["shootout"]


@pytest.fixture(autouse=True)
def only_pngs(monkeypatch):
    """A page's four drawings of each chart are slow, and the browser's tests look at them."""
    plot = pictures.plot
    monkeypatch.setattr(pictures, "plot", lambda *a, **k: None if "width" in k else plot(*a, **k))
    monkeypatch.setattr(pictures, "_svg", lambda figure: "<svg/>")
