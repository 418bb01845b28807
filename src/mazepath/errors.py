"""The exceptions that mazepath raises."""


class MazeError(ValueError):
    """The input is not a valid maze, cell, file or option.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.Maze([0, 1, 0])
    Traceback (most recent call last):
    mazepath.errors.MazeError: a maze must be 2-D or 3-D, not 1-D: its shape is (3,)
    """


class LimitError(MazeError):
    """The job is past a stated limit of size or memory.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.generate(50000, 50000)
    Traceback (most recent call last):
    mazepath.errors.LimitError: 50000 x 50000 rooms is past the limit of 2**30 rooms: ask for fewer
    """


# OSError comes first: the class has its layout, so it must inherit its __new__, which tblib calls.
class FileError(OSError, MazeError):
    """A file could not be opened, read or written.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.read("missing.txt")
    Traceback (most recent call last):
    mazepath.errors.FileError: cannot read missing.txt: No such file or directory
    """


class EmptyError(IndexError):
    """An empty container was read or popped.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.ArrayStack().pop()
    Traceback (most recent call last):
    mazepath.errors.EmptyError: the ArrayStack is empty
    """
