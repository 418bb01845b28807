"""The manual's examples run, its links lead somewhere, and it covers every public name."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import mazepath as mp
from mazepath.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if ">>>" in text])
def test_python_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    assert doctest.testfile(str(PAGES[page]), module_relative=False, encoding="utf-8").failed == 0


def test_console_examples(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^\$ mazepath (.*)\n((?:[^$`].*\n)*)", TEXTS["command-line.md"], re.M)
    assert examples
    for line, expected in examples:
        assert main(shlex.split(line)) == 0
        assert capsys.readouterr().out == expected


def test_links_to_other_files():
    for name, text in TEXTS.items():
        for target in re.findall(r"\]\(([\w./-]+\.(?:md|png|svg|pyx))", text):
            assert (PAGES[name].parent / target).exists(), f"{name}: {target}"


def test_the_reference_has_every_public_name():
    assert all(hasattr(mp, name) for name in mp.__all__)
    names = [*mp.__all__, *(f"batch.{name}" for name in mp.batch.__all__)]
    assert [name for name in names if not re.search(rf"`{name}\b", TEXTS["api.md"])] == []
