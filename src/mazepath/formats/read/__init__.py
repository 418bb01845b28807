"""Files and text in, a Maze out."""
