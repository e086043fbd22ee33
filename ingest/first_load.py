"""A large first ingest into versehue's own server goes through Neo4j's bulk importer, which is much the faster.

The new database is made beside the old, and takes its place whole. It then has the projection and the ranks left to
do, which the next command to open it takes up, as after any change that is not finished.
"""

import os
import shutil
from dataclasses import replace

from versehue.graph import bulk, journal, word_nodes
from versehue.graph.connection import Graph, Transaction
from versehue.graph.local.importer import importing
from versehue.graph.local.server import LocalServer
from versehue.ingest import refresh, word_colors
from versehue.ingest.loader import heading
from versehue.ingest.plan import Plan
from versehue.ingest.works import with_readings
from versehue.progress import track

# Below this, starting the importer and the server again costs more than it saves.
LEAST_CHARACTERS = 10_000_000


def load(tx: Transaction, graph: Graph, plan: Plan, label: str) -> bool:
    """Says whether it did. If so, `tx` is at its end, with the server that it ran on."""
    records = [step.record for step in plan.steps if step.record]
    size = sum(len(record.properties.get("text") or record.properties.get("word_counts") or "") for record in records)
    if not (graph.is_local and size >= LEAST_CHARACTERS and bulk.is_bare(graph, tx) and bulk.takes(records)):
        return False
    refresh.prepare_for_books(tx)
    parts = [heading(tx, label, ()), {"made": [record.id for record in records]}]
    state = replace(tx.state, cleaning=refresh.with_new_rules(tx.state.cleaning), revision=os.urandom(8).hex())
    columns = {name: None for record in records for name in record.properties.get("columns", ())}
    colors, server = word_nodes.colors(tx), LocalServer()
    tx.commit()
    with importing(server) as tables:
        bulk.write(
            tables,
            replace(state, changing=True, unindexed=True, pending=[refresh.PROJECT]),
            colors,
            plan.rows,
            track(with_readings(records, word_colors.vocabulary(state).reader), "Reading poems", len(records)),
            columns,
            word_colors.describer(state),
            [journal.node(1, place, part) for place, part in enumerate(parts)],
        )
    # Someone may have written to the database in Neo4j Browser meanwhile.
    if not bulk.is_bare(graph, tx):
        shutil.rmtree(server.staging)
        return False
    tx.roll_back()
    tx.state = replace(tx.state, changing=False)
    server.take_imported()
    return True
