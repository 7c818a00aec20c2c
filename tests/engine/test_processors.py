"""The dice loops are vector code on any processor, and roll the same dice on each."""

import json
import os
import re
import subprocess
import sys

RUN = """
import json

from shootout.dice.rolls import Roll
from shootout.dice.word_layout import placements
from shootout.engine.kernels.compiling import compiled
from shootout.engine.kernels.block_dice import Throw, batch_for, roll_only

throws = Throw(0, 0, 3, 6), Throw(1, 0, 1, 100)
batch = batch_for(throws, placements([Roll("attack", "3d6"), Roll("location", "d100")]), 256)
kernel = compiled(roll_only)
kernel(batch, 7, 2**32 - 50, 256)
print(json.dumps([batch.totals.tolist(), *kernel.inspect_asm().values()]))
"""
# On x86, or Arm: Philox's multiplies of 32 bits, and those of 16 that cut the dice.
MULTIPLIES = r"pmuludq|umull2?(\.2d|\s+v\d+\.2d)", r"pmulhuw|umull2?(\.4s|\s+v\d+\.4s)"


def rolled(folder, **settings):
    settings |= {"NUMBA_CACHE_DIR": str(folder)}  # cached code has no assembly to show
    command = [sys.executable, "-c", RUN]
    return json.loads(subprocess.check_output(command, env=os.environ | settings))


def test_this_processor_and_the_oldest_of_its_family(tmp_path):
    totals, assembly = rolled(tmp_path)
    oldest_totals, oldest = rolled(tmp_path, NUMBA_CPU_NAME="generic")
    assert totals == oldest_totals
    assert len(set(totals[1])) > 50
    assert not re.search(r"%[yz]mm", oldest)
    for multiply in MULTIPLIES:
        assert re.search(multiply, assembly)
        assert re.search(multiply, oldest)
