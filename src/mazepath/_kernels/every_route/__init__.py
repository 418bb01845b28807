"""Kernels that list, count, rank and sample all the routes."""
