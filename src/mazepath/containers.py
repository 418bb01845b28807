"""The array stack and the circular queue that the kernels run on, for use from Python."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterator
from typing import Any, ClassVar, Self, SupportsIndex

from mazepath._inputs.checks import whole_number
from mazepath._kernels.base.containers import QueueCore, StackCore
from mazepath.errors import EmptyError, MazeError


class _Container:
    __slots__ = ("_core",)
    _core_type: ClassVar[type[StackCore] | type[QueueCore]]

    def __init__(self, capacity: int = 10) -> None:
        self._core = self._core_type()
        self._core.reserve(min(whole_number(capacity, "capacity", least=1), sys.maxsize))

    @property
    def capacity(self) -> int:
        """How many items fit before the array next doubles."""
        return self._core.size_and_capacity()[1]

    def push(self, item: SupportsIndex) -> None:
        """Add a 64-bit integer. If growing fails, MemoryError leaves the contents whole."""
        try:
            self._core.push(operator.index(item))
        except (TypeError, OverflowError):
            raise MazeError(f"items must be 64-bit integers, not {item!r}") from None

    def pop(self) -> int:
        """Remove and return the next item."""
        return self._present(self._core.pop())

    def copy(self) -> Self:
        """Return an independent container with the same items and capacity."""
        twin = type(self)(self.capacity)
        twin.__setstate__(list(self))
        return twin

    def _present(self, item: int | None) -> int:
        if item is None:
            raise EmptyError(f"the {type(self).__name__} is empty")
        return item

    def __len__(self) -> int:
        return self._core.size_and_capacity()[0]

    def __iter__(self) -> Iterator[int]:
        """Yield the items in the order they were pushed."""
        position = 0
        while (item := self._core.at(position)) is not None:
            yield item
            position += 1

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.capacity,), list(self)

    def __setstate__(self, items: list[int]) -> None:
        for item in items:
            self._core.push(item)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"


class ArrayStack(_Container):
    """Last in, first out: 64-bit integers in an array that doubles when full.

    Parameters
    ----------
    capacity : int, default 10
        How many items fit at first.

    Examples
    --------
    >>> import mazepath as mp
    >>> stack = mp.ArrayStack(capacity=2)
    >>> for item in 1, 2, 3:
    ...     stack.push(item)
    >>> stack.pop(), stack.top(), len(stack), stack.capacity
    (3, 2, 2, 4)
    """

    __slots__ = ()
    _core_type = StackCore

    def top(self) -> int:
        """Return the item that `pop` would."""
        return self._present(self._core.last())


class CircularQueue(_Container):
    """First in, first out: 64-bit integers in a ring that doubles when full.

    Parameters
    ----------
    capacity : int, default 10
        How many items fit at first.

    Examples
    --------
    >>> import mazepath as mp
    >>> queue = mp.CircularQueue()
    >>> for item in 1, 2, 3:
    ...     queue.push(item)
    >>> queue.pop(), queue.front(), queue.back()
    (1, 2, 3)
    """

    __slots__ = ()
    _core_type = QueueCore

    def front(self) -> int:
        """Return the item that `pop` would."""
        return self._present(self._core.at(0))

    def back(self) -> int:
        """Return the item pushed last."""
        return self._present(self._core.last())
