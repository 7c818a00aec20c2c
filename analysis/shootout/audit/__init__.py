"""The books, checked against their own rules."""
