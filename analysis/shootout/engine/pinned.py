"""Arrays that a cell refers to by address, since they are too large to copy into every cell."""

from hashlib import sha256
from typing import Any
from weakref import WeakValueDictionary

from numpy.typing import NDArray

_ARRAYS: WeakValueDictionary[float, NDArray[Any]] = WeakValueDictionary()


class Pinned(int):
    """An array's address, which keeps the array alive. It prints as the same text in every process,
    so the digest of a cell does too."""

    _array: NDArray[Any]
    _text: str

    def __new__(cls, array: NDArray[Any], text: str | None = None) -> "Pinned":
        self = super().__new__(cls, array.ctypes.data)
        self._array = _ARRAYS[int(self)] = array
        self._text = sha256(array.tobytes()).hexdigest()[:16] if text is None else text
        return self

    def __repr__(self) -> str:
        return self._text


# Kernels swap these for pointers.
def floats_at(address: float) -> Any:
    return _ARRAYS[address].data


def ints_at(address: float) -> Any:
    return _ARRAYS[address].data


SCRATCH = 2048


def scratch() -> Any:
    """Room for so many floats, for as long as the caller runs."""
    return [0.0] * SCRATCH
