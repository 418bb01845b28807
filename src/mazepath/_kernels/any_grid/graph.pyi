from typing import Any, final

from numpy.typing import NDArray

from mazepath._inputs.links import LinkTable
from mazepath._inputs.packing import Bits
from mazepath.any_grid.move_table import MoveTable

@final
class GraphOwner:
    def __init__(
        self,
        shape: tuple[int, ...],
        wrap: tuple[bool, ...],
        open_cells: Bits,
        table: MoveTable,
        links: LinkTable,
        terrain: NDArray[Any] | None,
        move_costs: NDArray[Any] | None,
        mean: bool,
    ) -> None: ...
    def index_of(self, cell: object) -> int: ...

def widened_limit(limit: float, whole_totals: bool) -> float: ...
def is_faint(step: float, total: float) -> bool: ...
def slack_of_ties(whole_totals: bool) -> float: ...
