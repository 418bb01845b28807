"""Mazes as people type them: a dialect gives rows of tokens, which then become cells and ends."""
