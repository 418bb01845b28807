"""Straight lines, discs and squares on the grid: what needs no search."""
