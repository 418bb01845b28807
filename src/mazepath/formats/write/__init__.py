"""A Maze in, files and text out."""
