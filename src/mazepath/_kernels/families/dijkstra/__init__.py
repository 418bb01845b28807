"""Dijkstra's algorithm and A*, for any costs and moves."""
