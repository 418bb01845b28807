import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.route import Route
from mazepath._kernels.search.query import MapQuery

def find_route(query: MapQuery) -> Route | None: ...
def visiting_order(query: MapQuery) -> NDArray[np.int32]: ...
