"""Tile relaxation, for any costs and moves."""
