"""The memory that a sweep may use."""

from mazepath._inputs.checks import real_number
from mazepath.errors import LimitError

DEFAULT_MEMORY_LIMIT = 2 * 2**30


class Budget:
    def __init__(self, memory_limit: float) -> None:
        self.limit = int(min(real_number(memory_limit, "memory_limit", least=1), 2**60))
        self.held = 0

    @property
    def free(self) -> int:
        return self.limit - self.held

    def allow(self, size: int) -> None:
        """Check that `size` more bytes may be used for a while."""
        if size > self.free:
            raise self.exceeded()

    def hold(self, size: int) -> None:
        """Count `size` more bytes as used; a negative size gives them back."""
        self.allow(size)
        self.held += size

    def exceeded(self) -> LimitError:
        return out_of_reach(
            f"it needs more than the memory limit of {self.limit / 2**20:,.6g} MiB",
            "a larger memory_limit (--memory-limit)",
        )


def out_of_reach(reason: str, remedy: str) -> LimitError:
    return LimitError(f"this maze has too many loops to count its routes: {reason}. Try {remedy}")
