"""Gives a public function its signature and its docstring's arguments, from the table."""

import inspect
from collections.abc import Callable
from functools import wraps
from textwrap import fill
from typing import Any, TypeVar, cast

from shootout.errors import interruptible, unknown
from shootout.options import LOOKS, OPTIONS, OWN, Option, offered
from shootout.studies.arguments import stated
from shootout.studies.games import situation_options
from shootout.studies.question import read_one
from shootout.studies.rulesets import systems_for

F = TypeVar("F", bound=Callable[..., Any])

TYPES = {
    "weapon": "str | Weapon",
    "armour": "str | Armour",
    "fighter": "str | Fighter",
    "system": "str | Path | System",
    "side": "str | tuple",
    "night": "str | Path | dict",
    "settings": "dict | str",
    "files": "str | Path | DataFrame | Entry",
}
LISTS = "A list gives a case for each of its values. American spellings, such as armor, work too."


def takes_options(function: F) -> F:
    """The function gets the shared options as `**options`, and its own ones checked."""
    name, signature = function.__name__, inspect.signature(function)
    own, shared = {each.name: each for each in OWN.get(name, ())}, offered(name)
    *declared, rest = signature.parameters.values()
    listed = [each for each in shared if each.name not in signature.parameters]

    @wraps(function)
    @interruptible()
    def checked(*placed: Any, **given: Any) -> Any:
        for key in given:
            known = key in signature.parameters or key.replace("armor", "armour") in OPTIONS
            if (not known or key == rest.name) and key not in (more := _situation(given)):
                raise unknown("option", key, [*own, *more, *(each.name for each in shared)])
            if key in own and own[key].form == "value":
                given[key] = read_one(own[key], given[key])
        return function(*placed, **stated(given))

    parameters = [*declared, *map(_parameter, sorted(listed, key=_rarity)), rest]
    cast(Any, checked).__signature__ = signature.replace(parameters=parameters)
    prose, _, example = inspect.cleandoc(function.__doc__ or "").partition("\n\nExample:")
    prose, _, placed = prose.partition("\n\nArgs:\n")
    lines = [f"{line}\n" for line in placed.splitlines()]
    lines += map(_documented, [*own.values(), *sorted(shared, key=_rarity)])
    checked.__doc__ = f"{prose}\n\n{LISTS}\n\nArgs:\n{''.join(lines)}\nExample:{example}"
    return cast(F, checked)


def _situation(given: dict[str, Any]) -> dict[str, Option]:
    return situation_options(systems_for(given.get("system"), None))


def takes_looks(function: F) -> F:
    """For one that passes its `**options` to a chart."""
    signature = inspect.signature(function)
    *declared, rest = signature.parameters.values()
    parameters = [*declared, *map(_parameter, LOOKS.values()), rest]
    cast(Any, function).__signature__ = signature.replace(parameters=parameters)
    looks = "".join(map(_documented, LOOKS.values()))
    function.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("    **", f"{looks}    **")
    return function


def _rarity(option: Option) -> int:
    return 0 if option.common else 1 if option.studies else 2


def _parameter(option: Option) -> inspect.Parameter:
    one = TYPES.get(option.form, option.spec.type.__name__)
    # A flag that is not stated may be settled by the question, as given_hit is.
    default = None if option.spec.type is bool or option.is_one_list else option.default
    annotation = f"{one} | list" if option.many else one
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(option.name, keyword, default=default, annotation=annotation)


def _documented(option: Option) -> str:
    line = f"{option.name}: {option.help}"
    return fill(line, 88, initial_indent=" " * 4, subsequent_indent=" " * 8) + "\n"
