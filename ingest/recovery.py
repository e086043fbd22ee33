"""Setting right a study that an older versehue, or a command that was stopped, has left."""

from versehue.errors import VersehueError
from versehue.graph.connection import FORMAT_VERSION, Transaction
from versehue.ingest import refresh, undo, upgrade
from versehue.progress import note


def settle(tx: Transaction) -> None:
    if tx.state.restoring:
        raise VersehueError(
            f"The restore of {tx.state.restoring[0]} has not finished. If it was stopped, run `versehue restore` "
            "on that file again, or `versehue restore --abandon` for an empty study."
        )
    if tx.state.format < FORMAT_VERSION:
        upgrade.upgrade(tx)
        if not tx.state.pending:
            return
    if tx.state.reverting:
        note("An ingest or a removal was stopped before its end, and is being taken back.")
        undo.revert(tx, is_thorough=True)
    else:
        refresh.take_steps(tx, is_resumed=True)
