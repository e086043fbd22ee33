"""Learning the word table from named colors. Word embeddings carry it to words that no name has."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import Ridge
from torch import Tensor, nn

from versehue.color.spaces import srgb_to_lab
from versehue.names import phrases
from versehue.names.descent import descend
from versehue.names.features import Singles
from versehue.names.lists import NameList
from versehue.names.phrases import CENTER, CLOSES, LIGHTENS, OPENS, PRECISION, SATURATES, WordTable
from versehue.names.text import digests, words_of
from versehue.progress import track

_APPEAL_EXAMPLES = Path(__file__).parent / "data" / "appeal.txt"
_STEPS, _BATCH, _RATE, _DROPOUT, _OWN_COST = 900, 1024, 6e-3, 0.3, 4.0
# The network's outputs are near 0; these put them in the table's units.
_SCALE = torch.tensor([20, 30, 30, 1, 1, 1, 5, 0.2, 2, 2])
_OFFSET = torch.tensor([60, 5, 10, -6.5, -6.5, -6.5, 0, 0, 0, 0])


def fit_words(examples: NameList, words: Sequence[str], embeddings: Singles, seed: int = 0) -> WordTable:
    """A word's row is what its embedding predicts, plus a part of its own that its names must pay for."""
    torch.manual_seed(seed)
    number = {word: place for place, word in enumerate(words)}
    names = [[number[word] for word in words_of(name)] for name in examples.row_names()]
    padded = nn.utils.rnn.pad_sequence([torch.tensor(name) for name in names], True, -1)
    lab = torch.from_numpy(srgb_to_lab(examples.rgb)).float()
    weights = torch.from_numpy(examples.weights).float()
    uses = torch.zeros(len(words) + 1).index_add(0, padded.flatten() + 1, weights.repeat_interleave(padded.shape[1]))[
        1:
    ]

    vectors = torch.from_numpy((embeddings - embeddings.mean(axis=0)) / embeddings.std())
    predict = nn.Sequential(
        nn.Dropout(_DROPOUT),
        nn.Linear(vectors.shape[1], 192),
        nn.SiLU(),
        nn.Dropout(_DROPOUT),
        nn.Linear(192, len(_SCALE)),
    )
    own = nn.Parameter(torch.zeros(len(words), len(_SCALE)))
    groups = [{"params": predict.parameters(), "weight_decay": 1.0}, {"params": [own], "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    for step in track(range(_STEPS), "Placing words", _STEPS):
        batch = torch.multinomial(weights, _BATCH, replacement=True)
        present = padded[batch] >= 0
        used, places = torch.unique(padded[batch].clamp(min=0), return_inverse=True)
        rows = ((predict(vectors[used]) / 3 + own[used]) * _SCALE + _OFFSET)[places]
        cost = ((own[used] ** 2).sum(dim=1) / uses[used].clamp(min=1))[places]
        loss = _color_loss(rows, present, lab[batch]) + _role_loss(rows, present) + _OWN_COST * (cost * present).sum()
        descend(optimizer, loss / _BATCH, _RATE, (step + 1) / _STEPS)
    with torch.no_grad():
        table = ((predict.eval()(vectors) / 3 + own) * _SCALE + _OFFSET).numpy()
    keys = digests(words)
    table = np.column_stack([table, _appeal(number, embeddings)])
    return WordTable(np.sort(keys), table[np.argsort(keys)])


def _appeal(number: dict[str, int], embeddings: Singles) -> Singles:
    """Carried to all words from two model-labelled lines of examples: evocative words, then dull ones."""
    lines = zip((1, -1), _APPEAL_EXAMPLES.read_text().splitlines(), strict=True)
    labels = {number[word]: label for label, line in lines for word in line.split() if word in number}
    ridge = Ridge(alpha=0.5).fit(embeddings[list(labels)], list(labels.values()))
    return np.asarray(ridge.predict(embeddings), np.float32)


def _last(present: Tensor) -> Tensor:
    return torch.arange(present.shape[1]) == present.sum(dim=1, keepdim=True) - 1


def _color_loss(rows: Tensor, present: Tensor, lab: Tensor) -> Tensor:
    """`phrases.blend`, scored by a Student's t: many names say little of their color."""
    last = _last(present)
    weights = rows[..., PRECISION].exp() * (present * torch.where(last, phrases.HEAD_WEIGHT, 1))[..., None]
    precision = weights.sum(dim=1)
    center = (weights * rows[..., CENTER]).sum(dim=1) / precision
    lighter, richer = (rows[..., [LIGHTENS, SATURATES]] * (present & ~last)[..., None]).sum(dim=1).T[..., None]
    center = torch.cat([center[:, :1] + lighter, center[:, 1:] * richer.exp()], dim=1)
    return (3.5 * torch.log1p((precision * (lab - center) ** 2).sum(dim=1) / 4) - precision.log().sum(dim=1) / 2).sum()


def _role_loss(rows: Tensor, present: Tensor) -> Tensor:
    counted = present & (present.sum(dim=1, keepdim=True) > 1)
    first = (torch.arange(present.shape[1]) == 0).expand_as(present)
    roles = torch.stack([first, _last(present)], dim=2).float()
    return nn.functional.binary_cross_entropy_with_logits(
        rows[..., [OPENS, CLOSES]][counted], roles[counted], reduction="sum"
    )
