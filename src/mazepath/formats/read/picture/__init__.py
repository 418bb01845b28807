"""Mazes in pictures: pixels to walls, walls to an outline and its ends, and to a lattice."""
