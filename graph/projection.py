"""The projection of works, words and colors onto works and colors. The sums themselves are in cypher/."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from versehue.graph.connection import Row, Transaction
from versehue.scope import DEFAULT_LENS, STUDY_LENS, Lens

# A score is weight / (tokens + SHRINKAGE), as if every poem had a sonnet's worth of colorless words more.
# Being a constant, it lets a poem's score stay the same whatever else is in the study.
SHRINKAGE = 60


def study_lens(tx: Transaction, asked: Lens = STUDY_LENS) -> Lens:
    """`asked`, with the study's settings for those that it leaves open."""
    return asked.over(Lens(**{name: tx.settings[name] for name in DEFAULT_LENS.chosen()}))


def project(tx: Transaction, ids: Sequence[str]) -> None:
    """Write HAS_COLOR for works that have none."""
    tx.write("projection/write", **_with_links(tx, _parameters(tx, STUDY_LENS, ids)))


def clear(tx: Transaction, ids: Sequence[str]) -> None:
    tx.write("projection/clear", ids=ids)


def colors(tx: Transaction) -> dict[str, str]:
    return {row["name"]: row["hex"] for row in tx.read("study/colors")}


def matrix(tx: Transaction, ids: Sequence[str], lens: Lens, is_most: bool = False) -> NDArray[np.float64]:
    """Weights as works by colors. `is_most` says that these are most of the study's works."""
    rows, columns = ({key: place for place, key in enumerate(keys)} for keys in (ids, colors(tx)))
    weights = np.zeros((len(rows) + 1, len(columns)))  # the spare last row takes the works not asked for
    for found in _read(tx, "projection/matrix", lens, None if is_most and _is_stored(tx, lens) else ids):
        weights[[rows.get(work, -1) for work in found["ids"]], columns[found["color"]]] = found["weights"]
    return weights[:-1]


def best(
    tx: Transaction,
    wanted: Mapping[str, float],
    unwanted: Sequence[str],
    ids: Sequence[str] | None,
    lens: Lens,
    limit: int,
) -> list[Row]:
    """The ids and scores of the poems with most of some colors."""
    if len(wanted) == 1 and not unwanted and ids is None and _is_stored(tx, lens):
        return tx.read("poems/by_color", color=next(iter(wanted)), limit=limit)
    question = {"wanted": dict(wanted), "unwanted": list(unwanted), "colors": [*wanted, *unwanted]}
    return _read(tx, "poems/by_mixture", lens, ids, limit=limit, **question)


def contributions(tx: Transaction, ids: Sequence[str], names: Sequence[str] | None, lens: Lens) -> list[Row]:
    """What each word adds to each color of some works, largest first."""
    return tx.read("projection/words", **(_parameters(tx, lens, ids) | {"colors": names}))


def counted_words(tx: Transaction, ids: Sequence[str], lens: Lens) -> dict[str, int]:
    """How often some works have, in all, each word that counts for a color."""
    return {row["lemma"]: row["frequency"] for row in tx.read("projection/counted", **_parameters(tx, lens, ids))}


def _read(tx: Transaction, query: str, lens: Lens, ids: Sequence[str] | None, **more: object) -> list[Row]:
    parameters = _parameters(tx, lens, ids) | more
    kind = "stored" if _is_stored(tx, lens) else "computed"
    if ids is None:
        return tx.read(query, f"projection/{kind}_for_all", **parameters)
    return tx.read(
        query, f"projection/{kind}_for_some", **(parameters if kind == "stored" else _with_links(tx, parameters))
    )


def _with_links(tx: Transaction, parameters: Row) -> Row:
    (found,) = tx.read("projection/links", **parameters)
    return parameters | {"links": dict(zip(found["lemmas"], found["links"], strict=True))}


def _is_stored(tx: Transaction, lens: Lens) -> bool:
    return study_lens(tx, lens) == study_lens(tx)


def _parameters(tx: Transaction, lens: Lens, ids: Sequence[str] | None) -> Row:
    listed = None if ids is None else list(ids)
    return {**study_lens(tx, lens).chosen(), "shrinkage": SHRINKAGE, "ids": listed, "colors": None}
