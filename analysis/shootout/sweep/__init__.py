"""Sweeps: many cells, run into a folder that survives interruption and can be read meanwhile."""

from shootout.sweep.exporting import export
from shootout.sweep.loading import load
from shootout.sweep.running import run
from shootout.sweep.standing import status

__all__ = ["export", "load", "run", "status"]
