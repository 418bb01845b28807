"""Run a batch's chunks: here, on threads, or on the user's executor."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import whole_number
from mazepath.batch.problems import Piece, Problems
from mazepath.errors import MazeError
from mazepath.progress import progress_bar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_Result = TypeVar("_Result")
Cancelled = NDArray[np.uint8]
# Takes the pieces, a flag that stops it, and the number of its first problem.
Work = Callable[[list[Piece], Cancelled, int], _Result]

_CHUNKS_PER_WORKER = 8
_STACK_CHUNKS_PER_WORKER = 2  # the cap on cells keeps them short, so few share the work evenly
_CHUNKS_IN_FLIGHT = 256
_MOST_CELLS_PER_CHUNK = 2**22


def run_chunks(
    problems: Problems,
    work: Work[_Result],
    workers: int | None,
    executor: "Executor | None",
    progress: bool,
) -> Iterator[tuple[int, _Result]]:
    """Yield, in order, the number of each chunk's first problem and its result."""
    workers = _usable_cpus() if workers is None else whole_number(workers, "workers", least=1)
    if executor is not None and not hasattr(executor, "submit"):
        raise MazeError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
    chunks = _chunks(problems, max(workers, 8) if executor or progress else workers)
    cancelled = np.zeros(1, np.uint8)

    def here(begin: int, end: int) -> _Result:
        return work(problems.pieces(begin, end), cancelled, begin)

    if executor is not None:
        submitted = (
            executor.submit(work, problems.pieces(begin, end), cancelled, begin)
            for begin, end in chunks
        )
        results = _in_order(submitted)
    elif min(workers, len(chunks)) > 1:
        results = _on_threads(here, chunks, workers, cancelled)
    else:
        results = (here(*chunk) for chunk in chunks)
    try:
        with progress_bar(progress, problems.count, "problem") as advance:
            for (begin, end), result in zip(chunks, results, strict=True):
                advance(end - begin)
                yield begin, result
    finally:
        results.close()


def _usable_cpus() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _chunks(problems: Problems, workers: int) -> list[tuple[int, int]]:
    if problems.stack is None:
        size = problems.count // (workers * _CHUNKS_PER_WORKER)
    else:
        rows, cols = problems.shapes[0]
        size = problems.count // (workers * _STACK_CHUNKS_PER_WORKER)
        size = min(size, _MOST_CELLS_PER_CHUNK // (rows * cols))
    size = max(size, 1)
    return [(i, min(i + size, problems.count)) for i in range(0, problems.count, size)]


def _on_threads(
    here: Callable[[int, int], _Result],
    chunks: list[tuple[int, int]],
    workers: int,
    cancelled: Cancelled,
) -> Generator[_Result, None, None]:
    from concurrent.futures import ThreadPoolExecutor

    # A new pool for each call: a forked child would inherit a shared one without its threads.
    pool = ThreadPoolExecutor(workers, "mazepath")
    try:
        yield from _in_order(pool.submit(here, *chunk) for chunk in chunks)
    finally:
        cancelled[0] = True
        pool.shutdown(cancel_futures=True)


def _in_order(futures: "Iterator[Future[_Result]]") -> Generator[_Result, None, None]:
    waiting: deque[Future[_Result]] = deque()
    try:
        for future in futures:
            waiting.append(future)
            if len(waiting) > _CHUNKS_IN_FLIGHT:
                yield _result_of(waiting)
        while waiting:
            yield _result_of(waiting)
    finally:
        for future in waiting:
            future.cancel()


def _result_of(waiting: "deque[Future[_Result]]") -> _Result:
    from concurrent.futures import wait

    while not waiting[0].done():
        wait([waiting[0]], timeout=0.05)  # on Windows, Ctrl-C cannot end an unlimited wait
    return waiting.popleft().result()
