from typing_extensions import disjoint_base

from mazepath.maze import MazeLike

@disjoint_base
class Solver:
    def __new__(cls, maze: MazeLike) -> Solver: ...
