"""Routes, fields, counts and seeded mazes are the same on every platform, to the last bit.

A new kernel may choose another of several tied routes. Then store the digest that the failure
prints, and run .ci/platforms. With -rP the test shows a digest for each map, to compare platforms.
"""

import hashlib

import numpy as np

import mazepath as mp

DIGEST = "20f651424bab1e9c"

MOVES = ["orthogonal", "king", "octile", mp.Moves("no_squeeze", 1.5)]


def noise(*shape):
    """Unlike NumPy's newer generators, this one gives the same numbers in every release."""
    return np.random.RandomState(sum(shape)).random_sample(shape)


def maps():
    for algorithm in "backtracker", "kruskal", "wilson", "prim", "division":
        yield algorithm, mp.generate(130, 270, algorithm=algorithm, seed=1)
    yield "braided", mp.generate(270, 130, loops=0.1, seed=2)
    for shape, share in ((40, 60), 0.2), ((300, 530), 0.02), ((530, 300), 0.3):
        yield f"{share:.0%} walls", mp.Maze(noise(*shape) < share)
    walls, real = noise(90, 140) < 0.15, 1 + 8 * noise(140, 90).T
    yield "whole costs", mp.Maze(walls, costs=real.astype(np.uint8))
    yield "float32 costs", mp.Maze(walls, costs=real.astype(np.float32))
    yield "raster", mp.Maze(walls, costs=real, step_cost="mean", spacing=(0.3, 0.7))


def answers(maze):
    labels, _ = mp.components(maze)
    region = np.argwhere(labels == np.bincount(labels[labels > 0]).argmax())
    ends = region[[0, -1, len(region) // 3, len(region) // 2]]
    yield from (maze.walls, labels, mp.clearance(maze))
    yield from (mp.distances(maze, ends[0]), mp.next_moves(maze, ends[1]))
    yield mp.batch.distance_matrix(maze, ends, workers=2)
    for start, goal in zip(ends, np.roll(ends, 1, axis=0), strict=True):
        for route in (
            mp.shortest_path(maze, start, goal),
            mp.shortest_path(maze, start, goal, fewest_turns=True),
            mp.any_path(maze, start, goal),
        ):
            yield from (route.cells, route.cost, mp.smooth(maze, route))


def counts():
    small = mp.generate(6, 7, loops=0.4, seed=3)
    yield mp.count_paths(np.zeros((10, 11)))
    yield mp.count_shortest_paths(np.zeros((50, 60)))
    yield sorted(mp.path_lengths(small).items())
    yield [list(route) for route in (mp.longest_path(small), *mp.sample_paths(small, n=3, seed=4))]


def digest_of(parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def test_the_digest_is_the_stored_one():
    digests = {"counts": digest_of(repr(count).encode() for count in counts())}
    for name, maze in maps():
        found = (answer for moves in MOVES for answer in answers(maze.replace(moves=moves)))
        digests[name] = digest_of(np.asarray(answer).tobytes() for answer in found)
    print(digests)
    digest = digest_of(part.encode() for part in digests.values())
    assert digest == DIGEST, f'if the change is meant, store DIGEST = "{digest}"'
