"""The usual ways to load and project such a graph, under labels of their own."""

from itertools import islice

SCHEMA = [
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainWork) REQUIRE n.id IS UNIQUE",
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainWord) REQUIRE n.term IS UNIQUE",
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainAuthor) REQUIRE n.name IS UNIQUE",
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainCollection) REQUIRE n.id IS UNIQUE",
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainColor) REQUIRE n.name IS UNIQUE",
    "CALL db.awaitIndexes()",
]
WORKS = """UNWIND $rows AS row
    MERGE (author:PlainAuthor {name: row.author}) MERGE (book:PlainCollection {id: row.book})
    MERGE (work:PlainWork {id: row.properties.id}) SET work += row.properties
    MERGE (author)-[:WROTE]->(work) MERGE (work)-[:IN]->(book)"""
WORDS = "UNWIND $rows AS term MERGE (:PlainWord {term: term})"
COLORS = "UNWIND $rows AS name MERGE (:PlainColor {name: name})"
EVOKES = """UNWIND $rows AS row MATCH (word:PlainWord {term: row.term}) MATCH (color:PlainColor {name: row.color})
    MERGE (word)-[e:EVOKES]->(color) SET e.z = row.z, e.ratio = row.ratio, e.evidence = row.evidence"""
CONTAINS = """UNWIND $rows AS row MATCH (work:PlainWork {id: row.work}) MATCH (word:PlainWord {term: row.term})
    MERGE (work)-[contains:CONTAINS]->(word) SET contains.frequency = row.frequency"""
PROJECTION = """MATCH (work:Work)-[contains:CONTAINS]->(:Word)-[evokes:EVOKES]->(color:Color)
    WHERE evokes.z >= $threshold
    WITH work, color, sum(contains.frequency * evokes.z) AS weight
    MERGE (work)-[has:HAS_COLOR]->(color) SET has.weight = weight"""


def load_in_batches(session, works, describe, colors):
    """UNWIND and MERGE, 10,000 rows a transaction, nodes before edges. `works` are (record, counts) pairs."""

    def send(query, rows):
        rows = iter(rows)
        while batch := list(islice(rows, 10_000)):
            session.run(query, rows=batch).consume()

    terms = sorted({term for _, counts in works for term in counts})
    send(WORKS, ({"author": w.author, "book": w.book, "properties": w.properties | {"id": w.id}} for w, _ in works))
    send(WORDS, terms)
    send(COLORS, colors)
    links = (
        {"term": row["term"], "color": colors[color], "z": z, "ratio": ratio, "evidence": row["about"]["evidence"]}
        for row in describe(terms)
        for color, z, ratio in row["colors"]
    )
    send(EVOKES, links)
    send(CONTAINS, ({"work": w.id, "term": k, "frequency": f} for w, counts in works for k, f in counts.items()))


def load_row_by_row(server, works):
    """py2neo, one merge for each word of each work."""
    from py2neo import Graph, Node, Relationship

    graph = Graph(server.uri, auth=(server.username, server.password))
    for work, counts in works:
        node = Node("PlainWork", id=f"sample {work.id}")
        node.__primarylabel__, node.__primarykey__ = "PlainWork", "id"
        for term, frequency in counts.items():
            word = Node("PlainWord", term=term)
            word.__primarylabel__, word.__primarykey__ = "PlainWord", "term"
            graph.merge(Relationship(node, "CONTAINS", word, frequency=frequency))
