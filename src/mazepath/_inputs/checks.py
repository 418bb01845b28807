"""Checks on plain options, shared by the whole API."""

import math
import numbers
import operator
import os
import sys
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath.errors import MazeError


class MoreThanAnArray:
    """The base of Maze, which NumPy would turn into its walls alone."""

    __slots__ = ()


def whole_number(value: Any, name: str, least: int = 0) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise MazeError(f"{name} must be a whole number, not {value!r}") from None
    if number < least:
        raise MazeError(f"{name} must be at least {least}, not {number}")
    return number


def real_number(value: Any, name: str, least: float = 0, most: float = math.inf) -> float:
    if not _is_real(value) or not least <= value <= most:
        span = f"{least} or more" if most == math.inf else f"from {least} to {most}"
        raise MazeError(f"{name} must be a number {span}, not {value!r}")
    return math.inf if isinstance(value, int) and value > sys.float_info.max else float(value)


def checked_limit(limit: Any) -> float:
    return math.inf if limit is None else real_number(limit, "limit")


def _is_real(value: Any) -> bool:
    return isinstance(value, numbers.Real)


def flag(value: Any, name: str) -> bool:
    if getattr(value, "ndim", 0) and np.size(value) != 1:
        raise MazeError(f"{name} must be True or False, not an array of shape {np.shape(value)}")
    return bool(value)


def one_of(value: Any, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise MazeError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def numeric_array(value: Any, name: str) -> NDArray[Any]:
    """View `value` as an array of real numbers, without copying if it is one."""
    if isinstance(value, MoreThanAnArray):
        raise MazeError(f"{name} must be an array here, not a Maze: give its .walls or .costs")
    try:
        array = np.asarray(value)
    except ValueError:
        raise MazeError(f"{name} is ragged: its rows must all be the same length") from None
    except TypeError as error:
        raise MazeError(f"{name} cannot be read as an array ({error}): give a NumPy one") from None
    if array.dtype.kind not in "biuf":
        is_text = array.dtype.kind in "SU"
        hint = ": for text or a file, use mazepath.parse or mazepath.read" if is_text else ""
        raise MazeError(f"{name} must hold real numbers, not {array.dtype.name} values{hint}")
    if array is not value and np.any(getattr(value, "_mask", False)):
        raise MazeError(f"{name} has masked cells: choose their value with .filled(...)")
    return array


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """Kernels need this of an array that views a file, or a message from another process."""
    return array if array.flags.aligned else array.copy()


def seed_or_none(seed: Any) -> int | None:
    return None if seed is None else whole_number(seed, "seed")


def worker_count(workers: int | None) -> int:
    """None means one for each CPU that the process may use."""
    if workers is not None:
        return whole_number(workers, "workers", least=1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
