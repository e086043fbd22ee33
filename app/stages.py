"""What comes before and after a study's questions and changes. ingest/ and analysis/ each have a part in it."""

from versehue.analysis import ranks
from versehue.graph import annotations, journal
from versehue.graph.connection import Transaction
from versehue.lexicon import catalog
from versehue.lexicon.table import Lexicon
from versehue.progress import note


def settle(tx: Transaction) -> None:
    from versehue.ingest import recovery

    recovery.settle(tx)


def finish(tx: Transaction) -> None:
    """The end of every change. Once the journal is let go of, it counts as made."""
    ranks.refresh(tx)
    annotations.put_back(tx)
    if tx.state.reverting:
        tx.update(reverting=0)
        journal.forget(tx, 0)


class Remarks:
    """What is said once, at a study's first question."""

    _are_made = False

    def on(self, tx: Transaction) -> Transaction:
        name, self._are_made, are_made = tx.state.lexicon, True, self._are_made
        path = None if are_made or name in catalog.SHIPPED else catalog.lexicon_paths().get(name)
        if path and Lexicon(path).version != tx.state.lexicon_version:
            note(f"Your lexicon {name!r} differs from the one in the study. To take it up: versehue lexicon use {name}")
        return tx
