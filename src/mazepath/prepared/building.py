"""Build the index of a map, stage by stage: see _kernels/index/tables.pxd."""

import math

from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.index.contraction import Contraction
from mazepath._kernels.index.graph import NodeGraph
from mazepath._kernels.index.labels import Labelling
from mazepath._kernels.index.landmarks import add_landmarks
from mazepath._kernels.index.nodes import find_nodes, why_not_indexed
from mazepath._kernels.index.tables import MapIndex
from mazepath.errors import LimitError, MazeError
from mazepath.prepared.scale import has_terrain, scale_for
from mazepath.progress import progress_bar

DEFAULT_MEMORY_LIMIT = 2 * 2**30
_WORK_BETWEEN_REPORTS = 2**20
# In the units of a contraction's work. Each edge that closes a loop makes for witness searches.
# They err on the high side, since all is lost on an index that has to be given up.
_WORK_A_NODE, _WORK_A_LOOP, _WORK_A_CELL_OF_TERRAIN = 25, 1000, 2500


def build_index(grid_map: GridMap, memory_limit: int, progress: bool = False) -> MapIndex:
    if reason := why_not_indexed(grid_map):
        raise MazeError(f"this maze cannot be prepared, as {reason}; it can be searched as it is")
    index = MapIndex(grid_map, scale_for(grid_map), memory_limit)
    try:
        find_nodes(index)
        _contract(NodeGraph(index), index.nodes, progress)
        Labelling(index, most_hubs(index.nodes)).run()
        add_landmarks(index)
    except OverflowError:
        raise LimitError(
            "the index of this maze needs more than the memory limit of "
            f"{memory_limit / 2**20:,.6g} MiB, or a table past 2 GiB: give a larger memory_limit, "
            "or search the maze as it is"
        ) from None
    return index


def index_within(grid_map: GridMap, work: float, hubs: int, progress: bool) -> MapIndex | None:
    """Build an index with labels of so many hubs in all, unless that would take more work."""
    if why_not_indexed(grid_map):
        return None
    index = MapIndex(grid_map, scale_for(grid_map), DEFAULT_MEMORY_LIMIT)
    try:
        find_nodes(index)
        if (
            index.nodes * (_WORK_A_CELL_OF_TERRAIN if has_terrain(grid_map) else _WORK_A_NODE)
            > work
        ):
            return None
        graph = NodeGraph(index)
        likely = _WORK_A_NODE * index.nodes + _WORK_A_LOOP * max(graph.edges - index.nodes, 0)
        if likely > work or not _contract(graph, index.nodes, progress, work):
            return None
        Labelling(index, min(hubs, most_hubs(index.nodes))).run()
    except OverflowError:
        return None
    return index


def most_hubs(nodes: int) -> int:
    """Return the size of all the labels together: more take long to make, and gain little."""
    return max(3_000_000, 2 * nodes)


def _contract(graph: NodeGraph, nodes: int, progress: bool, most_work: float = math.inf) -> bool:
    """Return whether it was done within the work allowed."""
    contraction = Contraction(graph)
    with progress_bar(progress, nodes, "node") as advance:
        while nodes:
            if contraction.work_done > most_work:
                return False
            done = contraction.advance(_WORK_BETWEEN_REPORTS)
            advance(done)
            nodes -= done
    contraction.finish()
    return True
