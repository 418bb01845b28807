"""What someone at a prompt sees: the names, their help, and the examples in it."""

import doctest
import subprocess
import sys

import pytest

import mazepath as mp

PUBLIC = {name: getattr(mp, name) for name in mp.__all__ if name != "batch"}
PUBLIC |= {f"batch.{name}": getattr(mp.batch, name) for name in mp.batch.__all__}


@pytest.mark.parametrize("name", PUBLIC)
def test_docstring_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(verbose=False)
    for test in doctest.DocTestFinder().find(PUBLIC[name], name, module=False, globs={}):
        runner.run(test)
    assert runner.tries, "it has no example"
    assert runner.failures == 0


def test_dir_shows_only_the_public_names():
    assert dir(mp) == sorted(mp.__all__)


def test_a_name_loads_in_a_new_process_whichever_comes_first():
    first_of_module = {value.__module__: name for name, value in PUBLIC.items()}
    for name in first_of_module.values():
        subprocess.run([sys.executable, "-c", f"import mazepath; mazepath.{name}"], check=True)
