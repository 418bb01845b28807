"""Searches for diagonal steps that are as long as straight ones."""
