"""Numba's cache of compiled kernels, made to survive damage."""

import pickle
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from numba.core.base import BaseContext
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps


@cache
def _sources() -> str:
    files = sorted(Path(__file__).parent.glob("*.py"))
    return sha256(b"".join(each.read_bytes() for each in files)).hexdigest()


class _Checked(CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code could crash the process, or count wrongly."""

    def reduce(self, compiled: CompileResult) -> tuple[bytes, bytes]:
        kept = dumps(super().reduce(compiled))
        return kept, sha256(kept).digest()

    def rebuild(self, context: BaseContext, payload: tuple[bytes, bytes]) -> CompileResult:
        kept, digest = payload
        if sha256(kept).digest() != digest:
            raise ValueError("damaged")
        return super().rebuild(context, pickle.loads(kept))


class Cache(FunctionCache):  # type: ignore[misc]
    """Raises RuntimeError if there is nowhere to keep it."""

    _impl_class = _Checked

    def load_overload(self, signature: object, context: BaseContext) -> CompileResult | None:
        try:
            # The public method first imports all that Numba compiles with, which is slow.
            return self._load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            self.flush()
            return None

    def _index_key(self, signature: object, codegen: object) -> object:
        """Numba notices an edit only in the kernel's own file, and not in what that imports."""
        numbers = [each for each in self._py_func.__globals__.values() if type(each) is int]
        return super()._index_key(signature, codegen), tuple(numbers), _sources()

    def save_overload(self, signature: object, compiled: CompileResult) -> None:
        with suppress(OSError):  # a full disk costs only the next run's time
            super().save_overload(signature, compiled)
