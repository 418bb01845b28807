"""Threads that help with one call, and the flag that stops them.

They use only locks and queues that are written in C. Ctrl-C can land between any two lines of
`threading` or `concurrent.futures`, which then raise another error or keep a lock for ever.
"""

import _thread
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

# Kernels watch its one item, and stop when it is set.
Cancelled = NDArray[np.uint8]

_Result = TypeVar("_Result")
SECONDS_A_WAIT = 0.05  # on Windows, Ctrl-C cannot end an unlimited wait


def new_flag() -> Cancelled:
    return np.zeros(1, np.uint8)


class Task(Generic[_Result]):
    """A call that one thread will make, unless another cancels it first."""

    def __init__(self, call: Callable[[], _Result]) -> None:
        self._call, self._error = call, list[BaseException]()
        self._claim, self._unfinished = _thread.allocate_lock(), _thread.allocate_lock()
        self._unfinished.acquire()

    def cancel(self) -> bool:
        """Keep the call from being made, and say whether that was in time."""
        return self._claim.acquire(blocking=False)

    def run(self) -> None:
        if self._claim.acquire(blocking=False):
            try:
                self._result = self._call()
            except BaseException as error:
                self._error.append(error)
            self._unfinished.release()

    def result(self) -> _Result:
        """Wait for the call, and return what it returned or raise what it raised. Ask only once."""
        while not self._unfinished.acquire(timeout=SECONDS_A_WAIT):
            pass
        if self._error:
            raise self._error.pop()
        return self._result


class Helpers:
    """Up to `count` threads, each of which starts when a task is first given for it."""

    def __init__(self, count: int, cancelled: Cancelled) -> None:
        self._count, self._cancelled = count, cancelled
        self._tasks: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._at_work: list[_thread.LockType] = []

    def submit(self, call: Callable[[], _Result]) -> Task[_Result]:
        self._tasks.put((task := Task(call)).run)
        if len(self._at_work) < self._count:
            self._at_work.append(_thread.allocate_lock())
            _thread.start_new_thread(self._work, (self._at_work[-1],))
        return task

    def stop(self) -> None:
        """Stop the tasks that are running, drop the rest, and wait for the threads."""
        self._cancelled[0] = True
        self._tasks.put(None)
        for at_work in self._at_work:
            with at_work:
                pass

    def _work(self, at_work: _thread.LockType) -> None:
        with at_work:
            while (run := self._tasks.get()) is not None and not self._cancelled[0]:
                run()
                del run  # it holds the result, which may be large
            self._tasks.put(None)  # for the next thread


@contextmanager
def helpers(count: int, cancelled: Cancelled) -> Iterator[Helpers]:
    """Yield new threads: a forked child would inherit a lasting pool without its threads."""
    threads = Helpers(count, cancelled)
    try:
        yield threads
    finally:
        threads.stop()
