"""Games in few words, and their jobs."""

import re
from pathlib import Path
from textwrap import dedent, indent

import pytest

import shootout as so
from shootout.studies.question import ask

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"
HEAD = """\
import math
import random
from typing import Annotated, Literal

from shootout.game import Dice, roll

class Weapon:
    damage: Dice = "d6"
    bonus: int = 2
    weight: float = 1.5
    magic: bool = True
    element: Literal["fire", "ice"] = "fire"

class Armour:
    soak: int = 1

class Fighter:
    hit_points: int = 10

class State:
    lost: int
    marked: bool

"""


def example(name):
    return str(EXAMPLES / f"{name}.py")


def written(folder, *parts, head=HEAD):
    path = folder / "mine.py"
    path.write_text(head + "\n".join(map(dedent, parts)) + "\n", "utf-8")
    return str(path)


def attack(body):
    return f"def attack(me, foe, weapon, at):\n{indent(dedent(body).strip(), '    ')}\n"


def stats(game, **changed):
    """The option `set`, for the default weapon."""
    return {f"default weapon.{game}.{name}": value for name, value in changed.items()}


def exact(study, system, **options):
    """The one row of figures."""
    ((_, row),) = study(system=system, exact=True, **{"armour": "none"} | options).frame.iterrows()
    return row


def job_of(study, system, **options):
    (case,) = ask({"system": system, "armour": "none", "play": "plain", **options}, study).cases()
    return case.plan().job


def chances(result, measure):
    """By value."""
    (counts,) = result.histogram(measure)
    return {value: count / counts.sum() for value, count in enumerate(counts) if count}


def assert_told(path, words, study=so.compare, **options):
    """The error names the line that is marked with #!."""
    lines = Path(path).read_text("utf-8").splitlines()
    (line,) = (number for number, text in enumerate(lines, 1) if "#!" in text)
    told = rf"(?s)mine\.py, line {line}: .*{re.escape(words)}.*#!"
    with pytest.raises(so.InputError, match=told):
        study(system=path, **options)
