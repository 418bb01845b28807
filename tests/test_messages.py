"""No message is longer than two sentences. To list them all: python -m tests.test_messages."""

import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src"
LITERAL = r"""[rfb]{0,2}(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
# Python's own parser cannot read Cython. Docstrings and comments are matched so as to pass them by.
TEXT = re.compile(rf'(?s:""".*?""")|#.*|((?:{LITERAL}\s*)+)')


def messages_in(code):
    """Yield each text of five words or more, with its adjacent literals joined."""
    for literals in TEXT.findall(code):
        text = "".join(each.lstrip("rfb")[1:-1] for each in re.findall(LITERAL, literals))
        if len(text.split()) >= 5:
            yield text


def all_messages():
    for path in sorted(SOURCE.rglob("*.p[yx]*")):
        if path.suffix in (".py", ".pyx", ".pxd"):
            for text in messages_in(path.read_text(encoding="utf-8")):
                yield path.relative_to(SOURCE).as_posix(), text


def count_sentences(text):
    return len(re.split(r"(?<=[^\s.])[.?!] +(?=\S)", text))


def test_the_count_joins_literals_and_skips_what_is_no_message():
    code = '''
    """One. Two. Three and four and five."""
    # "One. Two. Three and four and five."
    raise MazeError(f"It is {bad!r}. Write a .png, "  'or use 0.5 instead. That is all.')
    '''
    assert list(map(count_sentences, messages_in(code))) == [3]


@pytest.mark.skipif(not SOURCE.is_dir(), reason="needs the source")
def test_no_message_is_longer_than_two_sentences():
    messages = list(all_messages())
    assert any(path.endswith(".pyx") for path, _ in messages)
    assert [each for each in messages if count_sentences(each[1]) > 2] == []


if __name__ == "__main__":
    for path, text in all_messages():
        print(f"{path}: {text}")
