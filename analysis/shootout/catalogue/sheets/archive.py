"""The zip of XML parts that an xlsx or ods file is, opened within limits."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from lxml import etree

from shootout.catalogue.sheets.worksheet import MAX_CELLS, over
from shootout.errors import InputError

MAX_UNZIPPED_MB = 250
MAX_PARTS = 10_000
MAX_TAGS = 6 * MAX_CELLS

Element = etree._Element


@contextmanager
def damage_reported(file: str) -> Iterator[None]:
    """The libraries answer a damaged workbook with errors of nearly every class."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"{file} is damaged, or is no xlsx or ods workbook ({str(error)[:100]!r}). "
            "Open it in your spreadsheet program and save it again."
        ) from error


def parts_of(data: bytes, file: str) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > MAX_PARTS:
            raise over(file, MAX_PARTS, "parts")
        if sum(member.file_size for member in members) > MAX_UNZIPPED_MB * 10**6:
            raise over(file, MAX_UNZIPPED_MB, "MB when unzipped")
        parts = {}
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("an unusual compression")  # whose output zipfile cannot bound
            with archive.open(member) as part:  # by size, in case the stated size is a lie
                parts[member.filename] = part.read(member.file_size + 1)
    markup = [part for name, part in parts.items() if name.endswith((".xml", ".rels"))]
    if sum(part.count(b"<") for part in markup) > MAX_TAGS:
        raise over(file, MAX_CELLS, "cells")
    if any(b"<!ENTITY" in part for part in markup):
        raise ValueError("it declares XML entities")
    return parts


def zipped(parts: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, part in parts.items():
            # An ods file is known by the bare text of its first part.
            how = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), part, how)
    return out.getvalue()


def parsed(part: bytes) -> Element:
    return etree.fromstring(part, etree.XMLParser(resolve_entities=False))


def streamed(part: bytes, *tags: str) -> Iterator[Element]:
    """Each such element once it is complete. It is then dropped, to keep memory small."""
    for _, element in etree.iterparse(io.BytesIO(part), tag=tags, resolve_entities=False):
        yield element
        element.clear()


def serialised(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
