from cli.conftest import shootout

__all__ = ["shootout"]
