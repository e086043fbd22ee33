"""Books as a study would hold them, without a study."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from versehue.graph import readings
from versehue.graph.readings import Usage
from versehue.graph.works import Record
from versehue.ingest.changes import raise_any, read
from versehue.ingest.plan import make_plan
from versehue.ingest.reader.reader import Reader
from versehue.ingest.reprints import find_repeats
from versehue.ingest.stored import Stored
from versehue.ingest.works import with_readings


def read_works(paths: Sequence[str | Path]) -> list[Record]:
    """Reprints are left out, and the rest come in the order of their ids."""
    books, failures = read(paths, {})
    raise_any(failures)
    planned = (step.record for step in make_plan(books, Stored(), lambda _: {}).steps if step.record)
    works, poems = {work.id: work for work in with_readings(planned, Reader())}, defaultdict(list)
    for work in works.values():
        poems[work.author].append({"id": work.id, "book": work.book, "year": None} | work.properties)
    for own in poems.values():
        for reprint in find_repeats(own, lambda ids: {work: readings.counts_in(works[work].reading) for work in ids}):
            del works[reprint]
    return [works[work] for work in sorted(works)]


def usage_of(works: Sequence[Record]) -> Usage:
    return Usage.of([work.reading | {"id": work.id} for work in works])
