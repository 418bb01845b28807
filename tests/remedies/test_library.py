"""The remedies that the library's functions name do work."""

import numpy as np

import mazepath as mp
from tests.remedies.table import cases, check

OPEN = np.zeros((2, 3))
HILLS = np.array([[1, 9, 1], [1, 2, 1.0]])
CUBE = mp.Maze(np.zeros((2, 2, 3)), spacing=(5, 2, 2), origin=(10, 0, 0))
ROOMS = mp.generate(2, 3, seed=1)
HUB = mp.Maze(np.zeros((1, 200)), links=[((0, 0), (0, col)) for col in range(2, 200)])
STEP = [(0, 0), (0, 1)]


def huge(*shape):
    return np.broadcast_to(False, shape)


MAZES = r"""
cost(HILLS)
no cell is 0.*Maze\(costs=
cost(Maze(costs=HILLS)) == 4

Maze(holed := np.where(HILLS == 9, np.nan, HILLS))
NaN at \(0, 1\).*Maze\(costs=
cost(Maze(costs=holed)) == 4

Maze([[0, np.nan, 1]])
use 0 for open and 1 for a wall
Maze([[0, 1, 1]]).walls.sum() == 2

cost(walls := np.pad([[0]], 20, constant_values=1))
invert them \((.*), or
cost(eval(said[1])) == 80

cost(ROOMS, (0, 0))
choose an open cell, such as (.*)
cost(ROOMS, eval(said[1])) == cost(ROOMS)

cost(maze := Maze(costs=[[np.inf] * 20 + [1, 2]]))
at which maze.walls is False
cost(maze, np.argwhere(~maze.walls)[0]) == 2

cost(OPEN, goal=(2, 1))
swapping their order, as (.*)
cost(OPEN, goal=eval(said[1])) == 3

cost(OPEN, goal=(-1, -1))
to (\(.*\)), and never negative
cost(OPEN, goal=eval(said[1])) == 3

cost(OPEN, (0.5, 1.5))
use maze.to_cells
cost(OPEN, Maze(OPEN).to_cells((0.5, 1.5))) == 3

cost(OPEN, goal=HILLS == 2)
as from np.argwhere
cost(OPEN, goal=np.argwhere(HILLS == 2)) == 2

cost(OPEN, goal=np.argwhere(HILLS == 7))
give at least one
cost(OPEN, goal=[(0, 1)]) == 1

cost(CUBE)
give one as \(floor, row, col\)
cost(CUBE, (0, 0, 0), (1, 0, 0)) == 5

Maze(OPEN, costs=(hills := Maze(costs=HILLS)))
give its .walls or .costs
Maze(OPEN, costs=hills.costs) == hills

Maze("S.E")
use mazepath.parse or mazepath.read
cost(parse("S.E")) == 2

Maze(masked := np.ma.masked_equal([[0, 7]], 7))
\.filled
Maze(masked.filled(1)).walls.tolist() == [[False, True]]

Maze([[]])
give it at least one cell
cost([[0]]) == 0

Maze()
give either as an array
cost(Maze(costs=HILLS)) == 4

Maze(OPEN, costs=HILLS.T)
give an array of shape (.*)
cost(Maze(OPEN, costs=np.ones(eval(said[1])))) == 3

Maze(costs=[[1, 0]])
inf makes it a wall
Maze(costs=[[1, np.inf]]).walls[0, 1]

Maze(costs=[[1, 2**60]])
scale the costs down
cost(Maze(costs=[[1 / 2**10, 2**50]])) == 2**50

Maze(costs=HILLS * 1e307)
could give totals.*nearer to 1
cost(Maze(costs=HILLS)) == 4

Maze(costs=HILLS * 1e307, wrap=True)
bring the costs nearer to 1
cost(Maze(costs=HILLS, wrap=True)) == 2

Maze(huge(2**19, 2**19))
2\*\*36 in all: use a smaller one
Maze(huge(9, 9))

Maze(huge(2**11, 2**10, 2**10))
2\*\*30 cells.*use a smaller one
Maze(huge(9, 9, 9))

Maze(OPEN, move_costs=HILLS)
but needs (\(.*\)):
cost(Maze(OPEN, move_costs=np.full(eval(said[1]), 2))) == 6

Maze(OPEN, move_costs=(allowed := np.ones((4, 2, 3), bool)))
use (np.where.*)
cost(Maze(OPEN, move_costs=eval(said[1]))) == 3

Maze(OPEN, move_costs=np.zeros((4, 2, 3)))
inf forbids the move
shortest_path(Maze(OPEN, move_costs=np.full((4, 2, 3), np.inf))) is None

Maze(OPEN, links=Link((0, 0), (1, 2)))
such as \[Link\(a, b\)\]
cost(Maze(OPEN, links=[Link((0, 0), (1, 2))])) == 1

Maze(OPEN, links=[(0, 0, 1, 2)])
a link is \(a, b, cost=1, both_ways=True\)
cost(Maze(OPEN, links=[((0, 0), (1, 2), 2, True)])) == 2

Maze(np.zeros((3, 3)), moves="hex", wrap=True)
use an even number of rows
cost(Maze(np.zeros((4, 3)), moves="hex", wrap=True)) == 1

Stencil([0, 1])
each as \(rows, cols\)
Stencil([(0, 1)])

Stencil([(0, 1), (0, 1)])
give each move once
Stencil([(0, 1)])

CUBE.replace(moves=Stencil([(0, 1)]))
give a number for each axis
CUBE.replace(moves=Stencil([(0, 0, 1)]))

ROOMS.replace(end=(1, 1))
use an argument of Maze
cost(ROOMS.replace(goal=(1, 1))) == 0

ROOMS.__array__(copy=False)
leave out copy=False
np.array(ROOMS).shape == ROOMS.shape

generate(2**16, 2**16)
ask for fewer
generate(2, 2).shape == (5, 5)
"""

SEARCHES = r"""
cost(OPEN, turn_cost=1, heading="east")
such as (\(.*\)),
cost(OPEN, turn_cost=1, heading=eval(said[1])) == 4

cost(OPEN, turn_cost=1e308)
use a smaller one
cost(OPEN, turn_cost=1000) == 1003

cost(maze := Maze(OPEN, wrap=(True, False)), fewest_turns=True)
use a small turn_cost alone
cost(maze, turn_cost=0.125) == 3.125

cost(OPEN, fewest_turns=True, turn_cost=5)
use a small turn_cost alone
cost(OPEN, turn_cost=0.125) == 3.125

cost(maze := Maze(OPEN, wrap=True), method="bfs")
leave it out
cost(maze) == 2

cost(OPEN, method="bfs", fewest_turns=True)
leave the method out
cost(OPEN, fewest_turns=True) == 3

cost(maze := Maze(costs=HILLS), method="bfs")
differ in cost: leave the method out
cost(maze) == 4

cost(maze := Maze(costs=[[1, 1e18, 1], [1, 1e18, 1]]), fewest_turns=True)
which routes tie.*leave it out
cost(maze) == 1e18

components(maze := Maze([[0, 1, 0]], links=[Link((0, 0), (0, 2), both_ways=False)]))
use distances
distances(maze, (0, 2)).tolist() == [[-1, -1, 0]]

components(huge(2**16, 2**16))
use a part of it
components(huge(2**16, 2**16)[:9, :9])[1] == 1

next_moves(HUB)
use distances with reverse=True
distances(HUB, (0, 199), reverse=True)[0, 0] == 1

follow(OPEN, distances(OPEN), (0, 2))
must come from next_moves
follow(OPEN, next_moves(OPEN), (0, 2)) == (1, 2)

follow(walls := [[0, 0, 0], [0, 1, 0]], next_moves(OPEN), (1, 0))
call next_moves again
follow(walls, next_moves(walls), (1, 0)) == (0, 0)

distances([[0, 1]], fill=2**40)
give it as a float
distances([[0, 1]], fill=2.0**40)[0, 1] == 2**40

distances(OPEN, STEP, initial=[1])
one number for each source
distances(OPEN, STEP, initial=[1, 1])[1, 2] == 3

distances(OPEN, STEP, initial=[1, np.inf])
leave that source out
distances(OPEN, STEP[:1], initial=[1])[1, 2] == 4

distances(OPEN, out=np.empty((2, 3)))
array, (\w+) of shape (\(.*?\))
distances(OPEN, out=np.empty(eval(said[2]), said[1]))[1, 2] == 3

distances(OPEN, out=np.empty((3, 2), np.int32).T)
from np.empty
distances(OPEN, out=np.empty((2, 3), np.int32))[1, 2] == 3

route_cost(walls := [[0, 1, 0]], shortest_path(walls))
test for that first
shortest_path(walls) is None

prepare(maze := Maze(OPEN, spacing=(1, 2)))
not square: search it as it is
cost(maze) == 5

prepare(maze := Maze(costs=HILLS, moves="octile"))
both costs and diagonal.*search it as it is
cost(maze) == 1 + 2 * 2**0.5

prepare(maze := Maze(costs=[[1e-9, 1e18, 1]]))
so far apart.*search it as it is
cost(maze) == 1e18

prepare(ROOMS, memory_limit=1)
memory limit.*search the maze as it is
shortest_path(ROOMS)
"""

ROBOTS = r"""
(maze := CUBE).to_world((0, 0, 0))
three axes.*use (Maze.*)
eval(said[1]).to_world((0, 0)) == (11, 3)

(maze := Maze(OPEN, moves="hex", spacing=2)).to_cells((1, 1))
hex moves.*use (Maze.*)
eval(said[1]).to_cells((1, 1)) == (1, 0)

Maze(OPEN).to_cells((4, 1))
3 wide and 2 high.*give a point within that
Maze(OPEN).to_cells((2.9, 1.9)) == (0, 2)

clearance(maze := CUBE)
such as (maze.*)
clearance(eval(said[1])).shape == (2, 3)

inflate(OPEN)
give one of them
inflate(OPEN, size=2).walls.sum() == 4

inflate(maze := parse("S.......\n#####...\n#####..."), size=3)
with (maze.replace\(.*?\))
not inflate(eval(said[1]), size=3).walls[0, 5]

nearest_open(inflate(OPEN, 5), (0, 0))
use a smaller radius
nearest_open(inflate(OPEN, 0.5), (0, 0)) == (0, 0)

line_of_sight(OPEN, STEP, STEP * 2)
give as many of each
line_of_sight(OPEN, STEP, STEP).all()

smooth(OPEN, [])
give at least one
len(smooth(OPEN, [(0, 0)])) == 1

smooth(ROOMS, STEP)
on a wall: give a route through this maze
len(smooth(ROOMS, shortest_path(ROOMS))) > 1

smooth(ROOMS, shortest_path(np.zeros((9, 9)), (8, 8), (0, 0)))
outside the maze.*give a route through this maze
len(smooth(ROOMS, shortest_path(ROOMS))) > 1

smooth(ROOMS, [ROOMS.start, ROOMS.goal])
nor in its sight: give a route through this maze
len(smooth(ROOMS, shortest_path(ROOMS))) > 1
"""

EVERY_ROUTE = r"""
count_paths(maze := ROOMS.replace(wrap=True))
give it (Maze.*)
count_paths(eval(said[1])) == 1

path_summary(maze := Maze(costs=HILLS, spacing=(1, 2), moves="octile"))
give it (maze.*)
path_summary(eval(said[1])).shortest_steps == 2

count_paths(np.zeros((5, 5)), memory_limit=100)
a larger memory_limit
count_paths(np.zeros((5, 5)), memory_limit=2**24) == 8512

count_paths(field := np.zeros((30, 30)))
Try all_paths
next(all_paths(field)).steps >= 58

sample_paths(OPEN, n=10**12)
draw fewer at a time
len(sample_paths(OPEN, n=10)) == 10
"""

BATCHES = r"""
batch.generate(3, 2, 2)
as range\(n\) does
len(batch.generate(range(3), 2, 2)) == 3

batch.route_costs([OPEN] * 2, [STEP] * 3)
give one maze for all the routes
batch.route_costs(OPEN, [STEP] * 3).tolist() == [1, 1, 1]

batch.shortest_costs([OPEN, cube := CUBE.replace(start=(0, 0, 0), goal=(1, 0, 0))])
give each kind its own batch
[*batch.shortest_costs([OPEN]), *batch.shortest_costs([cube])] == [3, 5]

batch.shortest_costs(stack := batch.generate(range(2), 1, 2))
give the ends, as starts=
batch.shortest_costs(stack, starts=(1, 1), goals=(1, 3)).tolist() == [2, 2]

batch.shortest_costs([OPEN] * 3, STEP)
give one cell for all
batch.shortest_costs([OPEN] * 3, STEP[1]).tolist() == [2, 2, 2]
"""

OUTPUT = r"""
picture(CUBE, heatmap=True)
give a route
picture(CUBE, [(0, 0, 0)], heatmap=True)

picture(OPEN, heatmap=HILLS.T)
the maze's shape, (.*)
picture(OPEN, heatmap=np.ones(eval(said[1])))

picture(OPEN, background=(name := written("a.png", ROOMS)))
from PIL.Image.open
picture(OPEN, background=Image.open(name))

picture(OPEN, scale=10**5)
use a smaller scale
picture(OPEN, scale=10).size == (30, 20)

write("a.svg", OPEN, background=HILLS, scale=10**5)
use a smaller scale
written("a.svg", OPEN, background=HILLS, scale=10)

write("a.gif", wide := np.zeros((1, 70000)))
write a .png instead
read(written("a.png", wide)).shape == wide.shape

write("a.gif", maze := Maze(OPEN, wrap=True))
cannot animate.*write .png
Image.open(written("a.png", maze)).size == (120, 80)

render(ROOMS, STEP)
draw it in a picture
picture(ROOMS, STEP)

render(OPEN, routes := all_paths(OPEN))
such as (.*)
"*" in render(OPEN, eval(said[1]))

write(ROOMS, "a.txt")
call write\(path, maze\)
read(written("a.txt", ROOMS)) == ROOMS

write("a.jpg", ROOMS)
must end in one of (.*)
all(written("a" + extension, ROOMS) for extension in said[1].split())

write("a.txt", ROOMS, heatmap=True)
needs a .png or .svg file
written("a.png", ROOMS, heatmap=True) and written("a.svg", ROOMS, heatmap=True)

write("a.npy", CUBE)
write .npz, which holds everything
read(written("a.npz", CUBE)) == CUBE

os.mkdir("a.txt"); write("a.txt", ROOMS)
choose another name
read(written("b.txt", ROOMS)) == ROOMS
"""


@cases(MAZES + SEARCHES + ROBOTS + EVERY_ROUTE + BATCHES + OUTPUT)
def test_the_remedy_works(case):
    check(case, globals())
