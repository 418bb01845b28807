"""Searches that go from room to room of a classic maze."""
