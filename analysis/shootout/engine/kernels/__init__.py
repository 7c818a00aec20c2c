"""The compiled kernels. Only this package imports Numba."""
