"""From a game's file, or a notebook's cells, to its System.

A file is code, so it runs only when the user names it, and never because another file does.
"""

import ast
import linecache
import logging
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache, partial
from hashlib import sha256
from inspect import signature
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from shootout.compiler import prelude
from shootout.compiler.sources import Place, how_to_get
from shootout.dice.rolls import Dice, Roll
from shootout.errors import InputError, unknown
from shootout.files import read_text
from shootout.game.building import functions_of, system_of
from shootout.game.lasting import Status, Uses
from shootout.game.reading import Reach
from shootout.game.slips import names_in, slips_in
from shootout.game.stats import CLASSES, Misdeclared, declared_in
from shootout.game.system import Origin, System
from shootout.spelling import british, option_text

AS_COMPILED = {"min": prelude.least, "max": prelude.most}  # for when rules run as plain Python
DECLARING = *CLASSES, "Rules", "Wound"
CONSTANTS = list, dict, set, tuple, range, int, float, str, Roll, Dice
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
    digest = sha256(source.encode()).hexdigest()
    file = f"<{digest[:16]}>/{path.name}"  # so that its rules are always read from this very text
    _remember(file, source.splitlines(keepends=True))
    module = sys.modules[f"game_{digest}"] = ModuleType(f"game_{digest}")  # dataclasses look here
    vars(module).update(AS_COMPILED, __file__=str(path))
    try:
        exec(compile(source, file, "exec"), vars(module))
    except Exception as error:
        own = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each[0] == file]
        line = own[-1] if own else getattr(error, "lineno", None)
        raise Place(file, line or 1).fault(_explained(error)) from None
    for line, words in slips_in(ast.parse(source)):
        logging.getLogger("shootout").warning(Place(file, line).fault(words))
    try:
        made = vars(module).get("SYSTEM")
        system = made if isinstance(made, System) else system_of(path.stem, vars(module), path.name)
    except Misdeclared as error:
        raise Place(file, _line_of(source, error) or 1).fault(str(error)) from None
    origin = Origin(path.name, digest, tuple(source.splitlines()))
    return replace(system, origin=origin, remake=partial(_loaded, path, source))


def _explained(error: Exception) -> str:
    """Of one that running the file raised."""
    words = getattr(error, "msg", None) or str(error)
    if isinstance(error, NameError) and (advice := how_to_get(error.name or "")):
        return advice
    if isinstance(error, ImportError) and error.name == "shootout.game" and "'" in words:
        return str(unknown("name", words.split("'")[1], sys.modules[error.name].__all__))
    for kind in (Uses, Status):
        if isinstance(error, TypeError) and words.startswith(f"{kind.__name__}."):
            return f"{kind.__name__} takes only {', '.join(signature(kind).parameters)}."
    return words if isinstance(error, InputError) else f"{type(error).__name__}: {words}"


def _remember(file: str, lines: list[str]) -> None:
    linecache.cache[file] = len(lines), None, lines, file


def _line_of(source: str, error: Misdeclared) -> int | None:
    if not error.owner:
        return names_in(ast.parse(source)).get(error.name)
    spellings = error.owner, error.owner.replace("our", "or")
    for each in ast.parse(source).body:
        if isinstance(each, ast.ClassDef) and each.name in spellings:
            named = (n for n in ast.walk(each) if error.name in map(vars(n).get, ("id", "name")))
            return int(vars(next(named, each))["lineno"])
    return None


def define(name: str, namespace: Mapping[str, Any]) -> System:
    """The game that a notebook's cells, or a package, state. Give it as a `system`.

    Args:
        name: What results and options call the game.
        namespace: Where its classes and functions are: `globals()`.

    Example:
        >>> tunnels = define("tunnels", globals())  # doctest: +SKIP
    """
    reach = Reach((called := functions_of(namespace, name)).values())
    names = _as_they_stand(namespace, {**reach.globals, **called}) if reach.trees else namespace
    try:
        system = system_of(name, names, name)
    except Misdeclared as error:
        where = f"In the class {error.owner}," if error.owner else f"{name}:"
        raise InputError(f"{where} {error}") from None
    if not reach.trees:  # it is one of Shootout's own
        return system
    # A notebook has no one text, and its cells' names come and go.
    stats = declared_in(names).items()
    defaults = [
        f"{owner}.{stat} = {each.default!r}" for owner, own in stats for stat, each in own.items()
    ]
    fixed = (pair for pair in reach.globals.items() if isinstance(pair[1], CONSTANTS))
    rules = [line for tree in reach.trees.values() for line in ast.unparse(tree).splitlines()]
    lines = *defaults, *(f"{each} = {value!r}" for each, value in fixed), *rules
    digest = sha256(repr((lines, system.specs, system.measures)).encode()).hexdigest()
    files = {each.__code__.co_filename for each in reach.trees}
    remake = partial(_again, name, names, {file: linecache.getlines(file) for file in files})
    return replace(system, origin=Origin(None, digest, lines), remake=remake)


def _as_they_stand(namespace: Mapping[str, Any], reached: Mapping[str, Any]) -> dict[str, Any]:
    """Rules are compiled when they are first played, and a later cell must not change them."""
    names: dict[str, Any] = {"__name__": namespace.get("__name__"), **AS_COMPILED}
    names |= {n: each for n, each in namespace.items() if n.isupper() or british(n) in DECLARING}
    for name, each in reached.items():
        if isinstance(each, FunctionType) and each.__globals__ is namespace:
            copy = FunctionType(
                each.__code__, names, each.__name__, each.__defaults__, each.__closure__
            )
            copy.__kwdefaults__, names[name] = each.__kwdefaults__, copy
        else:
            names[name] = deepcopy(each) if isinstance(each, list | dict | set) else each
    return names


def _again(name: str, names: Mapping[str, Any], sources: Mapping[str, list[str]]) -> System:
    for file, lines in sources.items():
        _remember(file, lines)
    return define(name, names)
