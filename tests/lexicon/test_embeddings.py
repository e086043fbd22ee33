import sys
from types import SimpleNamespace

import numpy as np
import pytest

import versehue.lexicon
from tests.support import package
from versehue.errors import VersehueError
from versehue.lexicon.embeddings import cached, embed_texts, unit

KEYS = ["moss", "ember", "moss", "frost", "dusk"]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("VERSEHUE_CACHE", str(tmp_path / "cache"))


def vectors(keys):
    return np.array([np.random.default_rng(list(key.encode())).normal(size=768) for key in keys])


def test_a_stopped_run_resumes_and_computes_nothing_twice():
    computed = []

    def compute(rows):
        keys = [KEYS[row] for row in rows]
        if "dusk" in keys and stopping:
            raise KeyboardInterrupt
        computed.extend(keys)
        return vectors(keys)

    stopping = True
    with pytest.raises(KeyboardInterrupt):
        cached("test", KEYS, compute, step=2)
    stopping = False
    assert cached("test", KEYS, compute, step=2) == pytest.approx(unit(vectors(KEYS)), abs=1e-3)
    assert computed == ["moss", "ember", "frost", "dusk"]


def test_the_models_are_needed_only_for_what_the_cache_lacks(monkeypatch):
    monkeypatch.delattr(versehue.lexicon, "encoders", raising=False)
    monkeypatch.setitem(sys.modules, "versehue.lexicon.encoders", None)
    stored = cached("siglip-text", ["moss"], lambda _: vectors(["moss"]))
    assert np.array_equal(embed_texts(["moss"]), stored)
    with pytest.raises(VersehueError, match=r"pip install .*\[models\]"):
        embed_texts(["moss", "ember"])


def test_a_text_is_embedded_alike_alone_and_among_longer_ones(monkeypatch):
    package("transformers")
    import torch
    import transformers

    from versehue.lexicon import encoders

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = transformers.MPNetModel(transformers.MPNetConfig(**sizes)).eval()

    def tokenizer(texts, **_):
        return SimpleNamespace(input_ids=[list(text.encode()) for text in texts])

    monkeypatch.setattr(encoders, "load", lambda kind, _: tokenizer if "Token" in kind else model)
    alone = np.vstack([encoders.sentences(None, [key]) for key in KEYS])
    assert encoders.sentences(None, KEYS) == pytest.approx(alone, abs=1e-5)
