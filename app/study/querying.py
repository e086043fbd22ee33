"""The library's named queries, and the user's own Cypher."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from versehue.app.study import rebuilding, upkeep
from versehue.app.study.finding_poems import FindingPoems, find_poem
from versehue.cypher.library import NamedQuery, named_queries
from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.graph import own_cypher, projection
from versehue.graph.connection import Transaction
from versehue.graph.selection import NO_POEMS, authors
from versehue.scope import EVERYTHING, Lens
from versehue.terms import color_name

_LIMIT = 20
_MOST = 2**31 - 1


class Querying(FindingPoems):
    def queries(self) -> pd.DataFrame:
        """The named queries: each `name`, its `parameters`, and what it `answers`."""
        return pd.DataFrame([query.about() for query in named_queries().values()])

    def query(self, text: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> pd.DataFrame:
        """Run a named query, or Cypher of your own, which may change the database only with `write=True`.

        What a write changed is counted in the frame's `attrs["changes"]`.
        """
        text, given = text.strip(), parameters or {}
        if not text:
            raise VersehueError("The query is empty. Give some Cypher, or a name that `versehue query` lists.")
        if is_name(text):
            named = named_query(text)
            with self.transaction() as tx:
                answer = own_cypher.run(tx, named.text, _arguments(tx, named, given))
        else:
            # The query may be slow, so it holds no turn at the study.
            self._finish_rebuilding()
            answer = self._write(text, given) if write else own_cypher.read(self.graph, text, given)
        frame = pd.DataFrame(answer.rows, columns=answer.columns, dtype=object)
        # Whole numbers stay whole beside a null.
        frame = pd.DataFrame({name: _typed(frame[name]) for name in frame}, index=frame.index)
        frame.attrs["changes"] = answer.changes
        return frame

    def objects(self) -> Any:
        """A py2neo repository of the `Work`, `Word` and `Color` models in `versehue.graph.objects`, for reading."""
        from versehue.graph.objects import repository

        return repository(self.graph.server)

    def example_parameters(self) -> dict[str, str | float]:
        """A value for every parameter of the named queries, chosen so that each has something to show."""
        with self.transaction() as tx:
            poets = self.query("poets").sort_values("tokens", ascending=False, kind="stable")["author"].tolist()
            colors = self.query("ranks", {"author": poets[0]})["color"].tolist()
            color = "red" if "red" in colors else next(iter(colors), next(iter(projection.colors(tx))))
            best = self.query("poems-by-color", {"color": color, "limit": 1})["id"].tolist()
            poem = best[0] if best else self.works()["id"][0]
            words = self.query("why", {"poem": poem, "color": color})["lemma"].tolist()
            chosen = {"author": poets[0], "other": poets[:2][-1], "color": color, "poem": poem}
            return _defaults(tx) | chosen | {"word": words[0] if words else "rose", "community": 1}

    def _write(self, text: str, parameters: Mapping[str, Any]) -> own_cypher.Answer:
        kind = own_cypher.kind(self.graph, text, parameters)
        if kind in ("r", "s"):
            return (own_cypher.read if kind == "r" else own_cypher.change_schema)(self.graph, text, parameters)
        with self.transaction() as tx:
            sizes = tx.read("own/book_sizes")
            answer = own_cypher.run(tx, text, parameters)
            if answer.changes:
                _refresh(tx, {book["id"]: book["works"] for book in sizes})
            return answer


def is_name(text: str) -> bool:
    """Any Cypher has a space or a bracket."""
    return bool(re.fullmatch(r"[\w-]*", text.strip()))


def named_query(name: str) -> NamedQuery:
    queries = named_queries()
    if (key := name.lower().replace("_", "-")) not in queries:
        raise unknown("query", name, queries, "`versehue query` lists them.")
    return queries[key]


def _typed(column: "pd.Series[Any]") -> "pd.Series[Any]":
    is_whole = pd.api.types.infer_dtype(column) == "integer"
    return column.astype("Int64") if is_whole and column.hasnans else column.infer_objects()


def _defaults(tx: Transaction) -> dict[str, str | float]:
    lens = {name: tx.settings[name] for name in ("threshold", "weighting")}
    return {"limit": _LIMIT, "shrinkage": projection.SHRINKAGE, **lens}


def _arguments(tx: Transaction, query: NamedQuery, given: Mapping[str, Any]) -> dict[str, Any]:
    if not tx.column("authors/any")[0]:
        raise NotFoundError(NO_POEMS)
    if extra := sorted(given.keys() - set(query.parameters)):
        raise VersehueError(
            f"{query.name} has no parameter {extra[0]!r}. It takes: {query.about()['parameters'] or 'none'}."
        )
    values = _defaults(tx) | {name: _resolved(tx, name, str(typed)) for name, typed in given.items()}
    if lacking := [name for name in query.parameters if name not in values]:
        raise VersehueError(f"{query.name} needs more. Add: {' '.join(f'{name}=...' for name in lacking)}")
    return values


def _resolved(tx: Transaction, name: str, typed: str) -> str | float:
    """What the graph calls a thing that was typed as people type it."""
    match name:
        case "author" | "other":
            return authors(tx, [typed])[0]
        case "poem":
            return str(find_poem(tx, typed, EVERYTHING)["id"])
        case "word":
            lemma = lemma_of(tx, typed)
            if tx.column("words/missing", lemmas=[lemma])[0]:
                raise NotFoundError(f"No poem here counts the word {typed!r}. `versehue word` gives any word's colors.")
            return lemma
        case "color":
            if color_name(typed) not in (colors := projection.colors(tx)):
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


def lemma_of(tx: Transaction, word: str) -> str:
    return upkeep.vocabulary(tx).lemmatizer.lemma(word)


def _refresh(tx: Transaction, sizes_before: Mapping[str, int]) -> None:
    """Work out again all that is derived. Neo4j does not say which nodes a write touched, so any write calls for it."""
    tx.settings = next(iter(tx.column("study/lock")), {})
    if "lexicon" not in tx.settings:
        return
    # A book without its digest is read afresh at the next ingest, which brings back a poem deleted here.
    altered = [book["id"] for book in tx.read("own/book_sizes") if book["works"] != sizes_before.get(book["id"])]
    tx.write("books/save", books=[{"id": book, "digest": None} for book in altered])
    tx.write("own/mend")
    rebuilding.begin(tx, "recount")
