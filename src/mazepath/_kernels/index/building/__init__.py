"""Build the index of a map, a stage to a file."""
