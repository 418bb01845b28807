"""The mixed set: every call on many maps, small and large, with far, random and near ends."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

import mazepath as mp
from benchmarks import families
from benchmarks.harness import data_folder

SIDES = 33, 1025
FLAT = (*families.FAMILIES, "1% walls", "10% walls", "buildings")
GAME_AND_CITY = "brc202d", "AR0011SR", "Boston_0_512"
MOVES = "orthogonal", "king", "octile"
ROUTE_CALLS = "shortest_path", "four goals", "fewest_turns"
FIELD_CALLS = "distances", "distances(limit)", "distances(spacing)", "next_moves"
NEAR = 12  # rows and columns


class Case(NamedTuple):
    call: str
    place: str  # the map and its size
    ends: str
    walls: families.Walls
    options: dict[str, Any]  # for the Maze
    queries: list[tuple[Any, Any]]

    @property
    def group(self) -> str:
        """Name the call, as far as a user can tell without looking at the walls."""
        return f"{self.call}, {self.options['moves']}" + ", costs" * ("costs" in self.options)

    def __str__(self) -> str:
        return f"{self.group}, {self.place}, {self.ends} ends"


def maps() -> Iterator[tuple[str, families.Walls, dict[str, Any]]]:
    for side in SIDES:
        for name in FLAT:
            yield f"{name} {side}", families.make(name, side), {}
        for name in "smooth", "noisy":
            costs = families.terrain(name, side)
            yield f"{name} {side}", families.make("open", side), {"costs": costs}
        town = families.make("buildings", side)
        yield f"soft {side}", town, {"costs": 1 + 10 * np.exp(-mp.clearance(town) / 10)}
        yield f"swamps {side}", families.make("open", side), {"costs": 1 + 9 * town}
        whole = families.terrain("noisy", side).astype(np.uint8)
        yield f"noisy braided {side}", families.make("braided", side), {"costs": whole}
    for name in GAME_AND_CITY:
        yield name, mp.read(data_folder() / "movingai" / f"{name}.map").walls.astype(np.uint8), {}


def ends_on(walls: families.Walls) -> dict[str, list[tuple[Any, ...]]]:
    """Return, for each kind of ends, some starts with four goals each."""
    rng, cells = np.random.default_rng(2), families.largest_region(walls)
    joined = np.zeros(np.add(walls.shape, 2 * NEAR), bool)
    joined[tuple((cells + NEAR).T)] = True
    near = []
    for row, col in rng.choice(cells, 32):
        around = np.argwhere(joined[row : row + 2 * NEAR + 1, col : col + 2 * NEAR + 1])
        near.append([(row, col), *(rng.choice(around, 4) + np.subtract((row, col), NEAR))])
    far = families.queries(walls)
    found = {
        "far": [[start, *[goal] * 4] for start, goal in far],
        "random": rng.choice(cells, (32 if walls.size < 10**4 else 6, 5)),
        "near": near,
    }
    return {
        name: [tuple(map(tuple, query)) for query in np.array(queries).tolist()]
        for name, queries in found.items()
    }


def cases() -> Iterator[Case]:
    for place, walls, costs in maps():
        all_ends = ends_on(walls)
        for moves, call in itertools.product(MOVES, ROUTE_CALLS + FIELD_CALLS):
            options = {"moves": moves, **costs}
            if call in FIELD_CALLS:
                options |= {"spacing": 0.05} if call == "distances(spacing)" else {}
                yield Case(call, place, "random", walls, options, [all_ends["random"][0][:2]])
                continue
            for name, ends in all_ends.items():
                if call != "four goals":
                    yield Case(call, place, name, walls, options, [query[:2] for query in ends])
                elif name != "far":
                    yield Case(call, place, name, walls, options, [(a, b) for a, *b in ends])
