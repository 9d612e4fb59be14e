import pytest

from wordline.decks.pack import read_rows


@pytest.fixture
def reading(tmp_path):
    """What comes of a pack file with this content."""

    def reading(content, name="quiz.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_rows(tmp_path / name)

    return reading


@pytest.fixture
def faults(reading):
    return lambda content: [f"{fault.where}: {fault.cause}" for fault in reading(content).faults]


@pytest.fixture
def read(reading):
    def read(content, name="quiz.csv"):
        found = reading(content, name)
        assert found.faults == []
        return found.pack

    return read
