"""The call behind what is on screen. What is run and what is shown come from the same options."""

import json
from collections.abc import Mapping
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from shootout import registry
from shootout.explorer.watching import variables

WIDTH = 88
GIVEN: list[object] = []  # objects that a call needs, and that no variable of the notebook holds


class Call(NamedTuple):
    study: str
    options: Mapping[str, Any]
    chart: str

    def run(self) -> Any:
        return registry.command(self.study).function(**self.options)

    def python(self, with_chart: bool = True) -> str:
        arguments = [f"{name}={_written(value)}" for name, value in self.options.items()]
        asking = f"result = so.{self.study}({', '.join(arguments)})"
        if len(asking) > WIDTH:
            lines = "".join(f"    {each},\n" for each in arguments)
            asking = f"result = so.{self.study}(\n{lines})"
        showing = f"result.plot(chart={_written(self.chart)})" if with_chart else "result"
        return f"import shootout as so\n\n{asking}\n{showing}"


def _written(value: object) -> str:
    if isinstance(value, np.generic | np.ndarray):
        return _written(value.tolist())
    if isinstance(value, str | Path):
        text = str(value)
        return json.dumps(text, ensure_ascii=False) if text.isprintable() else repr(text)
    if isinstance(value, float) and not isfinite(value):
        return f'float("{value}")'
    if value is None or isinstance(value, int | float | range):
        return repr(value)
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_written(k)}: {_written(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))}{'' if len(value) != 1 else ','})"
    return _held(value)


def _held(value: object) -> str:
    """A DataFrame, entry or system goes by the name that the notebook has for it."""
    for name, each in variables().items():
        if each is value and name not in ("so", "result"):  # the call itself assigns to those
            return name
    if not any(each is value for each in GIVEN):
        GIVEN.append(value)
    return f"so.explorer.GIVEN[{[each is value for each in GIVEN].index(True)}]"
