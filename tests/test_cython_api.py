import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[1] / "examples/cython_extension/tour.pyx"
SCRIPT = """
import mazepath as mp
from tour import tour

maze = mp.parse("..#.\\n#.#.\\n..#.")
print(tour(maze, [(0, 0), (2, 0), (1, 1)]))
print(tour(maze, [(0, 0), (0, 3)]), tour(maze, [(0, 0), (0, 2)]), tour(maze, [(0, 0), (9, 0)]))
"""


def test_the_example_compiles_against_the_installed_package(tmp_path):
    pytest.importorskip("Cython")
    shutil.copy(EXAMPLE, tmp_path)
    build = [sys.executable, "-m", "Cython.Build.Cythonize", "-i", "tour.pyx"]
    subprocess.run(build, cwd=tmp_path, check=True)
    out = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, text=True)
    assert out.splitlines() == ["(6.0, [0, 1, 5, 9, 8, 9, 5])", "None None None"]


RELEASED_NAMES = """
from mazepath.capi cimport BAD_END, NO_ROUTE, Queue, Solver, Stack
from mazepath.capi cimport queue_at, queue_free, queue_init, queue_pop, queue_push
from mazepath.capi cimport stack_free, stack_init, stack_pop, stack_push, stack_top

def use(Solver solver):
    cdef Stack s
    cdef Queue q
    with nogil:
        stack_init(&s)
        queue_init(&q)
        stack_push(&s, NO_ROUTE)
        queue_push(&q, BAD_END)
        queue_push(&q, stack_top(&s) + stack_pop(&s) + queue_at(&q, 0) + queue_pop(&q))
        solver.shortest_path(0, 0, s.size, q.size, &s)
        stack_free(&s)
        queue_free(&q)
"""


def test_the_released_names_still_compile(tmp_path):
    pytest.importorskip("Cython")
    (tmp_path / "names.pyx").write_text(RELEASED_NAMES)
    subprocess.run([sys.executable, "-m", "cython", "names.pyx"], cwd=tmp_path, check=True)
