"""Notes are data: a code, a level and arguments. The module that makes a note declares its kind.

Code tells notes apart by code and level, never by wording.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from string import Formatter
from typing import Any, NamedTuple, Self

MAX_BRIEF_NOTES = 3


class Level(StrEnum):
    """In order of importance. The short form of a table shows only the first two."""

    WARNING = "warning"  # the result is not quite what was asked for, or would be misread
    DECISIVE = "decisive"  # it decides these figures, or is part of the answer
    DETAIL = "detail"  # it helps to read the figures
    CAVEAT = "caveat"  # a rule that was in play. Reports list these under a heading
    HOUSE_RULE = "house rule"  # likewise
    METHOD = "method"  # how the figures were made


class NoteKind(NamedTuple):
    """`wording` has a {field} for each argument. Call it with the arguments to make a note."""

    code: str
    level: Level
    wording: str

    def __call__(self, /, **args: Any) -> "Note":
        return Note(self, args)

    def among(self, notes: Iterable[str]) -> "list[Note]":
        return [note for note in notes if isinstance(note, Note) and note.code == self.code]


class Note(str):
    """It is also its own sentence, so a program can print, join and search it."""

    kind: NoteKind
    args: dict[str, Any]

    def __new__(cls, kind: NoteKind, args: Mapping[str, Any]) -> Self:
        args = {name: _plain(value) for name, value in args.items()}
        note = super().__new__(cls, _Wording().vformat(kind.wording, (), args))
        note.kind, note.args = kind, args
        return note

    def __getnewargs__(self) -> tuple[NoteKind, dict[str, Any]]:  # type: ignore[override]
        return self.kind, self.args

    @property
    def code(self) -> str:
        return self.kind.code

    @property
    def level(self) -> Level:
        return self.kind.level

    def at(self, level: Level) -> "Note":
        """The same note, for a result to which it matters more or less than usual."""
        return Note(self.kind._replace(level=level), self.args)

    def labelled(self, labels: Mapping[str, str]) -> "Note":
        """With the reader's label in place of each argument that has one."""

        def label(value: Any) -> Any:
            if isinstance(value, Note):
                return value.labelled(labels)
            if isinstance(value, list):
                return [label(each) for each in value]
            return labels.get(value, value) if isinstance(value, str) else value

        return Note(self.kind, {name: label(value) for name, value in self.args.items()})


TEXT = NoteKind("text", Level.DETAIL, "{text}")


def as_note(text: str) -> Note:
    return text if isinstance(text, Note) else TEXT(text=text)


def deciding(notes: Iterable[str]) -> list[Note]:
    """The few that a short form shows, warnings first."""
    distinct = dict.fromkeys(map(as_note, notes))
    levels = Level.WARNING, Level.DECISIVE
    return [note for level in levels for note in distinct if note.level is level][:MAX_BRIEF_NOTES]


def stored(data: Any) -> Any:
    """A copy of plain data for JSON, with a record in place of each note."""
    if isinstance(data, Note):
        kind = {"code": data.code, "level": data.level.value, "wording": data.kind.wording}
        return {**kind, "args": stored(data.args)}
    if isinstance(data, Mapping):
        return {key: stored(value) for key, value in data.items()}
    return [stored(each) for each in data] if isinstance(data, list | tuple) else data


def restored(record: dict[str, Any]) -> Any:
    """The `object_hook` with which `json.loads` undoes `stored`."""
    if record.keys() != {"code", "level", "wording", "args"}:
        return record
    return Note(NoteKind(record["code"], Level(record["level"]), record["wording"]), record["args"])


def listed(items: Iterable[object], most: int = 6, between: str = ", ") -> str:
    distinct = list(dict.fromkeys(map(str, items)))
    more = len(distinct) - most
    return between.join(distinct[:most]) + (f" and {more:,} more" if more > 0 else "")


def _plain(value: Any) -> Any:
    if isinstance(value, str) or value is None:
        return value
    if hasattr(value, "tolist"):  # from numpy or pandas
        return value.tolist()
    return [_plain(each) for each in value] if isinstance(value, Iterable) else value


class _Wording(Formatter):
    """A list is cut short after six. Its format, as in {names:; }, is what goes between items."""

    def get_field(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return kwargs[name], name  # a stored wording may not reach into an object

    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, list):
            return listed(value, between=spec or ", ")
        return format(value, spec)
