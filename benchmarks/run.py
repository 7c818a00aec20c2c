"""`make bench`, or `make bench ONLY=attacks`. Run it on a quiet machine."""

import sys

from armoury import armoury
from attacks import attacks
from fights import fights
from games import games
from grids import grids
from lists import lists
from nights import nights
from pairing import pairing
from sheets import sheets
from sweeps import sweeps
from waiting import waiting

EVERY = attacks, grids, fights, nights, armoury, games, pairing, lists, sweeps, sheets, waiting
PARTS = {part.__name__: part for part in EVERY}

for name in sys.argv[1:] or PARTS:
    PARTS[name]()
