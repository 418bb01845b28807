"""Loops that are compiled twice, so that a processor with AVX2 can use it."""
