"""A part's checksum, of all its other bytes. Parquet's own leave out headers and the footer."""

from hashlib import sha256

import pyarrow as pa
import pyarrow.parquet as pq

KEY, MARK, DIGITS = b"checksum", b"shootout-sha256:", 64


def encoded(part: pa.Table) -> bytes:
    """As a Parquet file, with the checksum among its metadata."""
    part = part.replace_schema_metadata({**part.schema.metadata, KEY: MARK + b"0" * DIGITS})
    pq.write_table(
        part, out := pa.BufferOutputStream(), compression="zstd", write_page_checksum=True
    )
    before, _, after = _split(out.getvalue().to_pybytes())
    return before + _checksum(before, after) + after


def decoded(data: bytes, columns: list[str] | None) -> pa.Table:
    """Raises ValueError or an error of Arrow's if it is damaged. 0.1.0 wrote no checksum."""
    if marked := MARK in data:
        before, stated, after = _split(data)
        if stated != _checksum(before, after):
            raise ValueError("its checksum is wrong")
    with pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True) as file:
        if not marked and KEY in (file.schema_arrow.metadata or {}):
            raise ValueError("its checksum is lost")
        return file.read(columns, use_threads=False)


def _split(data: bytes) -> tuple[bytes, bytes, bytes]:
    start = data.rindex(MARK) + len(MARK)
    return data[:start], data[start : start + DIGITS], data[start + DIGITS :]


def _checksum(before: bytes, after: bytes) -> bytes:
    return sha256(before + after).hexdigest().encode()
