"""The paper's study of Amy Lowell and Georgia Douglas Johnson, from word counts that ship with versehue."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from versehue.analysis import search
from versehue.analysis.birank import birank, shares
from versehue.analysis.projection import Network
from versehue.analysis.reference import open_reference
from versehue.analysis.signature import signature
from versehue.app.references import of_reference
from versehue.app.study import Study
from versehue.graph.works import Record
from versehue.ingest.changes import raise_any, read
from versehue.ingest.in_memory import read_works, usage_of
from versehue.ingest.lexicons.vocabulary import Vocabulary
from versehue.ingest.word_colors import links_of
from versehue.lexicon.catalog import open_lexicon
from versehue.lexicon.table import Lexicon
from versehue.records import Book
from versehue.scope import DEFAULT_LENS, DEFAULT_REFERENCE
from versehue.settings import DEFAULT_LEXICON
from versehue.state import State

COUNTS = Path(__file__).parent / "data" / "demo.counts.jsonl.gz"
_REDDEST = 5


@dataclass(frozen=True)
class Demo:
    """`is_kept` is false when the study has the user's own books, which the demo's must not join."""

    signature: pd.DataFrame
    ranks: pd.DataFrame
    reddest: pd.DataFrame
    colors: dict[str, str]
    poems: int
    is_kept: bool


def demo_books() -> list[Book]:
    books, failures = read([COUNTS], {})
    raise_any(failures)
    return books


def run_demo(study: Study) -> Demo:
    with study.transaction():
        if study.works()["demo"].all():
            loaded = study.add_books(demo_books(), demo=True).works
            return Demo(
                study.signature(), study.rank(), study.poems("red", limit=_REDDEST), study.colors(), len(loaded), True
            )
    return _in_memory()


def network_in_memory(works: Sequence[Record], lexicon: Lexicon) -> Network:
    used = usage_of(works)
    return Network.joined(used, links_of(Vocabulary(lexicon), used.terms), DEFAULT_LENS)


def _in_memory() -> Demo:
    works, lexicon = sorted(read_works([COUNTS]), key=lambda work: work.author), open_lexicon(DEFAULT_LEXICON)
    found, poets = network_in_memory(works, lexicon), np.array([work.author for work in works])
    ranks = [
        (poet, color, share)
        for poet in sorted(set(poets.tolist()))
        for share, color in sorted(zip(shares(birank(found.weights[poets == poet]).colors), found.colors, strict=True))[
            ::-1
        ]
    ]
    red = found.of_colors(["red"])
    words, scores = search.earning_words(red, {"red": 1}), red.scores[:, 0]
    reddest = [
        {
            "id": work.id,
            "author": work.author,
            "title": work.properties["title"],
            "score": scores[row],
            "words": words[work.id],
        }
        for row in np.argsort(-scores, kind="stable")[:_REDDEST]
        for work in [works[row]]
    ]
    rows = [{"id": work.id, "author": work.author, "genre": None} for work in works]
    groups = {poet: [row for row in rows if row["author"] == poet] for poet in sorted(set(poets.tolist()))}
    against = of_reference(open_reference(DEFAULT_REFERENCE), State(), DEFAULT_LENS)
    frames = (
        signature("author", groups, found, against, {}),
        pd.DataFrame(ranks, columns=["author", "color", "share"]),
        pd.DataFrame(reddest),
    )
    return Demo(*frames, lexicon.colors, len(works), False)
