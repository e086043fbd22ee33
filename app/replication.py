"""The paper's study again, from books that are read into memory and never into the user's study."""

from collections.abc import Sequence
from pathlib import Path

from versehue.analysis import replication
from versehue.analysis.published import JOHNSON, LOWELL
from versehue.app.demo import COUNTS, network_in_memory
from versehue.ingest.in_memory import read_works
from versehue.lexicon.catalog import open_lexicon


def replicate(
    paths: Sequence[str | Path] = (), lexicons: Sequence[str] = replication.LEXICONS
) -> replication.Replication:
    """From the books at `paths`, or from the word counts that ship with versehue."""
    works = [work for work in read_works(paths or [COUNTS]) if work.author in (LOWELL, JOHNSON)]
    networks = {lexicon: network_in_memory(works, lexicon) for lexicon in map(open_lexicon, lexicons)}
    return replication.replicate(networks, [work.author for work in works], not paths)
