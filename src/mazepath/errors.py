"""The exceptions that mazepath raises."""


class MazeError(ValueError):
    """The input is not a valid maze, cell, file or option."""


class LimitError(MazeError):
    """The job is past a stated limit of size or memory."""


class FileError(MazeError, OSError):
    """A file could not be opened, read or written."""


class EmptyError(IndexError):
    """An empty container was read or popped."""
