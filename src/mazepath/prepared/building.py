"""Build the index of a map, stage by stage: see _kernels/index/tables.pxd."""

import math

from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.index.building.contraction import Contraction
from mazepath._kernels.index.building.graph import NodeGraph
from mazepath._kernels.index.building.labels import Labelling, place_landmarks
from mazepath._kernels.index.map_index import MapIndex, why_not_indexed
from mazepath.errors import LimitError, MazeError
from mazepath.prepared.scale import has_terrain, scale_for
from mazepath.progress import progress_bar

DEFAULT_MEMORY_LIMIT = 2 * 2**30
_WORK_BETWEEN_REPORTS = 2**20
# In the units of a contraction's work. Each edge that closes a loop makes for witness searches.
# They err on the high side, since all is lost on an index that has to be given up.
_WORK_A_NODE, _WORK_A_LOOP, _WORK_A_CELL_OF_TERRAIN = 25, 1000, 2500


def build_index(
    grid_map: GridMap, memory_limit: int, most_work: float = math.inf, progress: bool = False
) -> MapIndex:
    """Build the whole index, or raise TimeoutError once that has taken more than `most_work`."""
    if reason := why_not_indexed(grid_map):
        raise MazeError(f"this maze cannot be prepared, as {reason}: search it as it is")
    index = MapIndex(grid_map, scale_for(grid_map), memory_limit, most_work)
    try:
        index.find_nodes()
        _contract(NodeGraph(index), index.nodes, progress)
        Labelling(index, most_hubs(index.nodes)).run()
        place_landmarks(index)
    except OverflowError:
        raise LimitError(
            "the index of this maze needs more than the memory limit of "
            f"{memory_limit / 2**20:,.6g} MiB, or a table past 2 GiB: search the maze as it is"
        ) from None
    return index


def index_within(grid_map: GridMap, work: float, hubs: int, progress: bool) -> MapIndex | None:
    """Build an index with labels of so many hubs in all, unless that would take more work."""
    if why_not_indexed(grid_map):
        return None
    index = MapIndex(grid_map, scale_for(grid_map), DEFAULT_MEMORY_LIMIT, work)
    try:
        index.find_nodes()
        if (
            index.nodes * (_WORK_A_CELL_OF_TERRAIN if has_terrain(grid_map) else _WORK_A_NODE)
            > work
        ):
            return None
        graph = NodeGraph(index)
        likely = _WORK_A_NODE * index.nodes + _WORK_A_LOOP * max(graph.edges - index.nodes, 0)
        if likely > work:
            return None
        _contract(graph, index.nodes, progress)
        del graph
        Labelling(index, min(hubs, most_hubs(index.nodes))).run()
    except (OverflowError, TimeoutError):
        return None
    return index


def most_hubs(nodes: int) -> int:
    """Return the size of all the labels together: more take long to make, and gain little."""
    return max(3_000_000, 2 * nodes)


def _contract(graph: NodeGraph, nodes: int, progress: bool) -> None:
    contraction = Contraction(graph)
    with progress_bar(progress, nodes, "node") as advance:
        while nodes:
            done = contraction.advance(_WORK_BETWEEN_REPORTS)
            advance(done)
            nodes -= done
    contraction.finish()
