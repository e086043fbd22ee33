"""The usual ways to load and project such a graph, under labels of their own."""

from itertools import islice

SCHEMA = [
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainWork) REQUIRE n.id IS UNIQUE",
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainWord) REQUIRE n.lemma IS UNIQUE",
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainAuthor) REQUIRE n.name IS UNIQUE",
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainCollection) REQUIRE n.id IS UNIQUE",
    "CREATE CONSTRAINT IF NOT EXISTS FOR (n:PlainColor) REQUIRE n.name IS UNIQUE",
    "CALL db.awaitIndexes()",
]
WORKS = """UNWIND $rows AS row
    MERGE (author:PlainAuthor {name: row.author}) MERGE (book:PlainCollection {id: row.book})
    MERGE (work:PlainWork {id: row.properties.id}) SET work += row.properties
    MERGE (author)-[:WROTE]->(work) MERGE (work)-[:IN]->(book)"""
WORDS = "UNWIND $rows AS lemma MERGE (:PlainWord {lemma: lemma})"
COLORS = "UNWIND $rows AS name MERGE (:PlainColor {name: name})"
EVOKES = """UNWIND $rows AS row MATCH (word:PlainWord {lemma: row.lemma}) MATCH (color:PlainColor {name: row.color})
    MERGE (word)-[e:EVOKES]->(color) SET e.z = row.z, e.ratio = row.ratio, e.evidence = row.evidence"""
CONTAINS = """UNWIND $rows AS row MATCH (work:PlainWork {id: row.work}) MATCH (word:PlainWord {lemma: row.lemma})
    MERGE (work)-[contains:CONTAINS]->(word) SET contains.frequency = row.frequency"""
PROJECTION = """MATCH (work:Work)-[contains:CONTAINS]->(:Word)-[evokes:EVOKES]->(color:Color)
    WHERE evokes.z >= $threshold
    WITH work, color, sum(contains.frequency * evokes.z) AS weight
    MERGE (work)-[has:HAS_COLOR]->(color) SET has.weight = weight"""


def load_in_batches(session, works, lexicon):
    """UNWIND and MERGE, 10,000 rows a transaction, nodes before edges. `works` are (book id, Work) pairs."""

    def send(query, rows):
        rows = iter(rows)
        while batch := list(islice(rows, 10_000)):
            session.run(query, rows=batch).consume()

    lemmas = sorted({lemma for _, work in works for lemma in work.counts})
    send(WORKS, ({"author": work.author, "book": book, "properties": work.properties} for book, work in works))
    send(WORDS, lemmas)
    send(COLORS, lexicon.colors)
    links = (
        {"lemma": entry.lemma, "color": color, "z": z, "ratio": ratio, "evidence": entry.evidence}
        for entry in lexicon.lookup(lemmas).values()
        for color, z, ratio in zip(lexicon.colors, entry.z, entry.ratio, strict=True)
        if z > 0
    )
    send(EVOKES, links)
    send(CONTAINS, ({"work": w.id, "lemma": k, "frequency": f} for _, w in works for k, f in w.counts.items()))


def load_row_by_row(server, works):
    """py2neo, one merge for each word of each work."""
    from py2neo import Graph, Node, Relationship

    graph = Graph(server.uri, auth=(server.username, server.password))
    for work in works:
        node = Node("PlainWork", id=f"sample {work.id}")
        node.__primarylabel__, node.__primarykey__ = "PlainWork", "id"
        for lemma, frequency in work.counts.items():
            word = Node("PlainWord", lemma=lemma)
            word.__primarylabel__, word.__primarykey__ = "PlainWord", "lemma"
            graph.merge(Relationship(node, "CONTAINS", word, frequency=frequency))
