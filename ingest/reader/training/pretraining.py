"""Training the network of `context` on plain text: to guess a hidden word's meaning and its tag."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from versehue.ingest.lemmas.dictionary import STOPWORDS
from versehue.ingest.reader.context import CAPITAL, ENDINGS, UNIT, WINDOW, Tag, ending, window_of
from versehue.ingest.reader.tokens import Ints
from versehue.ingest.reader.training.corpus import Corpus
from versehue.lexicon.embeddings import Vectors, embed_sentences, unit
from versehue.progress import track

# By form: how likely each lemma and part of speech is.
Readings = Mapping[str, Mapping[tuple[str, str], float]]

_FORMS, _OWN_VECTORS = 32_000, 6_000
_MEANING, _KEPT, _LEARNED, _FIRST, _SECOND = 96, 32, 32, 192, 96
_BATCH, _RATE = 512, 3e-3


class _Model(nn.Module):
    """A word's vector is half learned, and half the main directions of its meaning, which reach rare words."""

    def __init__(self, known: Tensor) -> None:
        super().__init__()
        self.known = known
        self.shared, self.own = (
            nn.Linear(known.shape[1], _LEARNED),
            nn.Embedding(_OWN_VECTORS + 1, _LEARNED, _OWN_VECTORS),
        )
        self.marks = nn.Embedding(2 * CAPITAL, _LEARNED + _KEPT)
        self.first, self.second = nn.Linear(len(WINDOW) * (_LEARNED + _KEPT), _FIRST), nn.Linear(_FIRST, _SECOND)
        self.tags, self.guess = nn.Linear(_SECOND, len(Tag)), nn.Linear(_SECOND, _LEARNED + _KEPT)
        for table in (self.own, self.marks):
            table.weight.data *= 0.1

    def vectors(self, rows: Tensor) -> Tensor:
        known = self.known[rows]
        learned = torch.tanh(self.shared(known) + self.own(rows.clamp(max=_OWN_VECTORS)))
        return torch.cat([learned, known[..., :_KEPT].clamp(-1, 1)], -1) * (rows > 0)[..., None]

    def layers(self, words: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
        distinct, places = torch.unique(words, return_inverse=True)
        window = nn.functional.embedding(places, self.vectors(distinct)) + torch.tanh(self.marks(marks)) / 2
        first = self.first(window.flatten(1)).relu()
        return first, self.second(first).relu()


def train_network(corpus: Corpus, readings: Readings, passes: float = 8) -> dict[str, Any]:
    """The arrays of a `Network`."""
    numbers = [number for number in np.argsort(-corpus.uses, kind="stable").tolist() if number]
    lemmas: dict[str, int] = {}
    for number in numbers[:_FORMS]:
        lemmas.setdefault(corpus.forms[number], number)
    forms = ["", *(f"-{last}" for last in ENDINGS), *lemmas]
    row_of = {form: row for row, form in enumerate(forms)}
    own = np.array([row_of.get(form) or row_of[ending(form)] for form in corpus.forms])
    own[0] = 0
    shares = _tag_shares(corpus, readings)
    priors = np.zeros((len(forms), len(Tag)))
    np.add.at(priors, own, shares * corpus.uses[:, None])
    priors /= np.maximum(priors.sum(axis=1, keepdims=True), 1)
    meanings, topics = _meanings(["the"] * (len(forms) - len(lemmas)) + [corpus.lemmas[at] for at in lemmas.values()])
    known = np.hstack([meanings, 2 * np.sqrt(priors)])

    torch.manual_seed(0)
    model = _Model(torch.tensor(known, dtype=torch.float32))
    rows, content = own[corpus.tokens.forms], np.flatnonzero(shares.sum(axis=1)[corpus.tokens.forms])
    _fit(model, corpus, rows, content, torch.tensor(shares + 1e-4).log().float(), int(passes * len(content) / _BATCH))
    base_rates = np.log((corpus.uses @ shares + 1) / len(content))
    arrays = _quantized(model, window_of(corpus.tokens, rows, content[:: len(content) // 5000 + 1]), base_rates)
    logs = np.round(8 * np.log(priors + 1e-4)).astype(np.int8)
    return arrays | topics | {"forms": np.frombuffer("\n".join(forms).encode(), np.uint8), "priors": logs}


def _fit(model: _Model, corpus: Corpus, rows: Ints, content: Ints, tags: Tensor, steps: int) -> None:
    optimizer = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, total_steps=steps, pct_start=0.03)
    random, answers = np.random.default_rng(0), torch.arange(_BATCH // 4).repeat(4)
    for _ in track(range(steps), "Training the network", steps):
        at = content[random.integers(len(content), size=_BATCH)]
        _, hidden = model.layers(*(torch.from_numpy(some).long() for some in window_of(corpus.tokens, rows, at)))
        # Any of the word's possible tags will do; the words with only one teach the rest.
        tagging = -torch.logsumexp(model.tags(hidden).log_softmax(1) + tags[corpus.tokens.forms[at]], 1).mean()
        guesses, words = (
            some.unflatten(0, (4, -1)) for some in (model.guess(hidden), model.vectors(torch.from_numpy(rows[at])))
        )
        loss = tagging + nn.functional.cross_entropy((guesses @ words.mT).flatten(0, 1), answers)
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()


def _meanings(lemmas: list[str]) -> tuple[Vectors, dict[str, Any]]:
    """The main directions of mpnet's vectors: for training, and in three bits for the topic of a line."""
    distinct, places = np.unique(lemmas, return_inverse=True)
    vectors = embed_sentences(distinct.tolist())
    vectors -= vectors.mean(axis=0)
    main = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, : -_MEANING - 1 : -1]
    topics = np.round(16 * unit(main)).clip(-7, 7) * ~np.isin(distinct, list(STOPWORDS))[:, None]
    return 0.4 * (main / main.std(axis=0))[places], {
        "topics": topics.astype(np.int8),
        "lemmas": places.astype(np.uint16),
    }


def _tag_shares(corpus: Corpus, readings: Readings) -> Vectors:
    """By form: how often it has each tag, as the dictionary and its capitals tell. A stopword has none."""
    tokens = corpus.tokens
    within = np.roll(tokens.gaps, 1) <= 1
    uses, capitals = (
        np.bincount(tokens.forms[some], minlength=len(corpus.forms)) for some in (within, within & tokens.capitals)
    )
    shares = np.zeros((len(corpus.forms), len(Tag)), np.float32)
    for number, (form, lemma) in enumerate(zip(corpus.forms, corpus.lemmas, strict=True)):
        if lemma in STOPWORDS or len(lemma) < 2:
            continue
        is_unknown = form not in readings and lemma not in readings
        if capitals[number] > 0.8 * uses[number] and (uses[number] > 2 or is_unknown):
            shares[number, Tag.NAME] = 1
            continue
        for (base, part), likelihood in (readings.get(form) or readings.get(lemma) or {(lemma, "noun"): 1}).items():
            if (tag := _tag(form, base, part)) is not None:
                shares[number, tag] += likelihood + 1e-3
    return np.asarray(shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-9))


def _tag(form: str, lemma: str, part: str) -> Tag | None:
    is_changed = form != lemma
    if form.endswith("'s"):
        return Tag.NOUN if part == "noun" else None
    if is_changed and form.endswith(("'d", "in", "eth", "'st")) and part != "verb":
        return None
    if part != "verb":
        return {"adj": Tag.ADJECTIVE, "adv": Tag.ADVERB}.get(part, Tag(is_changed and not form.endswith("e")))
    if not is_changed or form == lemma + "e":
        return Tag.VERB
    if form.endswith(("s", "th", "st")):
        return Tag.THIRD_PERSON
    return Tag.GERUND if form.endswith(("ing", "in")) else Tag.PAST


@torch.no_grad()
def _quantized(model: _Model, sample: tuple[Any, Any], base_rates: Any) -> dict[str, Any]:
    """Whole numbers, with a power of two between layers."""
    scale = 32.0
    arrays: dict[str, Any] = {
        "vectors": (model.vectors(torch.arange(len(model.known))) * scale).round().numpy().astype(np.int8),
        "marks": (torch.tanh(model.marks.weight) / 2 * scale).round().numpy().astype(np.int8),
    }
    model.tags.bias.sub_(torch.tensor(base_rates))
    hidden = model.layers(*(torch.from_numpy(some).long() for some in sample))
    wanted = [*(250 / float(values.quantile(0.9999)) for values in hidden), UNIT]
    for name, goal in zip(("first", "second", "tags"), wanted, strict=True):
        layer = getattr(model, name)
        shift = 2.0 ** np.floor(np.log2(127 / float(layer.weight.abs().max()) * scale / goal))
        arrays[f"{name}_weights"] = (layer.weight.T * goal * shift / scale).round().numpy().astype(np.int8)
        arrays[f"{name}_biases"] = (layer.bias * goal * shift + shift / 2).round().numpy().astype(np.int32)
        arrays[f"{name}_scale"], scale = np.float32(1 / shift), goal
    return arrays
