"""What an ingest did, and what to tell the user about it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np
import pandas as pd

from versehue.graph import readings, word_nodes, works
from versehue.graph.connection import Transaction
from versehue.ingest.books.reading import count_lines, first_line
from versehue.ingest.plan import Plan
from versehue.ingest.undo import set_aside_notes
from versehue.lexicon.senses import split_term
from versehue.namesakes import alike

_COLUMNS = ["author", "collection", "title", "first_line", "lines", "year", "tokens", "id", "status", "change"]
_EXAMPLES = 8
_WORKS_A_COUNT = readings.MANY_WORKS - 1  # for more, the whole study would be read and held


@dataclass(frozen=True)
class Summary:
    """`coverage` is the share of the content words, counted by occurrence, that the lexicon has."""

    plan: Plan
    lexicon: str
    coverage: float | None
    unknown: list[str] = field(repr=False)
    repeated: list[str]
    _tokens: Mapping[str, int] = field(repr=False)
    _remarks: list[str] = field(repr=False)

    @property
    def books(self) -> Counter[str]:
        return self.plan.books

    @property
    def superseded(self) -> int:
        return self.plan.superseded

    @property
    def demo_works_removed(self) -> int:
        return sum(step.is_demo for step in self.plan.steps)

    @property
    def works(self) -> pd.DataFrame:
        """The poems that were read, with their book's `status` and their own `change`."""
        rows = [
            (s.author, s.collection, s.title, *lines, poem.year, self._tokens[s.id], s.id, s.status, s.change)
            for s in self.plan.steps
            if (poem := s.poem)
            for lines in [(first_line(poem.text), count_lines(poem.text))]
        ]
        return pd.DataFrame(rows, columns=_COLUMNS).astype({"year": "Int64"})

    def notes(self) -> list[str]:
        books = ", ".join(f"{number} {status}" for status, number in self.books.items())
        notes = [f"{len(self._tokens):,} poem(s) read. Books: {books or 'none'}.", *self.plan.notes(), *self._remarks]
        if any(not step.is_demo for step in self.plan.removed):
            notes.append("`versehue undo` takes this ingest back.")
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


def summarize(tx: Transaction, plan: Plan) -> Summary:
    read = [step for step in plan.steps if step.poem]
    tokens, totals = dict[str, int](), Counter[str]()
    for start in range(0, len(read), _WORKS_A_COUNT):
        used = readings.usage(tx, [step.id for step in read[start : start + _WORKS_A_COUNT]])
        tokens |= zip(used.ids, used.tokens.tolist(), strict=True)
        totals.update(dict(zip(used.terms, np.bincount(used.words, used.frequencies).tolist(), strict=True)))
    terms = sorted(totals)
    lacking = list(compress(terms, word_nodes.links(tx, terms).evidence == ""))
    unknown = list(dict.fromkeys(split_term(term)[0] for term in sorted(lacking, key=lambda term: -totals[term])))
    reprints = works.reprints(tx, {step.author for step in read})
    return Summary(
        plan,
        tx.state.lexicon,
        1 - sum(totals[term] for term in lacking) / totals.total() if totals else None,
        unknown,
        [row["title"] for row in reprints if row["id"] in tokens or row["repeats"] in tokens],
        tokens,
        [*set_aside_notes(tx, [step.id for step in plan.removed]), *_namesake_notes(tx, plan)],
    )


def _namesake_notes(tx: Transaction, plan: Plan) -> list[str]:
    new = {step.author for step in plan.added}
    pairs = [" and ".join(pair) for pair in alike(works.poets(tx).values() if new else ()) if new.intersection(pair)]
    named = "; ".join(pairs[:_EXAMPLES]) + "; ..." * (len(pairs) > _EXAMPLES)
    return [f"These names may be of one poet: {named}. `versehue merge` lists them, and joins two."] * bool(pairs)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_EXAMPLES]) + (", ..." if len(names) > _EXAMPLES else "")
