import gc
import os

# Tables fit the terminal, and readline tells a child process that it has one of 80 columns.
os.environ.pop("COLUMNS", None)
# As the command does: idle threads would spin, and the compiler makes many lasting objects.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)

# On an empty cache, two workers would compile the same kernels at once. So while one compiles
# nearly all of them for the chain's tests, the other has tests that need few, or a cache apart.
FIRST = "engine/test_chain.py", "catalogue/", "dice/", "engine/", "systems/", "test_docs.py"


def pytest_collection_modifyitems(items):
    def place(item):
        name = item.nodeid.removeprefix("tests/")
        return next((n for n, start in enumerate(FIRST) if name.startswith(start)), len(FIRST))

    items.sort(key=place)
