"""The Numba kernels. Each serves every game, and calls the compiled rules by their address."""
