"""Many problems in one call, on threads or on any concurrent.futures.Executor."""

from mazepath.batch.generating import generate
from mazepath.batch.matrix import distance_matrix
from mazepath.batch.pricing import route_costs
from mazepath.batch.routes import padded_paths, shortest_paths
from mazepath.batch.solving import distances, next_moves, shortest_costs

__all__ = [
    "distance_matrix",
    "distances",
    "generate",
    "next_moves",
    "padded_paths",
    "route_costs",
    "shortest_costs",
    "shortest_paths",
]
