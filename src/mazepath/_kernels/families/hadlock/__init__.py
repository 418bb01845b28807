"""Hadlock's least-detour search, for orthogonal moves."""
