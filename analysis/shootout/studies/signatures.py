"""Gives a public function its signature and its docstring's arguments, from the table."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from textwrap import fill
from typing import Any, TypeVar, cast

from shootout.errors import InputError, interruptible, unknown
from shootout.options import GENERAL, LOOKS, OPTIONS, OWN, Option, offered
from shootout.registry import STUDIES, Command
from shootout.spelling import british
from shootout.studies.arguments import stated
from shootout.studies.games import situation_options
from shootout.studies.question import read_one
from shootout.studies.registry import study_named
from shootout.studies.rulesets import systems_for

F = TypeVar("F", bound=Callable[..., Any])

TYPES = {
    "weapon": "str | Weapon",
    "weapons": "str | Weapon",
    "armour": "str | Armour",
    "fighter": "str | Fighter",
    "system": "str | Path | System",
    "side": "str | tuple",
    "night": "str | Path | dict",
    "settings": "dict | str",
    "files": "str | Path | DataFrame | Entry",
}
LISTS = "A list gives a case for each of its values. American spellings, such as armor, work too."


def command(
    answer: type | None,
    own: Iterable[Option] = (),
    shared: Iterable[Option] = OPTIONS.values(),
    arguments: tuple[str, ...] = (),
    explorer: str = "",
) -> Callable[[F], F]:
    """Declares a study or an analysis: see `Command`. The function gets its own options checked,
    and the shared ones as `**options`."""

    def declare(function: F) -> F:
        declared = Command(function, answer, tuple(own), tuple(shared), arguments, explorer)
        public: Any = _checking(declared)
        public.__signature__, public.__doc__ = _signature(declared), _docstring(declared)
        public.command = declared._replace(function=public)
        return cast(F, public)

    return declare


def takes_options(function: F) -> F:
    """For a function that is no study or analysis, and has its options in the table."""
    name = function.__name__
    return command(None, OWN.get(name, ()), offered(name))(function)


def _checking(declared: Command) -> Callable[..., Any]:
    function, own = declared.function, {each.name: each for each in declared.own}
    parameters = inspect.signature(function).parameters
    named = {name for name, each in parameters.items() if each.kind is not each.VAR_KEYWORD}
    takes_more = len(named) < len(parameters)

    @wraps(function)
    @interruptible()
    def checked(*placed: Any, **given: Any) -> Any:
        if own and "system" in given and (both := own.keys() & _situation(given)):
            raise InputError(
                f"Your game's Situation has {min(both)}, which means something else in "
                f"{declared.name}. Rename it."
            )
        for key in given:
            spelt = british(key)
            known = key in named or (takes_more and (spelt in OPTIONS or spelt in declared.options))
            if not known and key not in (more := _further(given) if takes_more else {}):
                raise unknown("option", key, [*own, *more, *declared.options])
            if key in own and own[key].form == "value":
                given[key] = read_one(own[key], given[key])
        return function(*placed, **stated(given))

    return checked


def _signature(declared: Command) -> inspect.Signature:
    signature = inspect.signature(declared.function)
    listed = [each for each in declared.shared if each.name not in signature.parameters]
    parameters = [*signature.parameters.values(), *map(_parameter, sorted(listed, key=_rarity))]
    return signature.replace(parameters=sorted(parameters, key=lambda each: each.kind))


def _docstring(declared: Command) -> str:
    prose, _, example = inspect.cleandoc(declared.function.__doc__ or "").partition("\n\nExample:")
    prose, _, written = prose.partition("\n\nArgs:\n")
    options = *declared.own, *sorted(declared.shared, key=_rarity)
    lines = [f"{line}\n" for line in written.splitlines()]
    lines += (_documented(each) for each in options if f"    {each.name}: " not in written)
    return f"{prose}\n\n{LISTS}\n\nArgs:\n{''.join(lines)}\nExample:{example}"


def _further(given: dict[str, Any]) -> dict[str, Option]:
    """The options that are not in the table: a game's own, and a study's."""
    study = str(given.get("study")).strip().lower()
    return _situation(given) | (study_named(study).own if study in STUDIES else {})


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
    return 0 if option.common else 2 if option.name in GENERAL else 1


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
