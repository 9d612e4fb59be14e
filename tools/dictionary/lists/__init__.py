"""The project's own word lists, in lists/. Each file opens by saying what it holds."""

from pathlib import Path


def lines(name: str) -> list[str]:
    text = (Path(__file__).parent / f"{name}.txt").read_text(encoding="ascii")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def words(name: str) -> list[str]:
    return [word for line in lines(name) for word in line.split()]


def folder(name: str) -> list[str]:
    """The lines of every list in a folder."""
    paths = sorted((Path(__file__).parent / name).glob("*.txt"))
    return [line for path in paths for line in lines(f"{name}/{path.stem}")]
