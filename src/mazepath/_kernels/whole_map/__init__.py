"""Kernels that give a value for every cell."""
