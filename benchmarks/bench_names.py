"""Naming 4,000 colors, against the same networks run one name at a time in torch."""

import numpy as np
import torch

from benchmarks.harness import Report, timed
from versehue.app.naming import name_colors
from versehue.color.spaces import parse_hex
from versehue.names import inventive
from versehue.names.features import features
from versehue.names.model import shipped_model
from versehue.names.torch_network import from_numpy
from versehue.names.vocabulary import vocabulary_of

COLORS = 4000
# One at a time takes many minutes, so the baseline names every 80th color and its time is scaled.
EVERY = 80


def run(report: Report) -> None:
    torch.set_num_threads(1)
    hexes = [f"#{value:06x}" for value in np.random.default_rng(0).choice(1 << 24, COLORS, replace=False)]
    seconds, rows = timed(lambda: name_colors(hexes, "inventive"))

    model = shipped_model("inventive")
    network, vocabulary = from_numpy(model.network), vocabulary_of(model)
    some = [parse_hex(text) for text in hexes[::EVERY]]
    slow, names = timed(lambda: [name_in_torch(model, network, vocabulary, color) for color in some])
    assert names == [row["name"] for row in rows[::EVERY]]
    label = f"{COLORS:,} colors"
    report.add(
        "Invent names", label, seconds, f"torch, one sample at a time ({len(some)} colors, scaled)", slow * EVERY
    )
    report.add("Plain names", label, timed(lambda: name_colors(hexes, "plain"), 3)[0])


def name_in_torch(model, network, vocabulary, color):
    drafts = inventive.draft(vocabulary, [color], (0, 0, 0))
    sums = np.cumulative_sum(drafts.guides * vocabulary.uses, axis=1, include_initial=True)
    with torch.inference_mode():
        gains = network.condition(torch.from_numpy(features(drafts.shown, model.network.spaces)))
        samples = [
            sample(network, model.network.alphabet, vocabulary, gains, sums, plan, draws)
            for plan, draws in zip(drafts.plans, drafts.draws, strict=True)
        ]
    names, logs = map(np.array, zip(*samples, strict=True))
    (ranked,) = inventive.ranked(vocabulary, [color], drafts, names, logs)
    return next(name for name in ranked if inventive.is_allowed(model, name))


def sample(network, alphabet, vocabulary, gains, sums, plan, draws):
    trie, space, length = vocabulary.trie, alphabet.index(" "), (plan >= 0).sum()
    prior = np.cumulative_sum(vocabulary.uses, include_initial=True)
    state, symbol, node, words, log = network.start(), 0, 0, [], 0.0
    for draw in draws:
        readout, state = network.step(torch.tensor([symbol]), state)
        first, after, guide = trie.first[node], trie.after[node], sums[plan[len(words)]]
        weights = (guide[after] - guide[first]) / (prior[after] - prior[first] + 1e-30)
        weights[space if len(words) + 1 == length else 0] = 0
        chances = weights * network.output(readout * gains)[0].double().softmax(0).numpy()
        chances /= chances.sum()
        symbol = int(np.searchsorted(chances.cumsum(), draw, side="right"))
        log += np.log(chances[symbol])
        if symbol in (0, space):
            words.append(first[symbol])
        if symbol == 0:
            break
        node = trie.child[node, symbol]
    return [*words, *[-1] * (len(plan) - length)], log
