"""Fast, exact grid-maze solving: a route, the shortest route, and every route."""

from importlib import import_module
from typing import TYPE_CHECKING

from mazepath._kernels.route import Route
from mazepath.errors import EmptyError, FileError, LimitError, MazeError
from mazepath.maze import Maze
from mazepath.moves import Moves
from mazepath.one_route import any_path, shortest_path
from mazepath.whole_map import clearance, components, distances, next_moves

# The rest load on first use, which halves the time that importing takes.
if TYPE_CHECKING:
    from mazepath import batch
    from mazepath.containers import ArrayStack, CircularQueue
    from mazepath.every_route.counting import PathSummary, count_paths, path_lengths, path_summary
    from mazepath.every_route.listing import all_paths, all_shortest_paths, count_shortest_paths
    from mazepath.every_route.longest import all_longest_paths, longest_path
    from mazepath.every_route.sampling import sample_paths
    from mazepath.formats.read.reading import parse, read
    from mazepath.formats.write.printout import render
    from mazepath.formats.write.writing import write
    from mazepath.generators import generate
else:
    _MODULES = {
        "batch": ["batch"],
        "containers": ["ArrayStack", "CircularQueue"],
        "every_route.counting": ["PathSummary", "count_paths", "path_lengths", "path_summary"],
        "every_route.listing": ["all_paths", "all_shortest_paths", "count_shortest_paths"],
        "every_route.longest": ["all_longest_paths", "longest_path"],
        "every_route.sampling": ["sample_paths"],
        "formats.write.printout": ["render"],
        "formats.read.reading": ["parse", "read"],
        "formats.write.writing": ["write"],
        "generators": ["generate"],
    }

    def __getattr__(name: str) -> object:
        for path, names in _MODULES.items():
            if name in names:
                module = import_module(f"mazepath.{path}")
                return globals().setdefault(name, module if name == path else getattr(module, name))
        raise AttributeError(f"module 'mazepath' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "0.1.0"
__all__ = [
    "ArrayStack",
    "CircularQueue",
    "EmptyError",
    "FileError",
    "LimitError",
    "Maze",
    "MazeError",
    "Moves",
    "PathSummary",
    "Route",
    "all_longest_paths",
    "all_paths",
    "all_shortest_paths",
    "any_path",
    "batch",
    "clearance",
    "components",
    "count_paths",
    "count_shortest_paths",
    "distances",
    "generate",
    "longest_path",
    "next_moves",
    "parse",
    "path_lengths",
    "path_summary",
    "read",
    "render",
    "sample_paths",
    "shortest_path",
    "write",
]
