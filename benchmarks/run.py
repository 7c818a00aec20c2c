"""`make bench`, or `make bench ONLY=attacks`. Run it on a quiet machine."""

import sys

from attacks import attacks
from fights import fights
from grids import grids
from pairing import pairing
from sheets import sheets
from sweeps import sweeps
from waiting import waiting

PARTS = {part.__name__: part for part in (attacks, grids, fights, pairing, sweeps, sheets, waiting)}

for name in sys.argv[1:] or PARTS:
    PARTS[name]()
