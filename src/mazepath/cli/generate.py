"""Make a random maze, and print it or write it to a file."""

import argparse

import mazepath as mp
from mazepath._kernels.generators.algorithms import ALGORITHMS
from mazepath.cli import options, report
from mazepath.formats.write.grids import saved_text
from mazepath.formats.write.writing import check_output, check_shape_fits

EXAMPLE = "20 30 --algorithm wilson --seed 1 -o maze.svg"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("rows", type=options.positive, metavar="ROWS", help="rooms down")
    add("cols", type=options.positive, metavar="COLS", help="rooms across")
    add("--depth", type=options.positive, metavar="N", help="rooms deep, for a 3-D maze")
    add("--algorithm", choices=ALGORITHMS, default="backtracker", help="default: backtracker")
    add("--loops", type=float, default=0, metavar="SHARE", help="inner walls to remove, 0 to 1")
    add("--seed", type=int, help="gives the same maze every time")
    options.add_output_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.output:
        extension = check_output(arguments.output)
        rooms = filter(None, (arguments.depth, arguments.rows, arguments.cols))
        shape = tuple(2 * count + 1 for count in rooms)
        check_shape_fits(extension, shape, arguments.scale, is_shaded=False)
    maze = mp.generate(
        arguments.rows,
        arguments.cols,
        depth=arguments.depth,
        algorithm=arguments.algorithm,
        loops=arguments.loops,
        seed=arguments.seed,
    )
    if arguments.output:
        mp.write(arguments.output, maze, scale=arguments.scale)
    else:
        print(saved_text(maze, []))
    return report.SOLVED
