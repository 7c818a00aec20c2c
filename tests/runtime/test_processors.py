"""Any processor gives the same counts."""

import json
import os
import subprocess
import sys

import shootout as so

CELL = {"system": "asmrb", "weapon": "9mm", "armour": "none", "play": "plain", "progress": False}
TRIALS = {"compare": 4 * 10**6, "fight": 4 * 10**6, "duel": 1000}  # a table, a walk and the rules
RUN = f"""
import shootout as so

for study, trials in {TRIALS}.items():
    print(getattr(so, study)(trials=trials, **{CELL}).counts["count"].tolist())
"""


def test_this_processor_and_the_oldest_of_its_family(tmp_path):
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_CPU_NAME": "generic"}
    oldest = subprocess.check_output([sys.executable, "-c", RUN], env=env).splitlines()
    here = [getattr(so, study)(trials=trials, **CELL) for study, trials in TRIALS.items()]
    assert [*map(json.loads, oldest)] == [each.counts["count"].tolist() for each in here]
