"""How long a person waits at the command line, in seconds of processor time."""

import compileall
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import shootout
from baselines import EXAMPLES
from timing import HERE, at_most, verdict

CELL = "--weapon", "9mm", "--armour", "kevlar vest"
STUDIES = {
    "compare": ("compare", *CELL),
    "compare --exact": ("compare", "--exact", *CELL),
    "fight": ("fight", *CELL),
    "aftermath": ("aftermath", *CELL),
    "duel": ("duel", *CELL),
    "encounter": ("encounter", str(HERE.parent / "examples" / "night" / "night.toml")),
}
IMPORTS = "-c", "import numba, pandas, scipy"


def waiting() -> None:
    compileall.compile_dir(Path(shootout.__file__).parent, quiet=1)  # as pip does
    print("Waiting, for one cell in each of three games: with an empty cache, and then again")
    for name, words in STUDIES.items():
        with TemporaryDirectory() as cache:
            first, *later = (_seconds(cache, "-m", "shootout", *words) for _ in range(3))
            print(
                f"  {name:<20}{first:.1f}, then {min(later):.1f}: {at_most(first / min(later), 3)}"
            )
            if name == "compare":
                _beside_imports(cache, words)
    print("An edited game file, beside an unedited one")
    with TemporaryDirectory() as cache:
        for study in ("compare", "duel"):
            _after_an_edit(cache, study)


def _beside_imports(cache: str, words: tuple[str, ...]) -> None:
    pairs = [
        (_seconds(cache, "-m", "shootout", *words), _seconds(cache, *IMPORTS)) for _ in range(4)
    ]
    warm, imports = map(min, zip(*pairs, strict=True))
    print(
        f"  {'  over its imports':<20}{warm:.1f}, and {imports:.1f}: {at_most(warm / imports, 2.5)}"
    )


def _after_an_edit(cache: str, study: str) -> None:
    source, file = (EXAMPLES / "d20.py").read_text(), Path(cache, "d20.py")
    edited, unedited = [], []
    for natural in (2, 3, 4):
        file.write_text(source.replace("natural == 1 ", f"natural <= {natural} "))
        for times in edited, unedited:
            times.append(_seconds(cache, "-m", "shootout", study, "--system", str(file)))
    more = min(edited) - min(unedited)
    print(f"  {study:<20}{more:.1f} s more (at most 1: {verdict(more <= 1)})")


def _seconds(cache: str, *words: str) -> float:
    env, before = os.environ | {"NUMBA_CACHE_DIR": cache}, os.times()
    subprocess.run([sys.executable, *words], env=env, check=True, capture_output=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
