"""Many problems in one call, on threads or on any concurrent.futures.Executor."""

from mazepath.batch.solving import distances, next_moves, shortest_costs, shortest_paths

__all__ = ["distances", "next_moves", "shortest_costs", "shortest_paths"]
