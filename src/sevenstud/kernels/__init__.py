"""All that Numba compiles, and the tables that it is compiled with.

Kernels check nothing, so their callers must.
"""
