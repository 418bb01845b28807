"""Send chunks to an executor without sending a prepared map with each.

An executor cannot say which worker will take a chunk. So a chunk first goes with only a token for
each prepared map, and a worker that has no map for a token hands it back. As many of those chunks
as there were such workers then go again with their maps, which the workers keep.
"""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepath._kernels.grid.grid_map import GridMap
from mazepath.batch.chunks import Chunk, OnMaze
from mazepath.maze import maze_on
from mazepath.threads import Cancelled

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from mazepath.prepared.storing import Prepared

_MAPS_KEPT = 2
_kept: dict[bytes, GridMap] = {}  # in a worker, the latest last
_MACHINE = os.urandom(8)


class HandedBack(NamedTuple):
    worker: tuple[bytes, int]


class _OnToken(NamedTuple):
    token: bytes
    goal: Any
    ends: Any
    uses_own_goals: bool


class Parcel:
    """A chunk that leaves its prepared maps behind when it is pickled, unless it is `whole`."""

    def __init__(self, chunk: Chunk, whole: bool) -> None:
        self.parts: list[Any] = chunk
        self.whole, self.maps = whole, _prepared_in(chunk)

    def __getstate__(self) -> dict[str, Any]:
        parts = [_by_token(part) for part in self.parts]
        return {"parts": parts, "whole": self.whole, "maps": self.maps if self.whole else {}}

    def opened(self) -> Chunk | None:
        """Return the chunk, or None if this process lacks one of its maps."""
        global _kept
        tokens = {part.token for part in self.parts if isinstance(part, _OnToken)}
        if not tokens:
            return self.parts
        known = {token: prepared.new_map() for token, prepared in self.maps.items()} | _kept
        if not tokens <= known.keys():
            return None
        latest = [*(token for token in known if token not in tokens), *tokens]
        _kept = {token: known[token] for token in latest[-max(_MAPS_KEPT, len(tokens)) :]}
        return [
            OnMaze(maze_on(known[part.token], None, part.goal), *part[2:])
            if isinstance(part, _OnToken)
            else part
            for part in self.parts
        ]


def _prepared_in(chunk: Chunk) -> "dict[bytes, Prepared]":
    found = (part.maze._map.prepared for part in chunk if isinstance(part, OnMaze))
    return {prepared.token: prepared for prepared in found if prepared is not None}


def _by_token(part: Any) -> Any:
    if isinstance(part, OnMaze) and (prepared := part.maze._map.prepared) is not None:
        return _OnToken(prepared.token, part.maze.goal, part.ends, part.uses_own_goals)
    return part


def open_and_run(
    work: Callable[..., Any], parcel: Parcel, cancelled: Cancelled, begin: int, _attempt: bytes
) -> Any:
    """The last argument differs each time, or Dask would answer from its cache."""
    chunk = parcel.opened()
    return HandedBack((_MACHINE, os.getpid())) if chunk is None else work(chunk, cancelled, begin)


def results_by_parcel(
    executor: "Executor",
    work: Callable[..., Any],
    chunks: dict[int, Chunk],
    cancelled: Cancelled,
    in_order: "Callable[[Iterator[Future[Any]]], Generator[Any, None, None]]",
) -> Generator[Any, None, None]:
    """Yield the result of each chunk, in order. They go by the number of their first problem."""
    done: dict[int, Any] = {}
    unsent, unreported, lacking = list(chunks), list(chunks)[::-1], 0
    while unsent:
        parcels = ((begin, Parcel(chunks[begin], i < lacking)) for i, begin in enumerate(unsent))
        results = in_order(
            executor.submit(open_and_run, work, parcel, cancelled, begin, os.urandom(16))
            for begin, parcel in parcels
        )
        handed_back: dict[int, HandedBack] = {}
        with closing(results):
            for begin, result in zip(unsent, results, strict=True):
                (handed_back if isinstance(result, HandedBack) else done)[begin] = result
                while unreported and unreported[-1] in done:
                    yield done.pop(unreported.pop())
        unsent, lacking = list(handed_back), len(set(handed_back.values()))
