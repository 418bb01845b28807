from typing import Any

from numpy.typing import NDArray

from mazepath._inputs.packing import Bits

def survey_costs(costs: NDArray[Any], bits: Bits) -> tuple[int, float, float, float, bool]: ...
