"""Kernels that find one route. choose.pyx says which one runs."""
