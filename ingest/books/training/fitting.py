"""Fits the two rounds of trees with LightGBM, and writes them as plain arrays."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from versehue.files import replacing
from versehue.ingest.books.split.features import Column, Columns
from versehue.ingest.books.split.model import UNIT, VERSION, Forest, context
from versehue.ingest.books.training.examples import Example

DEPTH = 6
TREES = (260, 160)
FOLDS = 4
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.08,
    "max_depth": DEPTH,
    "num_leaves": 40,
    "min_data_in_leaf": 40,
    "lambda_l2": 10,
    "feature_fraction": 0.25,
    "extra_trees": True,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbosity": -1,
}


def fit(examples: Sequence[Example]) -> tuple[Forest, Forest]:
    """The second round learns from guesses about books that the first had not seen, as it will meet them."""
    plain = [example.outline.columns for example in examples]
    guesses = cross_guesses(examples, plain, TREES[0])
    informed = [e.outline.columns | context(e.outline, guess) for e, guess in zip(examples, guesses, strict=True)]
    return _forest(examples, plain, TREES[0]), _forest(examples, informed, TREES[1])


def cross_guesses(examples: Sequence[Example], tables: Sequence[Columns], trees: int) -> list[Column]:
    folds = [zlib.crc32(example.book.encode()) % FOLDS for example in examples]
    forests = []
    for fold in range(FOLDS):
        others = [n for n in range(len(examples)) if folds[n] != fold]
        forests.append(_forest([examples[n] for n in others], [tables[n] for n in others], trees))
    return [forests[fold].chances(table) for fold, table in zip(folds, tables, strict=True)]


def _forest(examples: Sequence[Example], tables: Sequence[Columns], trees: int) -> Forest:
    import lightgbm

    names = list(tables[0])
    rows = np.concatenate([np.array([table[name] for name in names], np.float32).T for table in tables])
    # A mistake costs more in a book of few poems.
    weights = [np.full(len(e.starts), e.weight * (40 / (e.starts.sum() + 4)) ** 0.5) for e in examples]
    data = lightgbm.Dataset(rows, np.concatenate([e.starts for e in examples]), weight=np.concatenate(weights))
    grown = lightgbm.train(SETTINGS, data, trees).dump_model()["tree_info"]
    nodes = 2**DEPTH - 1
    forest = Forest(
        names,
        np.zeros((len(grown), nodes), np.intp),
        np.full((len(grown), nodes), np.inf, np.float32),
        np.zeros((len(grown), nodes + 1), np.int32),
    )
    for number, tree in enumerate(grown):
        _plant(forest, number, tree["tree_structure"], 0)
    return forest


def _plant(forest: Forest, tree: int, branch: dict[str, Any], node: int) -> None:
    """A leaf above the last level is reached by going left all the way down."""
    nodes = forest.features.shape[1]
    if node >= nodes:
        forest.leaves[tree, node - nodes] = round(UNIT * branch["leaf_value"])
    elif "leaf_value" in branch:
        _plant(forest, tree, branch, 2 * node + 1)
    else:
        forest.features[tree, node], forest.thresholds[tree, node] = branch["split_feature"], branch["threshold"]
        _plant(forest, tree, branch["left_child"], 2 * node + 1)
        _plant(forest, tree, branch["right_child"], 2 * node + 2)


def write_model(forests: Sequence[Forest], path: Path) -> None:
    arrays: dict[str, Any] = {"version": VERSION}
    for n, forest in enumerate(forests):
        arrays |= {f"{part}{n}": getattr(forest, part) for part in ("names", "features", "thresholds", "leaves")}
    with replacing(path) as scratch:
        np.savez_compressed(scratch, **arrays)
