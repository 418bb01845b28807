"""Run a table of mistakes. Each has three lines, of which the first and last are Python:

the mistake
a pattern that its message matches, and whose groups become `said[1]` and so on
an expression that follows the message's remedy, and is true if that worked
"""

import io
import os
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazepath as mp
from mazepath.cli import main
from tests.test_messages import count_sentences


def cases(table):
    rows = [block.splitlines() for block in table.strip().split("\n\n")]
    return pytest.mark.parametrize("case", rows, ids=[row[1] for row in rows])


def check(case, names):
    mistake, pattern, remedy = case
    names = {name: getattr(mp, name) for name in mp.__all__} | HELPERS | names
    with pytest.raises((mp.MazeError, UserWarning)) as caught:
        exec(mistake, names)
    message = str(caught.value)
    names["said"] = re.search(pattern, message)
    assert names["said"], message
    assert count_sentences(message) <= 2
    assert eval(remedy, names)


def cost(*args, **options):
    return mp.shortest_path(*args, **options).cost


def file(contents, name="file"):
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def written(name, *args, **options):
    mp.write(name, *args, **options)
    return name


def run(command):
    """Return what the command prints, or raise its complaint."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
    if status == 2:
        raise mp.MazeError(errors.getvalue().strip())
    return out.getvalue()


HELPERS = {"io": io, "np": np, "os": os, "Image": Image}
HELPERS |= {helper.__name__: helper for helper in (cost, file, written, run)}
