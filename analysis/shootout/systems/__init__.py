"""The rule systems, and the interface that each implements."""
