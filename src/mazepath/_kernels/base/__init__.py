"""Containers, memory and interrupts. Nothing here knows of a grid."""
