"""Running the pretrained models behind `embeddings`, quickly on a CPU."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
import transformers
from PIL import Image
from torch import Tensor

from versehue.color.pixels import on_white
from versehue.errors import VersehueError
from versehue.lexicon.embeddings import MPNET, REVISIONS, SIGLIP, Vectors
from versehue.threads import heed_thread_limit

_PADDED = 64
_PADS_RUN = 14
# Random WordNet words, whose pieces are cut into texts of any length.
_CALIBRATION = (
    "delicious foxhound definable prospect cyclical separably isogone weirdness encipher upstage "
    "agreeableness hydrostatics swivel unreal musquash unsympathizing pinnated bladderwrack confirming "
    "peripherally rewrite thiouracil enveloping budgerygah saree flagfish uncertainness retroflex "
    "rejoicing loot versatility yelping idiomatic macrocosm sunlamp unjointed privacy constantly estrous "
    "electrolysis "
)


def siglip_texts(texts: Sequence[str]) -> Vectors:
    return _by_length(_load("AutoTokenizer", SIGLIP), texts, _PADDED, _siglip_short)


@torch.inference_mode()
def siglip_images(pictures: Iterable[Image.Image]) -> Vectors:
    pixels = torch.from_numpy(np.stack(list(map(_pixels, pictures)))).permute(0, 3, 1, 2) / 127.5 - 1
    return _array(_load("SiglipVisionModel", SIGLIP)(pixel_values=pixels.bfloat16()).pooler_output)


def sentences(texts: Sequence[str]) -> Vectors:
    model = _load("AutoModel", MPNET)
    return _by_length(_load("AutoTokenizer", MPNET), texts, 128, lambda ids: model(ids)[0].float().mean(1))


@cache
def _load(kind: str, name: str) -> Any:
    heed_thread_limit()
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    options = {} if kind == "AutoTokenizer" else {"dtype": torch.bfloat16}
    try:
        return getattr(transformers, kind).from_pretrained(name, revision=REVISIONS[name], **options)
    except OSError as error:
        raise VersehueError(f"The model {name} could not be downloaded. Check the network.") from error


@torch.inference_mode()
def _by_length(tokenizer: Any, texts: Sequence[str], most: int, run: Callable[[Tensor], Tensor]) -> Vectors:
    """Texts of one length run together, so that no time goes on padding."""
    tokens = tokenizer(list(texts), truncation=True, max_length=most).input_ids
    vectors: dict[int, Tensor] = {}
    for length in set(map(len, tokens)):
        rows = torch.tensor([row for row, ids in enumerate(tokens) if len(ids) == length])
        for batch in torch.split(rows, max(1, 768 // length)):
            vectors |= zip(batch.tolist(), run(torch.tensor([tokens[row] for row in batch])), strict=True)
    return _array(torch.stack([vectors[row] for row in range(len(texts))]))


def _siglip_short(ids: Tensor) -> Tensor:
    """SigLIP's text tower, three to four times faster.

    SigLIP needs its texts padded to 64 tokens, and it attends to the pads. They move together, though: so
    only a few are run, and the keys and values of the rest are regressed on those.
    """
    model = _load("SiglipTextModel", SIGLIP)
    run, regressions = _pad_regressions(ids.shape[1])
    padded = torch.nn.functional.pad(ids, (0, _PADDED - ids.shape[1]), value=model.config.pad_token_id)
    hidden = model.embeddings(padded)[:, run]
    for layer, (slope, intercept) in zip(model.encoder.layers, regressions, strict=True):
        keys, values = (slope @ _keys_and_values(layer, hidden) + intercept).chunk(2, -1)
        queries = layer.self_attn.q_proj(layer.layer_norm1(hidden))
        heads = (x.unflatten(-1, (layer.self_attn.num_heads, -1)).transpose(1, 2) for x in (queries, keys, values))
        attended = torch.nn.functional.scaled_dot_product_attention(*heads)
        hidden = hidden + layer.self_attn.out_proj(attended.transpose(1, 2).flatten(2))
        hidden = hidden + layer.mlp(layer.layer_norm2(hidden))
    pooled: Tensor = model.head(model.final_layer_norm(hidden[:, -1]))
    return pooled


@cache
def _pad_regressions(length: int) -> tuple[list[int], list[tuple[Tensor, Tensor]]]:
    """The positions to run for a text of this length, and each layer's map from them to all 64."""
    means, covariances = _pad_statistics(length)
    # The last position is the one that is pooled; each next pad is the one that explains most of the rest.
    pads = [_PADDED - 1]
    left = (covariances[1:] / torch.einsum("lii->l", covariances[1:])[:, None, None]).sum(0)
    while free := [p for p in range(length, _PADDED) if p not in pads and len(pads) < _PADS_RUN]:
        left = left - torch.outer(left[pads[-1]], left[pads[-1]]) / left[pads[-1], pads[-1]]
        pads.append(max(free, key=lambda p: float(left[p, length:].square().sum() / left[p, p])))
    run = sorted({*range(length), *pads})
    regressions = []
    for mean, covariance in zip(means, covariances, strict=True):
        slope = torch.zeros(_PADDED, _PADDED, dtype=torch.float64)
        slope[:, pads] = covariance[:, pads] @ torch.linalg.pinv(covariance[pads][:, pads])
        slope[run] = torch.eye(_PADDED, dtype=torch.float64)[run]
        regressions.append((slope[:, run].bfloat16(), (mean - slope @ mean).bfloat16()))
    return run, regressions


def _pad_statistics(length: int) -> tuple[Tensor, Tensor]:
    """By layer, for padded texts of this length: mean keys and values, and how positions covary."""
    model, tokenizer = _load("SiglipTextModel", SIGLIP), _load("AutoTokenizer", SIGLIP)
    pieces = torch.tensor(tokenizer(_CALIBRATION, add_special_tokens=False).input_ids)
    texts = torch.stack([pieces.roll(-start)[:_PADDED] for start in range(0, 80, 2)])
    texts[:, length - 1 :] = model.config.pad_token_id  # which also ends a text
    hidden = model.embeddings(texts)
    means, covariances = [], []
    for layer in model.encoder.layers:
        states = _keys_and_values(layer, hidden).double()
        means.append(states.mean(0))
        covariances.append(torch.einsum("tpd,tqd->pq", states - means[-1], states - means[-1]))
        hidden = layer(hidden, None)
    return torch.stack(means), torch.stack(covariances)


def _keys_and_values(layer: Any, hidden: Tensor) -> Tensor:
    normed = layer.layer_norm1(hidden)
    return torch.cat([layer.self_attn.k_proj(normed), layer.self_attn.v_proj(normed)], -1)


def _pixels(picture: Image.Image) -> Any:
    return np.asarray(on_white(picture.convert("RGBA")).resize((224, 224), Image.Resampling.BICUBIC))


def _array(tensor: Tensor) -> Vectors:
    return np.asarray(tensor.float(), dtype=np.float32)
