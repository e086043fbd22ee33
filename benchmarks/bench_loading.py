"""Loading the graph by transactions and projecting it, each beside the usual way on the same server."""

import versehue
from benchmarks import baselines
from benchmarks.harness import timed
from benchmarks.studies import CORPORA, use_home
from versehue.graph import projection, readings, word_nodes, works
from versehue.ingest import changes, refresh, word_colors
from versehue.ingest.loader import Loader
from versehue.ingest.works import with_readings
from versehue.settings import DEFAULT_THRESHOLD

SAMPLE_WORKS = 20
TOTALS = """MATCH (work:{0}Work)-[c:CONTAINS]->(word:{0}Word)
    WITH word, sum(c.frequency) AS frequency, count(*) AS works
    RETURN word.term, frequency, works, COUNT {{ (word)-[:EVOKES]->() }} ORDER BY word.term"""
WEIGHTS = "MATCH (w:Work)-[h:HAS_COLOR]->(c:Color) RETURN w.id, c.name, round(h.weight, 6) ORDER BY w.id, c.name"
WIPE = "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 200 ROWS"


def run(report):
    server = use_home("loading")
    # The first round only lets Java compile both ways.
    for corpus, counts in (("paper", False), ("paper", True), ("large", True)):
        with versehue.open() as study, study.graph.session() as session:
            for statement in [WIPE, *baselines.SCHEMA]:
                session.run(statement).consume()
            rows = list(_compare(study, session, corpus))
        for row in rows if counts else ():
            report.add(*row)
    server.stop()


def _compare(study, session, corpus):
    with study._transactions.locked() as tx:
        refresh.prepare_for_books(tx)
        plan = changes.plan(tx, *changes.read([CORPORA[corpus]], {}))
        describe, colors = word_colors.describer(tx.state), list(word_nodes.colors(tx))
        records = list(with_readings((step.record for step in plan.steps), word_colors.vocabulary(tx.state).reader))
        works.save_books(tx, plan.rows)
        ours, _ = timed(lambda: (Loader(tx).write(records), tx.commit()))
    yield _projections(study, session, corpus)

    counted = [(record, readings.counts_in(record.reading)) for record in records]
    theirs, _ = timed(lambda: baselines.load_in_batches(session, counted, describe, colors))
    assert session.run(TOTALS.format("")).values() == session.run(TOTALS.format("Plain")).values()
    yield "Load the graph", corpus, ours, "UNWIND and MERGE, 10,000 a batch", theirs

    sample = [pair for pair in counted[:: len(counted) // SAMPLE_WORKS] if len(pair[1]) < 500]
    sampled, _ = timed(lambda: baselines.load_row_by_row(study.graph.server, sample))
    rows = sum(len(counts) for _, counts in sample)
    written = "MATCH (w:PlainWork)-[:CONTAINS]->() WHERE w.id STARTS WITH 'sample ' RETURN count(*)"
    assert session.run(written).value() == [rows]
    whole = sampled * sum(len(counts) for _, counts in counted) / rows
    yield "Load the graph", corpus, ours, f"py2neo, a merge a row (scaled from {rows:,} rows)", whole


def _projections(study, session, corpus):
    def ours():
        with study._transactions.locked() as tx:
            return timed(lambda: (projection.project(tx), tx.commit()))[0]

    def theirs():
        return timed(lambda: session.run(baselines.PROJECTION, threshold=DEFAULT_THRESHOLD).consume())[0]

    seconds, answers = {ours: [], theirs: []}, {}
    for way in (ours, theirs) * 3:
        seconds[way].append(way())
        answers[way] = session.run(WEIGHTS).values()
        session.run("MATCH ()-[h:HAS_COLOR]->() DELETE h").consume()
    assert answers[ours] == answers[theirs]
    return "Projection", corpus, min(seconds[ours]), "Two-hop MATCH, sum and MERGE", min(seconds[theirs])
