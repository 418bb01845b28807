"""The loops again, which setup.py compiles for AVX2. Import this only where that can run."""

from mazepath._kernels.vectors.compiled cimport take_compiled_loops
from mazepath._kernels.vectors.loops cimport Loops


def write_loops(size_t address):
    take_compiled_loops(<Loops*>address)
