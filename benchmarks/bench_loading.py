"""Loading the graph and projecting it, each beside the usual way on the same server."""

from collections import defaultdict

import versehue
from benchmarks import baselines
from benchmarks.harness import timed
from benchmarks.studies import CORPORA, use_home
from versehue.app.study import loading, rebuilding
from versehue.graph import projection
from versehue.ingest.books.shelf import read_books
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.ingest.works import book_key, works_of
from versehue.lexicon.catalog import open_lexicon
from versehue.settings import DEFAULT_THRESHOLD

SAMPLE_WORKS = 20
TOTALS = """MATCH (work:{0}Work)-[c:CONTAINS]->(word:{0}Word)
    WITH word, sum(c.frequency) AS frequency, count(*) AS works
    RETURN word.lemma, frequency, works, COUNT {{ (word)-[:EVOKES]->() }} ORDER BY word.lemma"""
WEIGHTS = "MATCH (w:Work)-[h:HAS_COLOR]->(c:Color) RETURN w.id, c.name, round(h.weight, 6) ORDER BY w.id, c.name"


def run(report):
    server = use_home("loading")
    with versehue.open() as study, study.graph.session() as session:
        for statement in baselines.SCHEMA:
            session.run(statement).consume()
        # The first round only lets Java compile both ways.
        for corpus, counts in (("paper", False), ("paper", True), ("large", True)):
            session.run("MATCH (n) WHERE NOT n:VersehueStudy AND NOT n:Color DETACH DELETE n").consume()
            rows = list(_compare(study, session, corpus))
            for row in rows if counts else ():
                report.add(*row)
    server.stop()


def _compare(study, session, corpus):
    lemmatizer = Lemmatizer()
    batches = [
        [
            (book_key(book), work)
            for book in books
            for work in works_of(book, book_key(book), [lemmatizer.count(p.text) for p in book.poems], demo=False)
        ]
        for books, _ in loading.batches(reading.book for reading in read_books([CORPORA[corpus]]))
    ]
    works = [pair for batch in batches for pair in batch]
    with study.transaction() as tx:
        rebuilding.prepare_for_books(tx)

    ours, _ = timed(lambda: [_load(study, batch) for batch in batches])
    yield from _projections(study, session, corpus)
    theirs, _ = timed(lambda: baselines.load_in_batches(session, works, open_lexicon("default")))
    assert session.run(TOTALS.format("")).values() == session.run(TOTALS.format("Plain")).values()
    yield "Load the graph", corpus, ours, "UNWIND and MERGE, 10,000 a batch", theirs

    sample = [work for _, work in works[:: len(works) // SAMPLE_WORKS] if len(work.counts) < 500]
    sampled, _ = timed(lambda: baselines.load_row_by_row(study.graph.server, sample))
    rows = sum(len(work.counts) for work in sample)
    written = "MATCH (w:PlainWork)-[:CONTAINS]->() WHERE w.id STARTS WITH 'sample ' RETURN count(*)"
    assert session.run(written).value() == [rows]
    whole = sampled * sum(len(work.counts) for _, work in works) / rows
    yield "Load the graph", corpus, ours, f"py2neo, a merge a row (scaled from {rows:,} rows)", whole


def _load(study, batch):
    groups = defaultdict(list)
    for book, work in batch:
        groups[work.author, book].append(work)
    with study.transaction() as tx:
        loading.create(tx, [{"id": book} for book in {book for book, _ in batch}], groups)


def _projections(study, session, corpus):
    ids = session.run("MATCH (w:Work) RETURN w.id").value()

    def ours():
        with study.transaction() as tx:
            projection.project(tx, ids)

    def theirs():
        session.run(baselines.PROJECTION, threshold=DEFAULT_THRESHOLD).consume()

    seconds, answers = defaultdict(list), {}
    for way in (ours, theirs) * 3:
        seconds[way].append(timed(way)[0])
        answers[way] = session.run(WEIGHTS).values()
        with study.transaction() as tx:
            projection.clear(tx, ids)
    assert answers[ours] == answers[theirs]
    yield "Projection", corpus, min(seconds[ours]), "Two-hop MATCH, sum and MERGE", min(seconds[theirs])
