"""Counts with their provenance, and the intervals and tables made from them."""


def __getattr__(name):  # type: ignore[no-untyped-def]
    from importlib import import_module

    if name not in (homes := {"Comparison": "compare", "Fights": "fight"}):
        raise AttributeError(name)
    return getattr(import_module(f"shootout.studies.{homes[name]}"), name)
