"""Names as a tree of prefixes, so that the LSTM reads what they share only once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.intp]

# Starts and ends every name; it is symbol 0 of every alphabet.
STOP = "\n"


@dataclass(frozen=True)
class PrefixTree:
    """Nodes are numbered level by level.

    `levels` holds, for each length of prefix, the nodes' parents within the level before, and their last
    symbols. For each character of each name, its STOP included, `owners` gives the name, `nodes` the prefix
    before the character, and `symbols` the character.
    """

    levels: list[tuple[Indexes, Indexes]]
    owners: Indexes
    nodes: Indexes
    symbols: Indexes


def prefix_tree(names: Sequence[str], alphabet: str) -> PrefixTree:
    code = {symbol: number for number, symbol in enumerate(alphabet)}
    steps = [
        (owner, STOP + name[:length], code[symbol])
        for owner, name in enumerate(names)
        for length, symbol in enumerate(name + STOP)
    ]
    owners, before, symbols = zip(*steps, strict=True)
    prefixes = sorted(sorted(set(before)), key=len)
    levels, above = [], {"": 0}
    for _, group in groupby(prefixes, key=len):
        level = list(group)
        levels.append((np.array([above[p[:-1]] for p in level]), np.array([code[p[-1]] for p in level])))
        above = {prefix: place for place, prefix in enumerate(level)}
    number = {prefix: place for place, prefix in enumerate(prefixes)}
    return PrefixTree(levels, np.array(owners), np.array([number[p] for p in before]), np.array(symbols))
