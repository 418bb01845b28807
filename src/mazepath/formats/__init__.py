"""Mazes in and out of files. `reading` and `writing` choose among the others."""
