"""Tools that compiled kernels share: Numba's set-up, vector instructions and a random generator."""
