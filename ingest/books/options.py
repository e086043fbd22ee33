"""What the scholar can say about the books being read."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Options:
    """`author` and `collection` replace what a file says, but a file that names several poets keeps them.

    `year` goes to the poems that have none. `columns` maps a role to a table's heading: {"text": "Verse"}.
    `genre` is "verse", "prose" or "drama", for a book that is taken for another kind.
    """

    author: str | None = None
    collection: str | None = None
    year: int | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    check_language: bool = True
    genre: str | None = None
