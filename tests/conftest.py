import gc
import os
import tempfile

import pytest

# Tables fit the terminal, and readline tells a child process that it has one of 80 columns.
os.environ.pop("COLUMNS", None)
# The receipts for written files stay out of the user's own folder.
STATE = tempfile.TemporaryDirectory()
os.environ["XDG_STATE_HOME"] = STATE.name
# As the command does: idle threads would spin, and the compiler makes many lasting objects.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)

# These follow the manual, or start notebooks, browsers, clusters and compilers with empty caches.
END_TO_END = (
    *("test_tutorial.py", "test_windows.py", "report/test_example_post.py"),
    *("notebooks/test_notebooks.py", "browser/", "studies/test_conformance.py"),
    *("sweep/test_interruptions.py", "sweep/test_machine.py"),
    *("runtime/test_cache.py", "runtime/test_read_only.py", "runtime/test_processors.py"),
    "runtime/test_stopping.py",
)
# A worker takes a file at a time, so a slow file that came last would leave the other idle.
SLOWEST = (
    *("test_docs.py", "test_tutorial.py", "notebooks/", "browser/"),
    *("runtime/test_routes.py", "studies/", "systems/"),
)


def is_in(item, places):
    return item.nodeid.removeprefix("tests/").startswith(places)


@pytest.hookimpl(tryfirst=True)  # before tests are chosen by their marks
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not is_in(item, SLOWEST))
    for item in items:
        if is_in(item, END_TO_END):
            item.add_marker(pytest.mark.end_to_end)
