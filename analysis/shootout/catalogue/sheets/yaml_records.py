"""YAML, laid out as JSON is. Values stay as typed, so NO, 1:30, .45 and 007 keep their sense."""

import re
from typing import Any

import yaml

from shootout.catalogue.sheets import records
from shootout.catalogue.sheets.worksheet import MAX_BYTES, Book
from shootout.errors import InputError
from shootout.files import decoded

_MAX_DEPTH = 20
_MIN_ROOM = 1_000_000  # for what aliases repeat, in characters
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # it builds no objects and types nothing
_PLAIN_TAGS = {f"tag:yaml.org,2002:{each}" for each in ("str", "int", "float", "map", "seq")}
_CUT_SHORT = re.compile(r" #\d")


def read(book: Book) -> None:
    text = decoded(book.data, book.file)
    # As in TOML, no-break spaces come with text pasted from a web page.
    text = re.sub("\r+\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        document = _Document(text, book.file).read()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{book.file}, line {mark.line + 1}" if mark else book.file
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise InputError(
            f"{place}: It is not valid YAML: {cause}. Indent with spaces, put quotes round text "
            "that holds a colon or starts with a sign, and leave out code fences."
        ) from None
    records.read_document(book, document)


class _Document:
    """Builds lists, dicts and text, with aliases and merge keys written out within a limit."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.room = min(_MIN_ROOM + 20 * len(text), MAX_BYTES)

    def read(self) -> Any:
        self._check_depth()
        found = [node for node in yaml.compose_all(self.text, _LOADER) if node.value != ""]
        if len(found) > 1:
            raise self._fault(found[1], "A second document starts. Put all entries in one list.")
        return self._value(found[0], 0) if found else None

    def _check_depth(self) -> None:
        """Composing recurses in C, where deep nesting would crash the process."""
        depth = 0
        for event in yaml.parse(self.text, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise self._fault(event, "It is nested too deeply. Give a plain list of entries.")

    def _value(self, node: yaml.Node, depth: int) -> Any:
        self.room -= 10 + len(node.value)
        if self.room < 0 or depth > _MAX_DEPTH:
            raise self._fault(node, "Aliases repeat this too often. Write the entries out.")
        if node.tag not in _PLAIN_TAGS:
            raise self._fault(node, f"The tag {node.tag!r} is not read. Remove it.")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, depth + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(each, depth + 1) for each in node.value]
        if getattr(node, "style", None):  # quoted
            return node.value
        if _CUT_SHORT.match(self.text, node.end_mark.index):
            raise self._fault(node, "A # starts a comment. Quote the text, or put a space after #.")
        return None if node.value in ("", "~") else node.value

    def _mapping(self, node: yaml.MappingNode, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for key, value in node.value:
            name = self._value(key, depth)
            if not isinstance(name, str):
                raise self._fault(key, "A key is empty, or is a list. Write key: value.")
            if name in own:
                raise self._fault(key, f"The key {name!r} is given twice. Give each key once.")
            between = self.text[key.end_mark.index : value.end_mark.index + 1]
            if node.flow_style and value.value == "" and ":" not in between:
                raise self._fault(
                    key, f"{name!r} has no value. Within braces, quote text that holds a comma."
                )
            own[name] = self._value(value, depth)
        merged = own.pop("<<", [])
        for base in merged if isinstance(merged, list) else [merged]:
            if not isinstance(base, dict):
                raise self._fault(node, "<< merges no entry. Write <<: *anchor.")
            own |= {name: value for name, value in base.items() if name not in own}
        return own

    def _fault(self, at: Any, what: str) -> InputError:
        return InputError(f"{self.file}, line {at.start_mark.line + 1}: {what}")
