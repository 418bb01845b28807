"""The map and the layers derived from it: read-only, and shared by all threads."""
