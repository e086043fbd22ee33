"""Sampling many names at once from the network, letter by letter, within a vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from versehue.color.spaces import Floats
from versehue.names.features import Singles
from versehue.names.network import Network
from versehue.names.prefixes import Indexes


@dataclass(frozen=True)
class Trie:
    """Sorted words, so that those under a prefix are a run: `first` up to `after`, by node and next symbol.

    A space or STOP after a whole word has that word as its run, and leads back to the root, node 0.
    """

    child: NDArray[np.int32]
    first: NDArray[np.int32]
    after: NDArray[np.int32]
    longest: int


def build_trie(words: Sequence[str], alphabet: str) -> Trie:
    codes = str.maketrans(alphabet, "".join(map(chr, range(len(alphabet)))))
    letters = np.array([word.translate(codes) for word in words]).view(np.uint32).reshape(len(words), -1)
    # A word makes a new node for each letter from where it parts from the word before.
    parted = np.logical_or.accumulate(np.diff(letters, axis=0, prepend=0) != 0, axis=1) & (letters > 0)
    nodes = parted.T.cumsum().reshape(-1, len(words)).T
    word, place = np.nonzero(letters)
    edges = np.where(place > 0, nodes[word, place - 1], 0), letters[word, place]
    child, first, after = np.zeros((3, nodes.max() + 1, len(alphabet)), np.int32)
    child[edges] = nodes[word, place]
    np.maximum.at(first, edges, word * parted[word, place])
    np.maximum.at(after, edges, word + 1)
    each = np.arange(len(words))
    ends = nodes[each, (letters > 0).sum(axis=1) - 1, None], [0, alphabet.index(" ")]
    first[ends], after[ends] = each[:, None], each[:, None] + 1
    return Trie(child, first, after, letters.shape[1])


def spell(
    network: Network,
    trie: Trie,
    gains: Singles,
    prior: Floats,
    guides: Floats,
    plans: Indexes,
    draws: Floats,
    temperature: float,
) -> tuple[Indexes, Floats]:
    """A name for each row, as indexes of words, and its log-probability.

    `guides` are rows of weights for the words, and `plans` says which guide holds for each word of each name;
    both `plans` and the names are padded with -1.
    The network's probability of a letter is multiplied by the mean weight of the words that the letter leads
    to, so that few samples are wasted. `draws` has a uniform number for each letter of each name.
    """
    space = network.alphabet.index(" ")
    prior_sums = np.cumulative_sum(prior, include_initial=True)
    sums = np.cumulative_sum(guides * prior, axis=1, include_initial=True)
    names = np.full(plans.shape, -1)
    lengths = (plans >= 0).sum(axis=1)
    rows, logs = np.arange(len(gains)), np.zeros(len(gains))
    nodes, places, states, symbols = np.zeros((4, len(rows)), np.intp)
    state = network.start()
    for draw in draws.T:
        # Names that have begun alike are in the same state, whatever their colors.
        distinct, states = np.unique(states * len(network.alphabet) + symbols, return_inverse=True)
        readouts, state = network.step(state, *np.divmod(distinct, len(network.alphabet)))
        scores = network.scores(readouts[states], gains[rows]).astype(np.float64) / temperature

        first, after, guide = trie.first[nodes], trie.after[nodes], plans[rows, places, None]
        weights = (sums[guide, after] - sums[guide, first]) / (prior_sums[after] - prior_sums[first] + 1e-30)
        last = places + 1 == lengths[rows]
        weights[~last, 0] = weights[last, space] = 0
        scores[weights <= 0] = -np.inf
        weights *= np.exp(scores - scores.max(axis=1, keepdims=True))
        cumulative = np.cumsum(weights, axis=1)
        symbols = (cumulative > draw[rows, None] * cumulative[:, -1:]).argmax(axis=1)
        logs[rows] += np.log(weights[np.arange(len(rows)), symbols] / cumulative[:, -1])

        ended = (symbols == 0) | (symbols == space)
        names[rows[ended], places[ended]] = trie.first[nodes[ended], symbols[ended]]
        nodes, places, going = trie.child[nodes, symbols], places + ended, symbols != 0
        rows, nodes, places, states, symbols = (a[going] for a in (rows, nodes, places, states, symbols))
        if not len(rows):
            break
    return names, logs
