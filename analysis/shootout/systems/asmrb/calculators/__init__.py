"""ASMRB's calculators, one topic a module. What each lists in `__all__` is public."""
