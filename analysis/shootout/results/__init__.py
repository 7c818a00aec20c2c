"""Counts with their provenance, and the intervals and tables made from them."""

from shootout.results.comparison import Comparison

__all__ = ["Comparison"]
