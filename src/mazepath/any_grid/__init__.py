"""Mazes beyond a plain 2-D grid, and the queries that only their engine can answer."""
