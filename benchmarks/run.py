"""`make bench` runs the usual parts. `make bench ONLY="duels sheets"` runs any that are named."""

import sys

from armoury import armoury
from baselines import attacks, duels, fights, games
from exact import exact
from exploits import exploits
from fantasy_day import fantasy_day
from grids import grids
from lists import lists
from pairing import pairing
from releases import releases
from sheets import sheets
from sweeps import sweeps
from waiting import waiting

USUAL = attacks, fights, duels, releases, waiting
LONG = games, exact, grids, armoury, pairing, lists, sweeps, sheets, fantasy_day, exploits
PARTS = {part.__name__: part for part in USUAL + LONG}

sys.stdout.reconfigure(line_buffering=True)
for part in [PARTS[name] for name in sys.argv[1:]] or USUAL:
    part()
