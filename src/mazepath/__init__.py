"""Fast, exact grid-maze solving: a route, the shortest route, and every route."""

from mazepath.containers import ArrayStack, CircularQueue
from mazepath.errors import EmptyError, LimitError, MazeError
from mazepath.generators import generate
from mazepath.maze import Maze
from mazepath.moves import Moves
from mazepath.one_route import any_path, shortest_path
from mazepath.route import Route
from mazepath.whole_map import components, distances, next_moves
from mazepath.every_route.counting import *
from mazepath.every_route.listing import *
from mazepath.every_route.longest import *
from mazepath.every_route.sampling import *
