"""Choose between the loops for any processor, which are compiled here, and those for AVX2."""

from mazepath._kernels.base.processor cimport has_avx2
from mazepath._kernels.vectors.compiled cimport take_compiled_loops


def use_avx2(bint wanted):
    """Switch to AVX2 if it is wanted and can run, or else away from it. Return which it was."""
    if wanted and has_avx2():
        from mazepath._kernels.vectors.avx2 import write_loops

        write_loops(<size_t>&vector_loops)
        return True
    take_compiled_loops(&vector_loops)
    return False


use_avx2(True)
