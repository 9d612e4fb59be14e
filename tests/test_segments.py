import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordline.segments import is_gsm, segments, to_gsm


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("", 1),
        ("a" * 160, 1),
        ("a" * 161, 2),
        ("é" * 306, 2),
        ("a" * 307, 3),
        ("€" * 80, 1),
        ("€" * 80 + "a", 2),
        ("a" * 152 + "[" + "a" * 152, 3),  # 306 units, but the pair may not straddle
        ("`" + "a" * 69, 1),
        ("`" + "a" * 70, 2),
        ("🎲" * 35, 1),
        ("🎲" * 67, 3),  # 134 units, but only 33 pairs fit a segment
    ],
    ids=lambda value: len(value) if isinstance(value, str) else value,
)
def test_segments(text, count):
    assert segments(text) == count


def test_the_alphabet_has_137_characters():
    assert sum(is_gsm(chr(code)) for code in range(0x3000)) == 137


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("\u201cIt\u2019s\u201d \u2014 so…", '"It\'s" - so...'),
        ("Zoë, José, Łukasz", "Zoe, José, Lukasz"),
        ("Jose\u0301", "José"),
        ("½\u00a0ﬁg", "1/2 fig"),
        ("a🎲\x00\u200bb", "ab"),
    ],
)
def test_to_gsm(text, plain):
    assert to_gsm(text) == plain


@settings(derandomize=True, max_examples=100, database=None)
@given(st.text())
def test_to_gsm_always_gives_gsm(text):
    assert is_gsm(to_gsm(text))
