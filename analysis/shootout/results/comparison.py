from shootout.studies.compare import EVENTS  # noqa: F401
