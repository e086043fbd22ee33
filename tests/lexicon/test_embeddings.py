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


@pytest.mark.parametrize("length", [9, 64])
def test_running_few_pads_gives_what_running_all_does(length, monkeypatch):
    package("transformers")
    import torch
    import transformers

    from versehue.lexicon import encoders

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = transformers.SiglipTextModel(transformers.SiglipTextConfig(**sizes)).bfloat16().eval()
    pieces = SimpleNamespace(input_ids=list(range(2, 110)))
    monkeypatch.setattr(encoders, "_load", lambda kind, _: (lambda *_, **__: pieces) if "Token" in kind else model)
    ids = torch.randint(2, 500, (20, 64))
    ids[:, length - 1 :] = model.config.pad_token_id
    with torch.inference_mode():
        exact, quick = model(ids).pooler_output.float(), encoders._siglip_short(ids[:, :length]).float()
    encoders._pad_regressions.cache_clear()
    assert torch.cosine_similarity(exact - exact.mean(0), quick - quick.mean(0)).mean() > 0.9
