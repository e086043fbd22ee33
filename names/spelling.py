"""Sampling many names at once from the network, letter by letter, within a vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from versehue.color.spaces import Floats
from versehue.names.features import Singles
from versehue.names.network import Network
from versehue.names.prefixes import Indexes

MOST_WORDS = 4


@dataclass(frozen=True)
class Trie:
    """Sorted words, so that those under a prefix are a run: `first` up to `after`, by node and next symbol.

    A space or STOP after a whole word has that word as its run, and leads back to the root, node 0.
    """

    child: Indexes
    first: Indexes
    after: Indexes
    longest: int


def build_trie(words: Sequence[str], alphabet: str) -> Trie:
    code = {symbol: number for number, symbol in enumerate(alphabet)}
    nodes = {"": 0}
    edges: dict[tuple[int, int], list[int]] = {}
    for number, word in enumerate(words):
        node = 0
        for length, letter in enumerate(word, 1):
            child = nodes.setdefault(word[:length], len(nodes))
            edges.setdefault((node, code[letter]), [child, number, 0])[2] = number + 1
            node = child
        edges[node, 0] = edges[node, code[" "]] = [0, number, number + 1]
    table = np.zeros((3, len(nodes), len(alphabet)), np.intp)
    table[:, *np.array(list(edges)).T] = np.array(list(edges.values())).T
    return Trie(table[0], table[1], table[2], max(map(len, words)))


def spell(
    network: Network,
    trie: Trie,
    gains: Singles,
    prior: Floats,
    guides: Floats,
    plans: Indexes,
    draws: Floats,
    temperature: float,
) -> Indexes:
    """A name of two words or more for each row, as MOST_WORDS indexes of words, padded with -1.

    `guides` are rows of weights for the words, and `plans` says which guide holds for each word of each name.
    The network's probability of a letter is multiplied by the mean weight of the words that the letter leads
    to, so that few samples are wasted. `draws` has a uniform number for each letter of each name.
    """
    space = network.alphabet.index(" ")
    prior_sums = np.cumulative_sum(prior, include_initial=True)
    sums = np.cumulative_sum(guides * prior, axis=1, include_initial=True)
    names = np.full((len(gains), MOST_WORDS), -1)
    rows = np.arange(len(gains))
    nodes, places, states, symbols = np.zeros((4, len(rows)), np.intp)
    state = network.start()
    for draw in draws.T:
        # Names that have begun alike are in the same state, whatever their colors.
        distinct, states = np.unique(states * len(network.alphabet) + symbols, return_inverse=True)
        readouts, state = network.step(state, *np.divmod(distinct, len(network.alphabet)))
        scores = network.scores(readouts[states], gains[rows]).astype(np.float64) / temperature

        first, after, guide = trie.first[nodes], trie.after[nodes], plans[rows, places, None]
        weights = (sums[guide, after] - sums[guide, first]) / (prior_sums[after] - prior_sums[first] + 1e-30)
        weights[places == 0, 0] = weights[places == MOST_WORDS - 1, space] = 0
        scores[weights <= 0] = -np.inf
        cumulative = np.cumsum(weights * np.exp(scores - scores.max(axis=1, keepdims=True)), axis=1)
        symbols = (cumulative > draw[rows, None] * cumulative[:, -1:]).argmax(axis=1)

        ended = (symbols == 0) | (symbols == space)
        names[rows[ended], places[ended]] = trie.first[nodes[ended], symbols[ended]]
        nodes, places, going = trie.child[nodes, symbols], places + ended, symbols != 0
        rows, nodes, places, states, symbols = (a[going] for a in (rows, nodes, places, states, symbols))
        if not len(rows):
            break
    return names
