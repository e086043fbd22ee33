"""Every query, one `.cypher` file each. A file's first line says what it answers and names its parameters."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def load(name: str) -> str:
    """The query in `<name>.cypher`, such as "study/lock"."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
