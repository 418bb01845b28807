"""Compiled kernels. They trust their arguments, which the Python API has checked."""
