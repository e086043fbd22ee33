"""The trainer, on a little made-up language whose right answers are known."""

import random

import numpy as np

from tests.support import package
from versehue.ingest.lemmas.homographs import homographs
from versehue.ingest.reader.context import Network, Tag
from versehue.ingest.reader.training import senses
from versehue.ingest.reader.training.corpus import Corpus

NOUNS, VERBS = ["wolf", "tiger", "lion", "boar"], ["carry", "endure", "suffer", "bring"]


def test_it_learns_tags_and_senses_from_the_words_that_have_only_one(monkeypatch):
    package("torch")
    from versehue.ingest.reader.training import pretraining

    rng = random.Random(0)
    fillers = ["".join(rng.choices("bcdfg", k=6)) for _ in range(120)]
    lines = [
        f"{rng.choice(fillers)} the {rng.choice(NOUNS)} of ours, we must {rng.choice(VERBS)} it" for _ in range(1500)
    ]
    corpus = Corpus(["\n".join(lines[at::10]) for at in range(10)] + ["the bear of ours, we must bear it"])
    readings = {word: {(word, "noun" if word in NOUNS else "verb"): 1.0} for word in NOUNS + VERBS}
    vectors = np.random.default_rng(0).normal(size=(200, 128)).astype(np.float32)
    monkeypatch.setattr(pretraining, "embed_sentences", lambda words: vectors[: len(words)].copy())
    monkeypatch.setattr(senses, "homographs", lambda: {"bear": homographs()["bear"]})

    network = Network(pretraining.train_network(corpus, readings, passes=12))
    trainer = senses.Trainer(corpus, network, {})
    at, weights = trainer.uses("bear"), trainer.train()["weights"]
    assert network.tag_scores(corpus.tokens, corpus.rows(network), at)[:, [Tag.NOUN, Tag.VERB]].argmax(1).tolist() == [
        0,
        1,
    ]
    chosen = (trainer.features(at) @ weights[:-1] + weights[-1]).argmax(axis=1)
    assert [homographs()["bear"][number] for number in chosen] == ["bear#animal", "bear"]


def test_every_choice_has_examples_and_every_label_a_choice():
    examples = senses.read_examples()
    assert all(tuple(terms) == homographs()[form] for form, terms in examples.items())
    assert all(some.stand_ins or some.lines for terms in examples.values() for some in terms.values())
    assert all(term in homographs()[form] for (form, _), term in senses.read_labels().items())
