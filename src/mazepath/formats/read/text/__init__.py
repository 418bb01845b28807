"""Mazes as people type them: split into rows, into cells, then into meanings."""
