"""Progress bars."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mazepath._inputs.checks import flag


@contextmanager
def progress_bar(
    shown: bool, total: int, unit: str, delay: float = 0
) -> Iterator[Callable[[int], object]]:
    """Yield a function that advances a bar on standard error, or that does nothing."""
    if not flag(shown, "progress"):
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=unit, delay=delay, leave=not delay) as bar:
        yield bar.update
