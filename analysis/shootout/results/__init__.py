"""Counts with their provenance, and the intervals and tables made from them."""
