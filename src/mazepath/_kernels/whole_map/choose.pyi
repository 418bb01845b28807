from typing import Any

from numpy.typing import NDArray

from mazepath._kernels.search.query import MapQuery

def fill_into(query: MapQuery, out: NDArray[Any]) -> None: ...
def field_kernels(query: MapQuery, out: NDArray[Any]) -> dict[str, bool]: ...
