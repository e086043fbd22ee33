"""Working the whole study over, after a change of lexicon, lens or scholar's file.

A large study's edges do not fit in one transaction. So the steps still to take are noted on the study node, each
transaction takes as many as it can hold, and every turn at the study first finishes what is noted. Ranks go first and
come back last, so whatever is stored midway matches the words beneath it. A small study needs one transaction.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from versehue import settings
from versehue.errors import VersehueError
from versehue.graph import clusters, own_cypher, projection, word_nodes
from versehue.graph.connection import Graph, Transaction
from versehue.ingest import upkeep
from versehue.lexicon import catalog, in_use
from versehue.lexicon.table import Lexicon
from versehue.progress import note
from versehue.scope import Lens

# Each takes the server about 1.5 kB until the commit.
EDGES_A_TRANSACTION = 250_000
_EDGES_A_NODE = 12
_WORKS_A_QUERY = 500


@contextmanager
def settled(graph: Graph, rank: Callable[[Transaction], None]) -> Iterator[Transaction]:
    while True:
        with graph.transaction() as tx:
            if unfinished := tx.state.restoring:
                raise VersehueError(
                    f"The restore of {unfinished[0]} has not finished. If it was stopped, run `versehue restore` "
                    "on that file again, or `versehue restore --abandon` for an empty study."
                )
            (go_on if tx.state.pending else follow_own_lexicon)(tx)
            if not tx.state.pending:
                if tx.changed:
                    rank(tx)
                yield tx
                if tx.changed and not tx.state.pending:
                    rank(tx)
                return


def use_lexicon(tx: Transaction, name: str, lexicon: Lexicon) -> None:
    if (tx.state.lexicon, tx.state.lexicon_version) != (name, lexicon.version):
        adopt(tx, lexicon, tx.state.overrides)


def use_lens(tx: Transaction, lens: Lens) -> None:
    if lens.over(tx.state.lens) != tx.state.lens:
        tx.update(lens=lens.over(tx.state.lens))
        begin(tx)


def use_overrides(tx: Transaction, text: str, name: str) -> None:
    from versehue.app.words import Vocabulary
    from versehue.lexicon.overrides import parse_overrides

    prepare_for_books(tx)
    lexicon = upkeep.vocabulary(tx).lexicon
    # Checked under the file's own name, and before anything changes.
    Vocabulary(lexicon, parse_overrides(text, name))
    if text != tx.state.overrides:
        adopt(tx, lexicon, text, tx.state.lexicon)


def run_own_write(tx: Transaction, text: str, parameters: Mapping[str, Any]) -> pd.DataFrame:
    sizes_before = {book["id"]: book["works"] for book in tx.read("own/book_sizes")}
    answer = own_cypher.run(tx, text, parameters)
    tx.state = tx.state.of(next(iter(tx.column("study/lock")), {}))
    if answer.attrs["changes"] and tx.state.lexicon:
        # A book without its digest is read afresh at the next ingest, which brings back a poem deleted here.
        altered = [book["id"] for book in tx.read("own/book_sizes") if book["works"] != sizes_before.get(book["id"])]
        tx.write("books/save", books=[{"id": book, "digest": None} for book in altered])
        tx.write("own/mend")
        begin(tx, "recount")
    return answer


def follow_own_lexicon(tx: Transaction) -> None:
    """Take up changes to the user's own lexicon. A shipped one stays as it was until the user asks."""
    name = tx.state.lexicon
    if name and name not in catalog.SHIPPED and (path := catalog.lexicon_paths().get(name)):
        lexicon = Lexicon(path)
        if lexicon.version != tx.state.lexicon_version:
            adopt(tx, lexicon, tx.state.overrides)


def prepare_for_books(tx: Transaction) -> None:
    """Give a new study its lexicon, and see that old and new books are cleaned by the same rules."""
    from versehue.ingest.lemmas.lemmatizer import CLEANING_VERSION

    if not tx.state.lexicon:
        adopt(tx, catalog.open_lexicon(settings.DEFAULT_LEXICON), tx.state.overrides)
    elif tx.state.cleaning != CLEANING_VERSION:
        note("This versehue cleans words differently from the one that made the study, so all are recounted.")
        adopt(tx, upkeep.vocabulary(tx).lexicon, tx.state.overrides, tx.state.lexicon)


def adopt(tx: Transaction, lexicon: Lexicon, overrides: str, name: str | None = None) -> None:
    """Make the graph what it would be had it been built with this lexicon and scholar's file."""
    from versehue.ingest.lemmas.lemmatizer import CLEANING_VERSION

    in_use.keep_copy(lexicon)
    is_recounted = (tx.state.cleaning, tx.state.overrides) != (CLEANING_VERSION, overrides)
    name = name or lexicon.path.stem
    tx.update(lexicon=name, lexicon_version=lexicon.version, overrides=overrides, cleaning=CLEANING_VERSION)
    # Refuses a scholar's file that does not fit the lexicon, before any step is committed.
    upkeep.vocabulary(tx)
    tx.after_commit.append(partial(in_use.remember, name, lexicon.version, overrides))
    begin(tx, "colors", "relink", *(["recount"] if is_recounted else []))


def begin(tx: Transaction, *steps: str) -> None:
    """Set about projecting and ranking every work again, with these steps before that."""
    due = {"unproject", *steps, *(tx.state.pending or ()), "project"}
    clusters.clear(tx)
    tx.update(pending=[step for step in _STEPS if step in due], pending_after=None)
    go_on(tx)


def go_on(tx: Transaction) -> None:
    """Take as many of the noted steps as one transaction holds."""
    room = EDGES_A_TRANSACTION
    while (pending := tx.state.pending) and room > 0:
        step, after = _STEPS[pending[0]], tx.state.pending_after
        left = sorted(item for item in step.items(tx) if after is None or item[0] > after)
        taken = []
        for key, nodes in left:
            if room > 0:
                taken.append(key)
                room -= nodes * _EDGES_A_NODE
        if taken:
            step.take(tx, taken)
        if len(taken) < len(left):
            tx.update(pending_after=taken[-1])
        else:
            tx.update(pending=pending[1:] or None, pending_after=None)


@dataclass(frozen=True)
class _Step:
    """`items` are keys, each with the number of nodes whose edges `take` rewrites for it."""

    items: Callable[[Transaction], list[tuple[str, int]]]
    take: Callable[[Transaction, Sequence[str]], None]


def _poets(tx: Transaction) -> list[tuple[str, int]]:
    return [(row["key"], row["works"]) for row in tx.read("authors/sizes")]


def _works_of(tx: Transaction, poets: Sequence[str]) -> list[str]:
    return tx.column("authors/work_ids", keys=list(poets))


def _unproject(tx: Transaction, poets: Sequence[str]) -> None:
    tx.write("ranks/clear", authors=[row["name"] for row in tx.read("authors/all")])
    projection.clear(tx, _works_of(tx, poets))


def _project(tx: Transaction, poets: Sequence[str]) -> None:
    projection.project(tx, _works_of(tx, poets))
    upkeep.rerank(tx, poets)


def _recount(tx: Transaction, ids: Sequence[str]) -> None:
    from versehue.ingest.works import count, counted

    lemmatizer = upkeep.vocabulary(tx).lemmatizer
    for some in word_nodes.chunks(ids, _WORKS_A_QUERY):
        changed, updates = {}, []
        for work in tx.column("works/stored", ids=some):
            counts = count(lemmatizer, work["text"], json.loads(work["word_counts"] or "{}"))
            if (properties := counted(counts))["digest"] != work["digest"]:
                changed[work["id"]] = counts
                updates.append({"id": work["id"], **properties})
        tx.write("works/update", works=updates)
        word_nodes.recontain(tx, changed, upkeep.describer(tx))


_STEPS = {
    "unproject": _Step(_poets, _unproject),
    "colors": _Step(
        lambda _: [("all", 0)], lambda tx, _: word_nodes.set_colors(tx, upkeep.vocabulary(tx).lexicon.colors)
    ),
    "relink": _Step(
        lambda tx: [(lemma, 1) for lemma in tx.column("words/all")[0]],
        lambda tx, lemmas: word_nodes.relink(tx, lemmas, upkeep.describer(tx)),
    ),
    "recount": _Step(lambda tx: [(work, 2) for work in _works_of(tx, [key for key, _ in _poets(tx)])], _recount),
    "project": _Step(_poets, _project),
}
