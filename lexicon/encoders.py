"""Running the pretrained models behind `embeddings`."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from PIL import Image

from versehue.color.pixels import on_white
from versehue.errors import VersehueError
from versehue.threads import heed_thread_limit

# A name on the model hub, and a revision.
Model = tuple[str, str]
Vectors = NDArray[np.float32]

_TOKENS_A_BATCH = 768


@torch.inference_mode()
def siglip_texts(model: Model, texts: Sequence[str]) -> Vectors:
    # SigLIP was trained on texts padded to 64 tokens, and attends to the pads.
    ids = load("AutoTokenizer", model)(list(texts), padding="max_length", truncation=True, max_length=64).input_ids
    batches = torch.split(torch.tensor(ids), _TOKENS_A_BATCH // 64)
    return np.vstack([load("SiglipTextModel", model)(batch).pooler_output for batch in batches])


@torch.inference_mode()
def siglip_images(model: Model, pictures: Iterable[Image.Image]) -> Vectors:
    squares = [on_white(picture.convert("RGBA")).resize((224, 224), Image.Resampling.BICUBIC) for picture in pictures]
    pixels = torch.from_numpy(np.stack(list(map(np.asarray, squares)))).permute(0, 3, 1, 2) / 127.5 - 1
    return np.asarray(load("SiglipVisionModel", model)(pixel_values=pixels).pooler_output)


@torch.inference_mode()
def sentences(model: Model, texts: Sequence[str]) -> Vectors:
    """Texts of one length run together, so that no time goes on padding."""
    tokens = load("AutoTokenizer", model)(list(texts), truncation=True, max_length=128).input_ids
    vectors: dict[int, torch.Tensor] = {}
    for length in set(map(len, tokens)):
        rows = torch.tensor([row for row, ids in enumerate(tokens) if len(ids) == length])
        for batch in torch.split(rows, max(1, _TOKENS_A_BATCH // length)):
            hidden = load("AutoModel", model)(torch.tensor([tokens[row] for row in batch]))[0]
            vectors |= zip(batch.tolist(), hidden.mean(1), strict=True)
    return np.vstack([vectors[row] for row in range(len(texts))])


@cache
def load(kind: str, model: Model) -> Any:
    heed_thread_limit()
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return getattr(transformers, kind).from_pretrained(model[0], revision=model[1])
    except OSError as error:
        raise VersehueError(f"The model {model[0]} could not be downloaded. Check the network.") from error
