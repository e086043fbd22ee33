"""Taking back an ingest or a removal, from its journal."""

import pandas as pd

from versehue.errors import NotFoundError
from versehue.graph import annotations, journal, works
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import by_id
from versehue.graph.works import Record
from versehue.ingest import refresh
from versehue.ingest.loader import Loader

_FIELDS = ["change", "id", "author", "collection", "title"]


def undo(tx: Transaction) -> pd.DataFrame:
    """The works that were `removed`, `restored` or `reverted`."""
    if not (change := journal.last(tx)):
        raise NotFoundError("There is no ingest or removal to take back.")
    parts = journal.read(tx, change)
    label, changes = next(parts)["label"], dict[str, str]()
    for part in parts:
        changes |= dict.fromkeys(part.get("made", ()), "removed")
        changes |= {record["id"]: "restored" for record in part.get("deleted", ())}
        changes |= {record["id"]: "reverted" for record in part.get("changed", ())}
    names = by_id(tx, works.sizes(tx, changes))
    tx.update(reverting=change)
    revert(tx)
    names |= by_id(tx, works.sizes(tx, changes))
    frame = pd.DataFrame([names[w] | {"change": changes[w]} for w in changes if w in names], columns=_FIELDS)
    tally = ", ".join(f"{number:,} poem(s) {what}" for what, number in frame["change"].value_counts().items())
    frame.attrs["notes"] = [f"Took back {label}{': ' + tally if tally else ''}.", *set_aside_notes(tx, list(changes))]
    return frame


def set_aside_notes(tx: Transaction, ids: list[str]) -> list[str]:
    gone = annotations.absent_works(tx).keys() & set(ids)
    kept = len(gone) - len(works.sizes(tx, gone))
    return [f"Your annotations on {kept:,} of the poems that went are kept, and return with them."] if kept else []


def revert(tx: Transaction, is_thorough: bool = False) -> None:
    """Of the change that the study names as `reverting`. It can be stopped, and begun again."""
    parts, loader = journal.read(tx, tx.state.reverting), Loader(tx)
    if heading := next(parts, None):
        rules = heading["overrides"], refresh.with_new_rules(heading["cleaning"])
        is_outdated = rules != (tx.state.overrides, refresh.with_new_rules(tx.state.cleaning))
        works.save_books(tx, heading["books"])
        for part in parts:
            loader.delete(part.get("made", ()))
            loader.write(_record(record, is_outdated) for record in part.get("deleted", ()))
            # What is left of a change does not make a work that has since been deleted by hand.
            loader.write((_record(r, is_outdated) for r in part.get("changed", ())), admits=lambda _, old: bool(old))
        if not is_outdated and heading["cleaning"]:
            tx.update(cleaning=heading["cleaning"])
    loader.finish(is_thorough)
    journal.forget(tx, tx.state.reverting)
    tx.update(reverting=0)


def _record(stored: Row, is_outdated: bool) -> Record:
    """Under other rules than it was read by, it is read again."""
    record = Record(**stored)
    if is_outdated:
        record.reading.pop("terms", None)
    return record
