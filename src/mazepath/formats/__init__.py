"""Mazes in and out of files: `read` and `write`, and what both must agree on."""
