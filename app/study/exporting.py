"""The study as tidy tables, and as a network for Gephi."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from versehue.analysis.birank import Array, shares
from versehue.app.study.archiving import Archiving
from versehue.app.study.grouping import Grouping
from versehue.app.study.groups import describe
from versehue.app.study.ranking import Ranking
from versehue.errors import VersehueError, unknown
from versehue.graph import groupings, projection
from versehue.graph.connection import Transaction
from versehue.graph.selection import authors
from versehue.graph.usage import Usage, usage
from versehue.progress import note
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Selection

TABLES = ("works", "work_colors", "work_words", "word_colors", "ranks", "communities", "topics", "settings")
_NETWORKS = (".graphml", ".gexf")
_NO_COLOR = "#cccccc"


class Exporting(Archiving, Ranking, Grouping):
    def table(self, name: str, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS) -> pd.DataFrame:
        """One of the tidy tables that `export` writes."""
        with self.transaction() as tx:
            return _Contents(self, tx, selection, lens).table(name)

    def export(
        self,
        path: str | Path,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        table: str | None = None,
        with_words: bool = False,
        overwrite: bool = False,
    ) -> list[Path]:
        """Write what the path's ending asks for, and give the files written.

        A folder gets a CSV file for each table, and .csv is one `table`. Others: .xlsx (all tables), .graphml
        and .gexf (poems and colors, joined through their words if `with_words`), .versehue (the whole study).
        """
        from versehue.app.export import networks, tables
        from versehue.app.export.archive import SUFFIX

        path = Path(path)
        ending = "" if path.is_dir() else path.suffix.lower()
        if ending not in ("", ".csv", ".xlsx", *_NETWORKS, SUFFIX):
            raise VersehueError(
                f"Cannot export to {path.name!r}. Name a folder, or a .csv, .xlsx, .graphml, .gexf or {SUFFIX} file."
            )
        if ending == SUFFIX and (selection or lens.chosen() or table):
            raise VersehueError(f"A {SUFFIX} file holds the whole study as it is. Leave out the filters and settings.")
        if (table and ending in _NETWORKS) or (with_words and ending not in _NETWORKS):
            raise VersehueError("--table is for CSV and XLSX, and --with-words for GraphML and GEXF. Leave it out.")
        names = [table] if table else ["work_colors"] if ending == ".csv" else TABLES
        targets = {name: path if ending else path / f"{name}.csv" for name in names}
        if not overwrite and (taken := [target for target in targets.values() if target.exists()]):
            raise VersehueError(f"{taken[0]} exists. Choose another name, or add --overwrite.")
        with self.transaction() as tx:
            contents = _Contents(self, tx, selection, lens)
            if ending == SUFFIX:
                self.backup(path)
            elif ending in _NETWORKS:
                networks.write_network(*contents.network(with_words), path)
            else:
                frames = {name: contents.table(name) for name in names}
        if ending in ("", ".csv"):
            for name, frame in frames.items():
                tables.write_table(frame, targets[name])
        elif ending == ".xlsx":
            for name in [name for name in frames if len(frames[name]) > tables.MOST_SHEET_ROWS]:
                told = (
                    f"The table {name} has {len(frames.pop(name)):,} rows, more than a sheet holds. Export it as CSV."
                )
                if not frames:
                    raise VersehueError(told)
                note(told)
            tables.write_workbook(frames, path)
        return list(dict.fromkeys(targets.values()))


class _Contents:
    """What the tables and networks are made of, each part read once."""

    def __init__(self, study: Exporting, tx: Transaction, selection: Selection, lens: Lens) -> None:
        self.study, self.tx, self.selection, self.lens = study, tx, selection, projection.study_lens(tx, lens)
        self.colors = projection.colors(tx)

    @cached_property
    def works(self) -> pd.DataFrame:
        authors(self.tx)
        return self.study.works(self.selection, repeats=False)

    @cached_property
    def weights(self) -> Array:
        return projection.matrix(self.tx, list(self.works["id"]), self.lens, is_most=not self.selection)

    @cached_property
    def all_words(self) -> Usage:
        return usage(self.tx, list(self.works["id"]), self.lens, colored_only=False)

    def table(self, name: str) -> pd.DataFrame:
        if name not in TABLES:
            raise unknown("table", name, TABLES)
        authors(self.tx)
        if name in groupings.KINDS:
            return self.study.members(name)
        table: pd.DataFrame = getattr(self, f"_{name}")()
        return table

    def network(self, with_words: bool) -> tuple[list[dict[str, Any]], Iterator[tuple[str, str, float]]]:
        from versehue.analysis.birank import birank

        ranks, names = birank(self.weights), list(self.colors)
        stored = groupings.read(self.tx, "communities")
        community = {
            (s, n): g["about"]["number"] for g in stored for s in ("works", "words", "colors") for n, _ in g[s]
        }

        def node(kind: str, key: str, name: str, weights: Array, **more: object) -> dict[str, Any]:
            color = names[weights.argmax()] if weights.any() else None
            look = {"label": name, "color": color, "hex": self.colors.get(color or "", _NO_COLOR)}
            return look | more | {"id": key, "kind": kind, "community": community.get((f"{kind}s", name))}

        ids, color_ids = list(self.works["id"]), [f"color-{place}" for place in range(len(names))]
        works = self.works.astype(object).where(self.works.notna(), None).to_dict("records")
        nodes = [
            node("color", key, name, itself, birank=rank)
            for key, name, itself, rank in zip(color_ids, names, np.eye(len(names)), ranks.colors, strict=True)
        ]
        for work, weights, rank in zip(works, self.weights, ranks.works, strict=True):
            about = {name: work[name] for name in ("author", "collection", "year", "tokens")}
            nodes.append(node("work", work["id"], work["id"], weights, label=work["title"], birank=rank, **about))
        if not with_words:
            return nodes, _edges(ids, color_ids, self.weights)
        used = usage(self.tx, ids, self.lens)
        word_ids = [f"word-{place}" for place in range(len(used.lemmas))]
        nodes += [node("word", *parts) for parts in zip(word_ids, used.lemmas, used.z, strict=True)]

        def edges() -> Iterator[tuple[str, str, float]]:
            yield from (
                (ids[i], word_ids[k], f) for i, k, f in zip(used.works, used.words, used.frequencies, strict=True)
            )
            yield from _edges(word_ids, color_ids, used.z)

        return nodes, edges()

    def _works(self) -> pd.DataFrame:
        return self.study.works(self.selection).drop(columns="demo")

    def _work_colors(self) -> pd.DataFrame:
        rows = self.works.loc[
            self.works.index.repeat(len(self.colors)), ["id", "author", "collection", "title", "year"]
        ]
        numbers = {"weight": self.weights.ravel(), "share": shares(self.weights).round(10).ravel()}
        return rows.assign(color=list(self.colors) * len(self.works), **numbers).reset_index(drop=True)

    def _work_words(self) -> pd.DataFrame:
        used = self.all_words
        ids = pd.Categorical.from_codes(used.works, pd.Index(self.works["id"]))
        lemmas = pd.Categorical.from_codes(used.words, pd.Index(used.lemmas))
        return pd.DataFrame({"id": ids, "lemma": lemmas, "frequency": used.frequencies})

    def _word_colors(self) -> pd.DataFrame:
        used, names = self.all_words, list(self.colors)
        rows = [(used.lemmas[word], names[color], used.z[word, color]) for word, color in np.argwhere(used.z)]
        return pd.DataFrame(rows, columns=["lemma", "color", "z"])

    def _ranks(self) -> pd.DataFrame:
        if not self.weights.any():
            return pd.DataFrame(columns=["author", "threshold", "color", "birank", "share", "lexicon"])
        return self.study.rank(self.selection, self.lens)

    def _settings(self) -> pd.DataFrame:
        from importlib.metadata import version

        values = self.study.settings() | self.lens.chosen() | {"poems": describe(self.selection) or "all"}
        values |= {"versehue": version("versehue")} | {kind: self.tx.settings.get(kind) for kind in groupings.KINDS}
        return pd.DataFrame(values.items(), columns=["setting", "value"])


def _edges(sources: list[str], targets: list[str], weights: Array) -> Iterator[tuple[str, str, float]]:
    return ((sources[row], targets[column], weights[row, column]) for row, column in np.argwhere(weights))
