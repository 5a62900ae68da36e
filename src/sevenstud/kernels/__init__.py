"""All that Numba compiles, and the lookup arrays that it is compiled with.

Kernels check nothing, so their callers must.
"""
