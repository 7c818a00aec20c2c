"""From a game's file, or a notebook's cells, to its System.

A file is code, so it runs only when the user names it, and never because another file does.
"""

import ast
import linecache
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from shootout.catalogue import Spec, checked
from shootout.catalogue.names import as_key
from shootout.errors import InputError
from shootout.files import read_text
from shootout.game.building import FUNCTIONS, Game, program_of, system_of
from shootout.game.instructions import Place, assembled
from shootout.game.stats import Misdeclared, declared_in
from shootout.spelling import option_text
from shootout.systems import registry
from shootout.systems.declaration import vetted
from shootout.systems.system import Origin, System

ROUND = Spec("The seconds in a round", float, 0.1, 3600)
_at_second_hand = ContextVar("at_second_hand", default=False)


@contextmanager
def at_second_hand() -> Iterator[None]:
    """Meanwhile, the names of systems come from a file, and not from the user."""
    token = _at_second_hand.set(True)
    try:
        yield
    finally:
        _at_second_hand.reset(token)


def is_code(given: object) -> bool:
    return isinstance(given, str | Path) and str(given).lower().endswith(".py")


def loaded(path: Path) -> System:
    if _at_second_hand.get():
        raise InputError(
            f"{path.name} is code, so it runs only when you name it yourself. If you trust it, "
            f"add {option_text('system', path.name)}."
        )
    return _loaded(path.resolve(), source_of(path))


def source_of(path: Path) -> str:
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page
    return "\n".join(text.splitlines()) + "\n"


@lru_cache(maxsize=16)
def _loaded(path: Path, source: str) -> System:
    """A question looks its systems up many times, and the file runs once."""
    file, lines = str(path), source.splitlines(keepends=True)
    linecache.cache[file] = len(source), None, lines, file  # so rules are read from this very text

    def at(line: int | None) -> Place:
        return Place(path.name, line or 1, linecache.getline(file, line or 1).strip())

    digest = sha256(source.encode()).hexdigest()
    module = sys.modules[f"game_{digest}"] = ModuleType(f"game_{digest}")  # dataclasses look here
    module.__file__ = file
    try:
        exec(compile(source, file, "exec"), vars(module))
    except Exception as error:
        own = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each[0] == file]
        line = own[-1] if own else getattr(error, "lineno", None)
        words = getattr(error, "msg", None) or str(error)
        raise at(line).fault(f"{type(error).__name__}: {words}") from None
    origin = Origin(path.name, digest, tuple(source.splitlines()))
    if isinstance(made := vars(module).get("SYSTEM"), System):
        return vetted(replace(made, origin=origin))
    try:
        return vetted(system_of(_game(path.stem, vars(module), path.name), origin=origin))
    except Misdeclared as error:
        raise at(_line_of(source, error)).fault(str(error)) from None


def _line_of(source: str, error: Misdeclared) -> int | None:
    spellings = error.owner, error.owner.replace("our", "or")
    for each in ast.parse(source).body:
        if isinstance(each, ast.ClassDef) and each.name in spellings:
            named = (n for n in ast.walk(each) if error.name in map(vars(n).get, ("id", "name")))
            return int(vars(next(named, each))["lineno"])
    return None


def defined(name: str, namespace: Mapping[str, Any]) -> System:
    try:
        game = _game(name, namespace, name)
    except Misdeclared as error:
        raise InputError(f"In the class {error.owner}, {error}") from None
    program = game.program  # a notebook has no one text, and its cells' names come and go
    rules = game.declared, assembled(program), program.constants, program.stats, program.traits
    defaults = [
        f"{owner}.{name} = {each.default!r}"
        for owner, stats in game.declared.items()
        for name, each in stats.items()
    ]
    places = dict.fromkeys(each.place for each in program.instructions)
    lines = *defaults, *(place.text for place in places)
    return vetted(system_of(game, Origin(None, sha256(repr(rules).encode()).hexdigest(), lines)))


def _game(name: str, namespace: Mapping[str, Any], place: str) -> Game:
    functions = {k: v for k, v in namespace.items() if isinstance(v, FunctionType)}
    if "attack" not in functions:
        wanted = FUNCTIONS["attack"].arguments
        raise InputError(f"{place} has no function attack({wanted}). Every game needs one.")
    key = "_".join(re.findall(r"[a-z\d]+", as_key(name), re.ASCII))
    key = key if key[:1].isalpha() else f"game_{key}".rstrip("_")  # such as 2d20.py
    if key in registry.known():
        raise InputError(f"{place}: there is a system called {key!r} already. Rename yours.")
    title = str(namespace.get("TITLE", name.replace("_", " ").capitalize()))
    declared = declared_in(namespace)
    return Game(
        key,
        title,
        str(namespace.get("CREDIT", title)),
        float(checked(ROUND, namespace.get("ROUND_S", 6), f"{place}: ROUND_S")),
        declared,
        program_of(declared, functions),
        repeats="turn" in functions or "bleed" in functions,
    )
