"""A file for each study, named after it. Its `STUDY` is all that analyses and sweeps need."""
