"""The remedies for text that cannot be read do work."""

import mazepath as mp
from tests.remedies.table import cases, check

GRID = "S.#\n#.E"
ROOM = "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+"
MAP = "type octile\nheight 1\nwidth 3\nmap\n...\n"
ZERO_WALLS = "0000000\n1111110\n0000010\n0111110\n0100000\n0111111\n0000000"


def steps(text, **options):
    return mp.shortest_path(mp.parse(text, **options)).steps


GRIDS = r"""
read(GRID)
give it to parse
steps(GRID) == 3

parse(name := file(GRID, "maze.txt"))
give it to read
cost(read(name)) == 3

parse(GRID.encode())
give files to read
cost(read(file(GRID))) == 3

with open(file(GRID)) as text: read(text)
open files with 'rb'
cost(read(io.BytesIO(GRID.encode()))) == 3

read(file(GRID) + "\0")
remove that byte
cost(read("file")) == 3

read(file((text := "Caf\xe9 maze\n" + GRID).encode("latin-1")))
save the file as UTF-8
cost(read(file(text))) == 3

parse(GRID, goal=["E", (0, 1)])
give all in one way
steps(GRID, goal=[(1, 2), (0, 1)]) == 1

read(file(GRID), lattice=True)
leave out lattice
cost(read("file")) == 3

parse("12\n31", costs=True, invert=True)
leave out invert
cost(parse("12\n31", costs=True)) == 3

parse(GRID, goal="Z")
name one of .*'E'
steps(GRID, goal="E") == 3

parse(text := "S.~\n%.E\n~%%")
unknown symbol.*list the walls with --wall-symbols
steps(text, wall_symbols="~%") == 3

parse(text := "1 5 7\n2 7 5")
give --costs
steps(text, costs=True) == 3

parse("1,2\n3,x", costs=True)
'x' on line 2.*write a plain one
steps("1,2\n3,4", costs=True) == 2

parse(text := "S.G\n#.E")
as in --goal (\w)
steps(text, goal=said[1]) == 3

parse(text := "S.o\no.E")
could be the wall: list the walls
parse(text, wall_symbols="o") == parse(GRID)

parse(text := "S.S\n#.E")
keep one, or give --start
steps(text, start=(0, 2)) == 1

parse(text := "S.*#\n#..E\n*...")
walls or a printed route.*'#' or '#\*'
[parse(text, wall_symbols=walls).walls.sum() for walls in ("#", "#*")] == [2, 4]

parse(text := "0010" * 4)
write a row to a line
parse("0010\n" * 4).shape == (4, 4) and parse(text, wall_symbols="1").shape == (1, 16)

parse(ZERO_WALLS)
use --invert.*wall_symbols='1'
steps(ZERO_WALLS, invert=True) == 18 and parse(ZERO_WALLS, wall_symbols="1").walls[1, 0]

parse("S.#\n#.\n#.E")
line 2 has 2 cells.*add 1
steps("S.#\n#..\n#.E") == 4

parse(text := "S..\n...\n\n...\n..E")
fill or remove it, or give --floors
steps(text, floors=True) == 4 and steps(text.replace("\n\n", "\n")) == 5

parse(text := "Level 1\nS..\n...\nLevel 2\n...\n..E")
remove line 4, or give --floors
steps(text, floors=True) == 4 and steps(text.replace("Level 2\n", "")) == 5

parse("S..\n...\n\n..E", floors=True)
give each as many rows
steps("S..\n...\n\n...\n..E", floors=True) == 4

parse(text := "wfwww\nwfffw\nwwwfw")
if its letters are one, give --wall-symbols
parse(text, wall_symbols="w").walls.sum() == 10

parse(text := "wurkly\nlurkwy\nwylkur\n......")
lines of letters could be the maze: give --wall-symbols
parse(text, wall_symbols="w").shape == (4, 6)

parse("My maze\n" + "***\n" + (text := "S...*\n****E"), wall_symbols="*")
remove the title
parse(text, wall_symbols="*").shape == (2, 5)

parse((text := "..\n" * 2000) + "." * 2000)
line 2001 is far longer than most: cut it
steps(text + "..") == 2001

parse("S . . #\n . # . .\n. . . E")
unindent them, and give --moves hex
cost(parse("S . . #\n. # . .\n. . . E").replace(moves="hex")) == 4

parse(text := "# # #\n# # #")
the spaces on line 1 could be floor
parse(text, wall_symbols="#").shape == (2, 5)

parse(text := "0,1,0\n0,,0\n0,1,0")
if it is floor, list the walls
steps(text, wall_symbols="1") == 4

parse(text := " S #\n #  \n  #E")
blank first column could be floor: remove it, or list
parse(text, wall_symbols="#").shape == (3, 4) and parse("S #\n#  \n #E").shape == (3, 3)

parse("0,1,2,3\n" + (text := "0,0,1,0\n1,0,0,0"))
remove a header
steps(text) == 4

parse("start 0,1\n" + (text := "000\n100"))
seems to give an end.*remove it, and give any ends
steps(text, start=(0, 1)) == 2

parse("2 3\n0 1\n1 2\n" + (text := "..#\n#.."))
remove it, and give any ends
steps(text, start=(0, 1), goal=(1, 2)) == 2

parse("4 7\n" + GRID)
if it is no size, remove it
steps(GRID) == 3

parse("0 0 1 0 1 1\n0 1 1 1 1 0\n1 2 0 1 0 1\n2 2 1 1 0 0\n3 2 1 1 0 0\n4 2 1 1 0 0")
a table of sides.*draw the maze
steps(ROOM) == 6

parse("9 a c\n3 e 5\nb 2 6\nd 9 4")
a table of wall bits.*draw the maze
steps(ROOM) == 6
"""

DRAWINGS = r"""
parse(text := ROOM.replace("|S    |", "|S   | "))
do not line up; --wall-symbols='(.*)'
steps(text, wall_symbols=said[1]) == 8

parse(text := ROOM.rpartition("\n")[0])
before its bottom wall; --wall-symbols='(.*)'
steps(text, wall_symbols=said[1]) == 8

parse(ROOM.replace("|S    |", "|S    | <"))
line 2 runs outside the drawing: remove
steps(ROOM) == 6

parse(text := ROOM.replace("|S    |", "|S  --|"))
unexpected '--'.*--wall-symbols='(.*)'
parse(text, wall_symbols=said[1]).shape == (5, 7)

parse(text := "┌─┬─┐\n│ ╶─┤\n└───┘")
miss those above them; --wall-symbols='(.*)'
parse(text, wall_symbols=said[1]).shape == (3, 5)

parse(text := " _____\n|S    |\n|     |\n|_|_|_|")
put _ or a space there, and give the ends
steps(text.replace("S", " "), start=(1, 1), goal=(5, 1)) == 4
"""

LITERALS = r"""
parse('{"note": ' + "[" * 40 + "]" * 40 + ', "maze": [[0, 0]]}')
save the rows alone
steps("[[0, 0]]") == 1

parse('{"a": [[0, 0]], "b": [[0, 1]]}')
give it one, named maze
steps('{"maze": [[0, 0]], "b": [[0, 1]]}') == 1

parse('{"maze": [[0, 0]] "b": 1}')
line 1 column 19
steps('{"maze": [[0, 0]], "b": 1}') == 1

parse("[[0, 0], 1, [0, 0]]")
a maze is a list of whole rows
steps("[[0, 0], [0, 0]]") == 2

parse("[[0, 0], [0, 0]")
add the one that is missing
steps("[[0, 0], [0, 0]]") == 2

parse("[[0, 0], [0, 0]]\n[[0, 1], [0, 0]]")
keep one maze to a file
steps("[[0, 0], [0, 0]]") == 2

parse(str(walls := np.zeros((2, 600), int)))
NumPy left cells out.*use numpy.save
np.save("a.npy", walls) or cost(read("a.npy")) == 600

parse(str(walls := np.zeros((40, 40), int)))
NumPy left rows out, use numpy.save
np.save("a.npy", walls) or cost(read("a.npy")) == 78
"""

MOVING_AI = r"""
parse(MAP.replace("width 3\n", ""))
put 'height H', 'width W' and 'map' after line 1
steps(MAP) == 2

parse(MAP + "...")
height of 1, not 2 rows: correct it
steps(MAP.replace("height 1", "height 2") + "...") == 3

parse(MAP.replace("...", ".?."))
write . or @
parse(MAP.replace("...", ".@.")).walls.sum() == 1

parse(MAP.replace("...", ".."))
make them agree
steps(MAP) == 2

parse("voxel 2 2 2\n1 1")
write x, y and z
parse("voxel 2 2 2\n1 1 0").walls[0, 1, 1]

parse("voxel 2 2 2\n1 1 2")
line 2 is off the map: remove it
not parse("voxel 2 2 2").walls.any()
"""


@cases(GRIDS + DRAWINGS + LITERALS + MOVING_AI)
def test_the_remedy_works(case):
    check(case, globals())
