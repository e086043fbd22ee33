"""What people would call a color: one softmax over a closed set of names."""

from collections.abc import Sequence

import numpy as np

from versehue.errors import VersehueError
from versehue.names.decency import is_decent
from versehue.names.features import Singles
from versehue.names.lists import NameList
from versehue.names.model import Model
from versehue.names.notation import Rgb

_COLORS_A_BATCH = 4096


def plain_names(
    model: Model, colors: Sequence[Rgb], count: int, temperature: float, seed: int
) -> list[list[tuple[str, float]]]:
    """For each color, `count` different names with their probabilities: the likeliest, or else a sample."""
    names = [name for name in model.labels if is_decent(name)]
    if count > len(names):
        raise VersehueError(f"This model has only {len(names)} names. Ask for fewer.")
    vectors = model.network.name_vectors(names)
    answers = []
    for start in range(0, len(colors), _COLORS_A_BATCH):
        batch = colors[start : start + _COLORS_A_BATCH]
        for color, logs in zip(batch, log_probabilities(model.network.condition(batch), vectors), strict=True):
            # The highest few of log p / T plus Gumbel noise are a sample without replacement.
            noise = np.random.default_rng([seed, *color]).gumbel(0, temperature, len(logs)) if temperature else 0
            best = np.argsort(-logs - noise)[:count]
            answers.append([(names[n], round(float(np.exp(logs[n])), 4)) for n in best])
    return answers


def evaluate(model: Model, answers: NameList) -> dict[str, float]:
    """Perplexity per name and top-1 accuracy, the softmax being over every name that `answers` has."""
    if model.style != "plain":
        raise VersehueError("This model invents names, so it has no answers to compare. Give a plain model.")
    network = model.network
    if strange := set("".join(answers.names)) - set(network.alphabet):
        raise VersehueError(f"The model cannot spell {min(strange)!r}. Evaluate it on names like its own.")
    vectors = network.name_vectors(answers.names)
    nats = hits = 0.0
    for start in range(0, len(answers.answers), _COLORS_A_BATCH):
        rows = slice(start, start + _COLORS_A_BATCH)
        logs, given = log_probabilities(network.condition(answers.rgb[rows]), vectors), answers.answers[rows]
        nats -= float(logs[np.arange(len(given)), given] @ answers.weights[rows])
        hits += float((logs.argmax(axis=1) == given) @ answers.weights[rows])
    total = answers.weights.sum()
    return {"perplexity": float(np.exp(nats / total)), "accuracy": float(hits / total)}


def log_probabilities(gains: Singles, vectors: Singles) -> Singles:
    scores = gains @ vectors.T
    scores -= scores.max(axis=1, keepdims=True)
    scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
    return scores
