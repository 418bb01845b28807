"""Replace a file all at once, or not at all."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from mazepath.errors import FileError


class _Draft(io.BufferedWriter):
    def fileno(self) -> int:
        """Keep it from NumPy and Pillow, which would write to it and overlook a short write."""
        raise io.UnsupportedOperation("fileno")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """Write beside the target, and take its place only when all is on disk."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".mazepath-{os.urandom(8).hex()}")
    try:
        os.stat(os.path.dirname(path) or ".")  # realpath lets "missing/.." pass
        old = os.stat(target).st_mode if os.path.exists(target) else None
        if old is not None and not (stat.S_ISREG(old) and os.access(target, os.W_OK)):
            raise OSError("it is read-only, or not a regular file, so choose another name")
        with io.FileIO(draft, "x") as raw, _Draft(raw) as file:
            if old is not None:
                os.chmod(draft, stat.S_IMODE(old))
            yield file
            file.flush()
            os.fsync(raw.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            os.unlink(draft)
