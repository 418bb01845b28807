"""Prepared maps: building an index, and storing it."""
