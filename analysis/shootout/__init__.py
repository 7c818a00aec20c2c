"""Shootout: a balance-analysis workbench for tabletop combat rules."""
