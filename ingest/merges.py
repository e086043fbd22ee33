"""Merging two spellings of a poet, and parting them again. Her works keep their ids and annotations."""

import pandas as pd

from versehue.authors import author_key
from versehue.errors import VersehueError, unknown
from versehue.graph import annotations, values, works
from versehue.graph.connection import Transaction
from versehue.graph.selection import authors, select
from versehue.graph.works import Record
from versehue.ingest.loader import Loader
from versehue.namesakes import alike
from versehue.scope import Selection


def merge(tx: Transaction, spelling: str, into: str) -> list[str]:
    """Gives notes. What she had on the one poet goes to the other, where that has nothing of the name."""
    named = works.poets(tx).get(author_key(spelling)) or authors(tx, [spelling])[0]
    (poet,) = authors(tx, [into])
    if named == poet:
        raise VersehueError(f"Both names are {poet!r} already. `versehue merge` lists the spellings that look alike.")
    ids, hers, kept = _ids(tx, named), works.poet_properties(tx, named), works.poet_properties(tx, poet)
    merges = {key: old | {"into": poet} if old["into"] == named else old for key, old in tx.state.merges.items()}
    merges[author_key(named)] = {"name": named, "into": poet, "works": ids, "properties": values.dumps(hers)}
    tx.update(tx.state.with_merges(merges))
    _move(tx, ids, poet)
    annotations.bequeath(tx, {author_key(named): author_key(poet)})
    annotations.put_back(tx)
    works.poet_properties(tx, poet, kept)
    differing = sorted(name for name in hers.keys() & kept.keys() if hers[name] != kept[name])
    notes = [f"{len(ids):,} poem(s) by {named} are now by {poet}, as any will be that you ingest under that name."]
    return notes + [f"The two differed in {', '.join(differing)}; that of {poet} stands."] * bool(differing)


def unmerge(tx: Transaction, spelling: str) -> list[str]:
    merges = dict(tx.state.merges)
    if not (old := merges.pop(author_key(spelling), None)):
        raise unknown("merged spelling", spelling, (each["name"] for each in merges.values()), "None is merged.")
    tx.update(tx.state.with_merges(merges))
    others = {work for each in merges.values() for work in each["works"]}
    hers = set(_ids(tx, old["into"])) if author_key(old["into"]) in works.poets(tx) else set()
    _move(tx, ids := sorted(hers.intersection(old["works"]) - others), old["name"])
    works.poet_properties(tx, old["name"], values.loads(old["properties"]))
    return [f"{len(ids):,} poem(s) are by {old['name']} again. Any that came later part when you ingest them again."]


def spellings(tx: Transaction) -> pd.DataFrame:
    rows = [(each["name"], each["into"], "merged") for each in tx.state.merges.values()]
    rows += [(*pair, "alike") for pair in alike(works.poets(tx).values())]
    return pd.DataFrame(rows, columns=["spelling", "poet", "status"])


def _ids(tx: Transaction, poet: str) -> list[str]:
    return [work["id"] for work in select(tx, Selection(author=poet))]


def _move(tx: Transaction, ids: list[str], poet: str) -> None:
    loader = Loader(tx)
    loader.write([Record(work.id, poet, work.book) for work in works.read(tx, ids, is_packed=False)], len(ids))
    loader.finish()
