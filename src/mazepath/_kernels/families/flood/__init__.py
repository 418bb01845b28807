"""Breadth-first floods, a cell at a time, where every step is as long."""
