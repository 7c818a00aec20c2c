import linecache

import pytest


@pytest.fixture
def run_cell(monkeypatch):
    """As a notebook does, whose cells are in no file."""
    namespace, names = {}, (f"<ipython-input-{n}>" for n in range(9))

    def run_cell(source):
        name = next(names)
        monkeypatch.setitem(linecache.cache, name, (0, None, source.splitlines(True), name))
        exec(compile(source, name, "exec"), namespace)
        return namespace

    return run_cell
