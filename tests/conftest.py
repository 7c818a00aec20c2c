import os

# Tables fit the terminal, and readline tells a child process that it has one of 80 columns.
os.environ.pop("COLUMNS", None)
