"""A sweep's folder: a manifest, and Parquet parts that appear whole."""

import json
import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from shootout.errors import InputError
from shootout.files import expanded, move, read_text, write_whole
from shootout.notes import restored, stored
from shootout.studies.upgrading import upgrade_manifest
from shootout.sweep.checksum import decoded, encoded

LOG = logging.getLogger("shootout")
FORMAT = 3
LOCK_WAIT_S = 1  # longer than `status` holds it
UNREADABLE = pa.ArrowException, OSError, ValueError


class Store:
    def __init__(self, folder: str | Path) -> None:
        self.folder = expanded(folder)
        self._manifest, self._parts = self.folder / "manifest.json", self.folder / "parts"
        self._lock, self._plan = self.folder / "runner.lock", self.folder / "plan.parquet"
        self.damaged: list[Path] = []
        self._held: os.stat_result | None = None  # the folder that was locked

    def manifest(self) -> dict[str, Any] | None:
        """None if no sweep has begun here."""
        if not self._manifest.exists():
            if self.folder.is_file():
                raise InputError(
                    f"{self.folder} is a file. A sweep is stored in a folder: name one."
                )
            if self.parts():
                raise InputError(f"{self._manifest} is missing. Restore it, or use a new folder.")
            plan = self.read_part(self._plan, None)
            if self._plan.exists() and (plan is None or plan.column_names != ["cell"]):
                raise InputError(f"{self._plan} is not a sweep's. Use another folder.")
            return None
        try:
            manifest: dict[str, Any] = json.loads(read_text(self._manifest), object_hook=restored)
            if not (newer := manifest["sweep_format"] > FORMAT):
                upgrade_manifest(manifest)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(
                f"{self._manifest} is not a sweep's manifest. Restore it, or use a new folder."
            ) from None
        if newer:
            raise InputError(f"{self.folder} was made by a later Shootout. Upgrade to read it.")
        return manifest

    def existing(self) -> dict[str, Any]:
        if manifest := self.manifest():
            return manifest
        raise InputError(
            f"There is no sweep in {self.folder}. Name the folder that it was run into."
        )

    def write_manifest(self, manifest: dict[str, Any]) -> None:
        whole = stored({"sweep_format": FORMAT, **manifest})
        self.write(self._manifest, json.dumps(whole, ensure_ascii=False, indent=1).encode())

    def write_plan(self, cells: Sequence[int]) -> None:
        """The ids of the latest run's cells, so that progress can be told without its file."""
        table = pa.table({"cell": np.asarray(cells, np.int64)})
        pq.write_table(table, out := pa.BufferOutputStream(), use_dictionary=False)
        self.write(self._plan, out.getvalue().to_pybytes())

    def planned(self) -> list[int]:
        table = self.read_part(self._plan, None)
        if table is None:
            raise InputError(f"{self._plan} is missing or damaged. Run the sweep again to mend it.")
        return list(table["cell"].to_pylist())

    def parts(self) -> list[Path]:
        return sorted(self._parts.glob("part-*.parquet"))

    def cells(self) -> int:
        ids = [part["cell"].combine_chunks() for _, part in self.read(["cell"])]
        return len(pa.chunked_array(ids, pa.int64()).unique())

    def read(self, columns: Sequence[str] | None = None) -> Iterator[tuple[Path, pa.Table]]:
        """Each sound part. The others are listed in `damaged`."""
        manifest, self.damaged = self.manifest(), []
        for path in self.parts() if manifest else ():
            if (part := self.read_part(path, columns)) is None:
                continue
            assert manifest
            if (part.schema.metadata or {}).get(b"store", b"").decode() != manifest["store"]:
                raise InputError(f"{path} belongs to another sweep. Move it out of this folder.")
            yield path, part

    def read_part(self, path: Path, columns: Sequence[str] | None) -> pa.Table | None:
        try:
            return decoded(path.read_bytes(), None if columns is None else list(columns))
        except PermissionError as error:
            raise InputError(
                f"Cannot read {path}: {error.strerror}. Check its permissions."
            ) from None
        except UNREADABLE:
            self.damaged.append(path)
            return None

    def sound_part(self, path: Path) -> pa.Table:
        """One that has been read before."""
        if (part := self.read_part(path, None)) is None:
            self._refuse_if_moved()
            raise InputError(f"{path} was changed while the sweep ran. Run it again.")
        return part

    def add(self, part: pa.Table, store_id: str) -> None:
        part = part.replace_schema_metadata({**part.schema.metadata, b"store": store_id})
        self.write(self._parts / f"part-{uuid4().hex}.parquet", encoded(part))

    def retire(self, path: Path, rows: NDArray[np.bool_]) -> None:
        """Take rows out of a part, once a copy of them is safe in replaced/."""
        part = self.sound_part(path)
        retired = encoded(part.filter(rows))
        # Named by what it holds, so that starting again after an interruption makes no second copy.
        name = f"part-{sha256(retired).hexdigest()[:32]}.parquet"
        self.write(self.folder / "replaced" / name, retired)
        if rows.all():
            self._set_aside(path, self.folder / "replaced" / name)
        else:
            self.write(path, encoded(part.filter(~rows)))

    def _set_aside(self, path: Path, aside: Path) -> None:
        try:
            aside.parent.mkdir(exist_ok=True)
            move(path, aside)
        except OSError as error:
            raise InputError(
                f"Cannot set aside {path}: {error.strerror}. Close any program that has it open."
            ) from None

    def write(self, path: Path, data: bytes) -> None:
        self._refuse_if_moved()
        try:
            write_whole(path, data)
        finally:
            if self._is_moved():  # just now, so that writing may have made the old path afresh
                with suppress(OSError):
                    path.unlink(missing_ok=True)
                    for made in dict.fromkeys([path.parent, self.folder]):
                        made.rmdir()
                self._refuse_if_moved()

    def _is_moved(self) -> bool:
        try:
            return self._held is not None and not os.path.samestat(self._held, self.folder.stat())
        except (FileNotFoundError, NotADirectoryError):
            return True

    def _refuse_if_moved(self) -> None:
        if self._is_moved():
            raise InputError(
                f"{self.folder} was moved or deleted while the sweep ran. Finished work is in the "
                "folder, wherever it is now: run the sweep into it there to resume."
            ) from None

    def tidy(self) -> None:
        """Set damaged parts aside, to be run again, and drop half-written ones."""
        self._refuse_if_moved()
        for path in self.damaged:
            self._set_aside(path, aside := self.folder / "damaged" / path.name)
            LOG.warning(f"Set aside {aside}; its cells will be run again.")
        for draft in [*self.folder.glob("*/.part-*.draft"), *self.folder.glob(".[mp]*.draft")]:
            with suppress(PermissionError):  # open elsewhere, on Windows; no reader counts it
                draft.unlink()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The operating system frees the lock when its holder dies, however it dies."""
        lock = FileLock(self._lock)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock.acquire(timeout=LOCK_WAIT_S)
            self._held = self.folder.stat()
        except Timeout:
            raise InputError(
                f"Another sweep is running in {self.folder}. Wait for it, or use another folder."
            ) from None
        except OSError as error:
            raise InputError(
                f"Cannot write in {self.folder}: {error.strerror}. Use another folder."
            ) from None
        try:
            yield
        finally:
            lock.release()

    def is_running(self) -> bool:
        try:
            with FileLock(self._lock, timeout=0):
                return False
        except Timeout:
            return True
        except OSError:  # a folder that cannot be written has no runner of ours
            return False
