"""What an ingest did, and what to tell the user about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from versehue.authors import author_key
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.ingest import upkeep
from versehue.ingest.books.reading import count_lines, first_line
from versehue.ingest.works import Work
from versehue.records import Book

_COLUMNS = ["author", "collection", "title", "first_line", "lines", "year", "tokens", "id", "status"]
_EXAMPLES = 8


@dataclass
class Summary:
    """`coverage` is the share of the content words, counted by occurrence, that the lexicon has."""

    books: Counter[str] = field(default_factory=Counter)
    superseded: int = 0
    demo_works_removed: int = 0
    lexicon: str = ""
    coverage: float | None = None
    unknown: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    _rows: list[tuple[object, ...]] = field(default_factory=list)

    @property
    def works(self) -> pd.DataFrame:
        return pd.DataFrame(self._rows, columns=_COLUMNS).astype({"year": "Int64"})

    def add(self, book: Book, works: Sequence[Work], status: str) -> None:
        self.books[status] += 1
        for poem, work in zip(book.poems, works, strict=True):
            names = (work.author, book.title, poem.title, first_line(poem.text), count_lines(poem.text))
            self._rows.append((*names, poem.year, work.properties["tokens"], work.id, status))

    def finish(self, tx: Transaction, lemmas: Counter[str]) -> None:
        known = upkeep.vocabulary(tx)
        commonest = sorted(lemmas, key=lemmas.__getitem__, reverse=True)
        for chunk in word_nodes.chunks(commonest, 5000):
            entries = known.entries(chunk)
            self.unknown += [lemma for lemma in chunk if lemma not in entries]
        self.lexicon = tx.state.lexicon
        if lemmas:
            self.coverage = 1 - sum(lemmas[lemma] for lemma in self.unknown) / lemmas.total()
        ids = {row[_COLUMNS.index("id")] for row in self._rows}
        repeats = tx.read("works/repeated", keys=list({author_key(str(row[0])) for row in self._rows}))
        self.repeated = [row["title"] for row in repeats if row["id"] in ids or row["repeats"] in ids]

    def notes(self) -> list[str]:
        books = ", ".join(f"{number} {status}" for status, number in self.books.items())
        notes = [f"{len(self._rows):,} poem(s) read. Books: {books or 'none'}."]
        if self.superseded:
            notes.append(f"Removed {self.superseded} book(s) that these files no longer hold under that name.")
        if self.demo_works_removed:
            notes.append(f"Removed the {self.demo_works_removed} demo poems: results are now of your books only.")
        if self.repeated:
            notes.append(
                f"{len(self.repeated)} poem(s) are in another book too, and count once: {_some(self.repeated)}. "
                "`versehue works` shows which each repeats."
            )
        if self.coverage is not None:
            notes.append(f"Coverage: the lexicon {self.lexicon!r} has {self.coverage:.1%} of the content words.")
        if self.unknown:
            notes.append(f"It lacks {len(self.unknown):,} ({_some(self.unknown)}); `versehue unknown` lists them.")
        return notes


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_EXAMPLES]) + (", ..." if len(names) > _EXAMPLES else "")
