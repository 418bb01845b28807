"""Run a batch's chunks: here, on threads, or on the user's executor."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar

from mazepath._inputs.checks import flag, worker_count
from mazepath.batch.parcels import results_by_parcel
from mazepath.batch.problems import Problems
from mazepath.errors import MazeError
from mazepath.progress import progress_bar
from mazepath.threads import SECONDS_A_WAIT, Cancelled, Task, helpers, new_flag

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_Result = TypeVar("_Result")
_Chunk_co = TypeVar("_Chunk_co", covariant=True)

_CHUNKS_IN_FLIGHT = 256


class Divisible(Protocol[_Chunk_co]):
    count: int

    def chunk(self, begin: int, end: int) -> _Chunk_co: ...

    def chunk_size(self, workers: int) -> int: ...


def run_chunks(
    problems: Divisible[_Chunk_co],
    work: Callable[[_Chunk_co, Cancelled, int], _Result],
    workers: int | None,
    executor: "Executor | None",
    progress: bool,
) -> Iterator[tuple[int, _Result]]:
    """Yield, in order, the number of each chunk's first problem and its result.

    `work` takes a chunk, a flag that stops it, and the number of its first problem.
    """
    workers, progress = worker_count(workers), flag(progress, "progress")
    if executor is not None and not hasattr(executor, "submit"):
        raise MazeError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
    if hasattr(executor, "get_executor"):
        raise MazeError("executor is a Dask client: pass executor=client.get_executor()")
    size = max(problems.chunk_size(max(workers, 8) if executor or progress else workers), 1)
    chunks = [(i, min(i + size, problems.count)) for i in range(0, problems.count, size)]
    cancelled = new_flag()

    def here(begin: int, end: int) -> _Result:
        return work(problems.chunk(begin, end), cancelled, begin)

    if executor is not None and isinstance(problems, Problems) and problems.has_prepared_maps():
        all_chunks = {begin: problems.chunk(begin, end) for begin, end in chunks}
        results = results_by_parcel(executor, work, all_chunks, cancelled, _in_order)
    elif executor is not None:
        submitted = (
            executor.submit(work, problems.chunk(begin, end), cancelled, begin)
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
        cancelled[0] = True  # stops any chunks that are still running in this process
        results.close()


def _on_threads(
    here: Callable[[int, int], _Result],
    chunks: list[tuple[int, int]],
    workers: int,
    cancelled: Cancelled,
) -> Generator[_Result, None, None]:
    with helpers(workers, cancelled) as threads:
        yield from _in_order(threads.submit(partial(here, *chunk)) for chunk in chunks)


def _in_order(
    tasks: "Iterator[Task[_Result] | Future[_Result]]",
) -> Generator[_Result, None, None]:
    waiting: deque[Task[_Result] | Future[_Result]] = deque()
    try:
        for task in tasks:
            waiting.append(task)
            if len(waiting) > _CHUNKS_IN_FLIGHT:
                yield _result_of(waiting)
        while waiting:
            yield _result_of(waiting)
    finally:
        for task in waiting:
            task.cancel()


def _result_of(waiting: "deque[Task[_Result] | Future[_Result]]") -> _Result:
    if not isinstance(first := waiting[0], Task):
        from concurrent.futures import wait

        while not first.done():
            wait([first], timeout=SECONDS_A_WAIT)
    return waiting.popleft().result()
