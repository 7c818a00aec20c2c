"""Checks the tables of a user's file with pydantic. All faults are told, each with its place."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    TypeAdapter,
    ValidationError,
    create_model,
)

from shootout.catalogue import Spec, checked
from shootout.catalogue.names import as_key
from shootout.errors import InputError, unknown

MAX_FAULTS = 20
Place = tuple[str | int, ...]  # keys, and positions in lists


def then(kind: Any, check: Callable[..., Any]) -> Any:
    """A type whose value goes on through `check`."""
    return Annotated[kind, AfterValidator(check)]


def first(check: Callable[[Any], Any], kind: Any) -> Any:
    """A type whose value goes through `check` beforehand."""
    return Annotated[kind, BeforeValidator(check)]


def value(spec: Spec) -> Any:
    return then(Any, lambda given: checked(spec, given, ""))


def table(
    keys: Mapping[str, Any],
    spell: Callable[[str], str] = as_key,
    misplaced: Mapping[str, str] = {},
) -> Any:
    """The type of a table, which gives a dictionary of the keys that were stated. Each of `keys`
    has a Spec or a type, and each that is `misplaced` has its mend."""

    def respelt(given: Any) -> dict[str, Any]:
        """A key that is at fault is left as an extra one, with its error for a value."""
        if not isinstance(given, Mapping):
            raise InputError(f"{given!r} is no table of keys. Write KEY = VALUE for each.")
        found: dict[str, Any] = {}
        for text, each in given.items():
            if (key := spell(str(text))) in misplaced:
                found[key] = InputError(f"{key}: {misplaced[key]}")
            elif key not in keys:
                found[key] = unknown("key", text, keys)
            elif key in found:
                found[f"{key} again"] = InputError(f"{key} is given twice. Keep one.")
            else:
                found[key] = each
        return found

    def stated(model: Any) -> dict[str, Any]:
        return {key: each for key, each in model if key in model.model_fields_set}

    fields: dict[str, Any] = {
        key: (value(kind) if isinstance(kind, Spec) else kind, None) for key, kind in keys.items()
    }
    model = create_model("Table", __config__=ConfigDict(extra="forbid"), **fields)
    return then(first(respelt, model), stated)


def validated(
    form: TypeAdapter[Any],
    given: Any,
    where: Callable[[Place], Iterable[str]],
    context: Any = None,
) -> Any:
    """`where` puts the place of a fault in words, from the file's name onward."""
    try:
        return form.validate_python(given, context=context)
    except ValidationError as error:
        faults = []
        for each in error.errors():
            place, cause = each["loc"], each.get("ctx", {}).get("error", each["msg"])
            if each["type"] == "extra_forbidden":
                place, cause = place[:-1], each["input"]
            faults.append(": ".join([*where(place), str(cause)]))
        raise all_of(faults) from None


def all_of(faults: Iterable[str]) -> InputError:
    return InputError("\n".join([*dict.fromkeys(faults)][:MAX_FAULTS]))
