"""Working the whole study over, after a change of lexicon, lens or scholar's file.

A large study's edges do not fit in one transaction. So the steps still to take are noted on the study node, each
transaction takes as many as it can hold, and every turn at the study first finishes what is noted. Ranks go first and
come back last, so whatever is stored midway matches the words beneath it. A small study needs one transaction.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from versehue import settings
from versehue.app.study import upkeep
from versehue.graph import groupings, projection, words
from versehue.graph.connection import Transaction
from versehue.lexicon import catalog, in_use
from versehue.lexicon.table import Lexicon
from versehue.progress import note

# Each takes the server about 1.5 kB until the commit.
EDGES_A_TRANSACTION = 250_000
_EDGES_A_NODE = 12
_WORKS_A_QUERY = 500


def follow_own_lexicon(tx: Transaction) -> None:
    """Take up changes to the user's own lexicon. A shipped one stays as it was until the user asks."""
    name = tx.settings.get("lexicon")
    if name and name not in catalog.SHIPPED and (path := catalog.lexicon_paths().get(name)):
        lexicon = Lexicon(path)
        if lexicon.version != tx.settings["lexicon_version"]:
            adopt(tx, lexicon, tx.settings["overrides"])


def prepare_for_books(tx: Transaction) -> None:
    """Give a new study its lexicon, and see that old and new books are cleaned by the same rules."""
    from versehue.ingest.lemmas.lemmatizer import CLEANING_VERSION

    if "lexicon" not in tx.settings:
        adopt(tx, catalog.open_lexicon(settings.DEFAULT_LEXICON), tx.settings["overrides"])
    elif tx.settings["cleaning"] != CLEANING_VERSION:
        note("This versehue cleans words differently from the one that made the study, so all are recounted.")
        adopt(tx, upkeep.vocabulary(tx).lexicon, tx.settings["overrides"], tx.settings["lexicon"])


def adopt(tx: Transaction, lexicon: Lexicon, overrides: str, name: str | None = None) -> None:
    """Make the graph what it would be had it been built with this lexicon and scholar's file."""
    from versehue.ingest.lemmas.lemmatizer import CLEANING_VERSION

    in_use.keep_copy(lexicon)
    is_recounted = (tx.settings.get("cleaning"), tx.settings["overrides"]) != (CLEANING_VERSION, overrides)
    name = name or lexicon.path.stem
    tx.set(lexicon=name, lexicon_version=lexicon.version, overrides=overrides, cleaning=CLEANING_VERSION)
    # Refuses a scholar's file that does not fit the lexicon, before any step is committed.
    upkeep.vocabulary(tx)
    tx.after_commit.append(partial(in_use.remember, name, lexicon.version, overrides))
    begin(tx, "colors", "relink", *(["recount"] if is_recounted else []))


def begin(tx: Transaction, *steps: str) -> None:
    """Set about projecting and ranking every work again, with these steps before that."""
    due = {"unproject", *steps, *(tx.settings.get("pending") or ()), "project"}
    groupings.clear(tx)
    tx.set(pending=[step for step in _STEPS if step in due], pending_after=None)
    go_on(tx)


def go_on(tx: Transaction) -> None:
    """Take as many of the noted steps as one transaction holds."""
    room = EDGES_A_TRANSACTION
    while (pending := tx.settings.get("pending")) and room > 0:
        step, after = _STEPS[pending[0]], tx.settings.get("pending_after")
        left = sorted(item for item in step.items(tx) if after is None or item[0] > after)
        taken = []
        for key, nodes in left:
            if room > 0:
                taken.append(key)
                room -= nodes * _EDGES_A_NODE
        if taken:
            step.take(tx, taken)
        if len(taken) < len(left):
            tx.set(pending_after=taken[-1])
        else:
            tx.set(pending=pending[1:] or None, pending_after=None)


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
    for some in words.chunks(ids, _WORKS_A_QUERY):
        changed, updates = {}, []
        for work in tx.column("works/stored", ids=some):
            counts = count(lemmatizer, work["text"], json.loads(work["word_counts"] or "{}"))
            if (properties := counted(counts))["digest"] != work["digest"]:
                changed[work["id"]] = counts
                updates.append({"id": work["id"], **properties})
        tx.write("works/update", works=updates)
        words.recontain(tx, changed, upkeep.describer(tx))


_STEPS = {
    "unproject": _Step(_poets, _unproject),
    "colors": _Step(lambda _: [("all", 0)], lambda tx, _: words.set_colors(tx, upkeep.vocabulary(tx).lexicon.colors)),
    "relink": _Step(
        lambda tx: [(lemma, 1) for lemma in tx.column("words/all")[0]],
        lambda tx, lemmas: words.relink(tx, lemmas, upkeep.describer(tx)),
    ),
    "recount": _Step(lambda tx: [(work, 2) for work in _works_of(tx, [key for key, _ in _poets(tx)])], _recount),
    "project": _Step(_poets, _project),
}
