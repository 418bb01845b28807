"""Jump point search, for longer diagonals on flat maps."""
