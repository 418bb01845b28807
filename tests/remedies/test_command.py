"""The remedies that the command names do work."""

import numpy as np
import pytest

from tests.remedies.table import cases, check, file

MAP = "type octile\nheight 1\nwidth 3\nmap\n...\n"
SCENARIO = "version 1\n0 lost.map 3 1 0 0 2 0 2\n"


@pytest.fixture(autouse=True)
def mazes(in_an_empty_folder):
    file("S..\n..E", "m.txt")
    file(MAP, "m.map")
    file("voxel 3 1 1", "m.3dmap")
    file(SCENARIO, "m.scen")
    np.save("hills.npy", [[1, 9], [2, 1]])
    np.save("holed.npy", [[1, np.nan], [2, 1]])
    for side in 11, 30:
        np.save(f"open{side}.npy", np.zeros((side, side)))


@cases(r"""
run("solve hills.npy")
--costs
"cost 3.0" in run("solve hills.npy --costs")

run("solve hills.npy --start 0,0 --goal 1,1")
--costs
"cost 3.0" in run("solve hills.npy --start 0,0 --goal 1,1 --costs")

run("solve holed.npy")
--costs
"cost 3.0" in run("solve holed.npy --costs")

run("solve m.3dmap")
give --start FLOOR,ROW,COL and --goal
"2 steps" in run("solve m.3dmap --start 0,0,0 --goal 0,0,2")

run("solve " + file("#####\n#.###\n###.#\n#.###\n#####"))
give --start ROW,COL and --goal ROW,COL, or --invert
run("solve file --invert") and run("solve file --start 1,1 --goal 1,1")

run("solve " + file("######\n#m..c#\n#.k.##\n######") + " --wall-symbols #")
one of its marks
"3 steps" in run("solve file --wall-symbols # --start m --goal c")

run("solve m.txt --start 1.5,2")
not ROW,COL in whole numbers
"1 step" in run("solve m.txt --start 1,1")

run("solve m.txt --heatmap")
add (-o OUT.png)
run("solve m.txt --heatmap " + said[1]) and os.path.isfile("OUT.png")

run("solve m.txt -o m.txt")
choose another name
run("solve m.txt -o n.txt") and read("n.txt") == read("m.txt")

run("solve m.txt --wrap --smooth")
--smooth needs.*leave it out
"2 steps" in run("solve m.txt --wrap")

run("solve m.txt --method dfs --closest")
leave out one of them
run("solve m.txt --method dfs") and run("solve m.txt --closest")

run("solve m.txt --radius 3")
make it smaller
"3 steps" in run("solve m.txt --radius 0.5")

run("solve --radius 1 " + file("S.........\n#######...\n#######..E"))
make --radius smaller
"11 steps" in run("solve --radius 0.5 file")

run("count m.txt --wrap")
list the routes with mazepath routes
"(0,0)->" in run("routes m.txt --wrap")

run("count open11.npy --memory-limit 1")
Try --total
"1568758030464750013214100 routes" in run("count open11.npy --memory-limit 1 --total")

run("routes m.txt --moves octile --shortest")
--shortest counts steps.*leave it out
"(0,0)->" in run("routes m.txt --moves octile")

run("count open30.npy")
mazepath routes
"(29,29)" in run("routes open30.npy --limit 1")

run("scen m.scen")
give --map FILE
"0 mismatched" in run("scen m.scen --map m.map")

run("scen m.scen --map m.3dmap")
a flat one: give --map FILE
"0 mismatched" in run("scen m.scen --map m.map")

run("scen --map m.map " + file(SCENARIO.replace(" 3 1 ", " 30000 10000 ")))
scales its map.*correct it
"0 mismatched" in run("scen --map m.map m.scen")

run("scen --map m.map " + file(SCENARIO.partition("\n")[2]))
write 'version 1'
"0 mismatched" in run("scen --map m.map m.scen")

run("scen --map m.map " + file("version 1\n0 0 2 0 2"))
write bucket, map, width, height, start x, start y, goal x, goal y, cost
"0 mismatched" in run("scen --map m.map m.scen")

run("scen " + file("version 1\nm.3dmap\n0 0 2 0 2"))
write the start's x, y and z, the goal's, the cost and a ratio
"0 mismatched" in run("scen " + file("version 1\nm.3dmap\n0 0 0 2 0 0 2 1"))
""")
def test_the_remedy_works(case):
    check(case, globals())
