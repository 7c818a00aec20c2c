"""The types of the arrays that kernels take. They are for people and mypy: Numba infers its own."""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer]  # of whichever width their maker chose
Words: TypeAlias = NDArray[np.uint64]
Floats: TypeAlias = NDArray[np.float64]
Records: TypeAlias = NDArray[np.void]  # structured, with named fields
TrialRow: TypeAlias = list[int] | Ints  # one trial's measures


class Fields(Protocol):
    """One item of `Records`, or the dict that stands for it in plain Python."""

    def __getitem__(self, name: str, /) -> Any: ...
    def __setitem__(self, name: str, value: Any, /) -> None: ...
