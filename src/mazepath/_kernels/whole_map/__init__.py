"""Kernels that give a value for every cell. choose.pyx says which one fills a field."""
