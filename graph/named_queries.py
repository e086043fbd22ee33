"""Running the library's queries, with parameters as people type them."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from versehue.cypher.library import NamedQuery
from versehue.cypher.library import named_queries as named_queries
from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.graph import own_cypher, projection, word_nodes
from versehue.graph.connection import Transaction
from versehue.graph.selection import NO_POEMS, authors, find_poem, select
from versehue.scope import EVERYTHING, Lens
from versehue.terms import color_name

_LIMIT = 20
_MOST = 2**31 - 1


def run(tx: Transaction, name: str, given: Mapping[str, Any], lemma_of: Callable[[str], str] = str) -> pd.DataFrame:
    query = named_query(name.strip())
    return own_cypher.run(tx, query.text, _arguments(tx, query, given, lemma_of))


def example_parameters(tx: Transaction) -> dict[str, str | float]:
    poets = run(tx, "poets", {}).sort_values("tokens", ascending=False, kind="stable")["author"].tolist()
    colors = run(tx, "ranks", {"author": poets[0]})["color"].tolist()
    color = "red" if "red" in colors else next(iter(colors), next(iter(word_nodes.colors(tx))))
    poem = next(iter(projection.best(tx, color, 1)), None) or select(tx, EVERYTHING)[0]["id"]
    words = run(tx, "why", {"poem": poem, "color": color})["lemma"].tolist()
    things = run(tx, "epithets", {"author": poets[0], "color": color})["thing"].tolist()
    chosen = {"author": poets[0], "other": poets[:2][-1], "color": color, "poem": poem, "community": 1}
    return _defaults(tx) | chosen | {"word": next(iter(words), "rose"), "thing": next(iter(things), "sea")}


def named_query(name: str) -> NamedQuery:
    queries = named_queries()
    if (key := name.lower().replace("_", "-")) not in queries:
        raise unknown("query", name, queries, "`versehue query` lists them.")
    return queries[key]


def _defaults(tx: Transaction) -> dict[str, str | float]:
    lens = tx.state.lens.chosen()
    return {
        "limit": _LIMIT,
        "shrinkage": projection.SHRINKAGE,
        "threshold": lens["threshold"],
        "weighting": lens["weighting"],
    }


def _arguments(
    tx: Transaction, query: NamedQuery, given: Mapping[str, Any], lemma_of: Callable[[str], str]
) -> dict[str, Any]:
    if not tx.column("authors/any")[0]:
        raise NotFoundError(NO_POEMS)
    if extra := sorted(given.keys() - set(query.parameters)):
        raise VersehueError(
            f"{query.name} has no parameter {extra[0]!r}. It takes: {query.about()['parameters'] or 'none'}."
        )
    values = _defaults(tx) | {name: _resolved(tx, name, str(typed), lemma_of) for name, typed in given.items()}
    if lacking := [name for name in query.parameters if name not in values]:
        raise VersehueError(f"{query.name} needs more. Add: {' '.join(f'{name}=...' for name in lacking)}")
    return values


def _resolved(tx: Transaction, name: str, typed: str, lemma_of: Callable[[str], str]) -> str | float:
    """What the graph calls a thing that was typed as people type it."""
    match name:
        case "author" | "other":
            return authors(tx, [typed])[0]
        case "poem":
            return str(find_poem(tx, typed, EVERYTHING)["id"])
        case "word" | "thing":
            lemma = lemma_of(typed)
            if not word_nodes.terms_of(tx, [lemma]):
                raise NotFoundError(f"No poem here counts the word {typed!r}. `versehue word` gives any word's colors.")
            return lemma
        case "color":
            if color_name(typed) not in (colors := word_nodes.colors(tx)):
                raise unknown("color", typed, colors)
            return color_name(typed)
        case "weighting":
            return Lens(weighting=typed.lower()).chosen()[name]  # type: ignore[arg-type]
        case "threshold":
            try:
                return Lens(float(typed)).chosen()[name]
            except ValueError:
                raise VersehueError(f"A threshold is a number, such as 1.282; not {typed!r}.") from None
    if not re.fullmatch(r"\d{1,18}", typed):
        raise VersehueError(f"{name} is a whole number, such as 10; not {typed!r}.")
    return min(int(typed), _MOST)
