"""Gradient descent on the network: seeded, and resumable from a checkpoint."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from versehue.files import replacing
from versehue.names.features import SPACES, features
from versehue.names.lists import NameList
from versehue.names.network import Network
from versehue.names.prefixes import STOP, prefix_tree
from versehue.names.torch_network import TorchNetwork
from versehue.progress import note, track

_STEPS_A_CHECKPOINT = 100


@dataclass(frozen=True)
class Plan:
    """`closed` learns a choice among the list's own names; otherwise the network learns to spell new ones."""

    closed: bool
    steps: int
    batch: int
    width: int
    rate: float
    dropout: float = 0
    decay: float = 0.01
    spaces: Sequence[str] = tuple(SPACES)
    seed: int = 0


def train(examples: NameList, plan: Plan, checkpoint: Path) -> Network:
    """A run that was cut short goes on from `checkpoint`, and ends with the weights of an unbroken one."""
    names, answers = examples.names, examples.answers
    alphabet = STOP + "".join(sorted(set(" ".join(["", *names]))))
    torch.manual_seed(plan.seed)
    inputs = features([[0, 0, 0]], plan.spaces).shape[1]
    network = TorchNetwork(len(alphabet), inputs, plan.width, plan.dropout)
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=plan.decay, fused=True)
    run = hashlib.sha256(repr((plan, names)).encode() + examples.rgb.tobytes() + examples.weights.tobytes())
    done = _resume(checkpoint, run.hexdigest(), network, optimizer)

    all_names = prefix_tree(names, alphabet) if plan.closed else None
    cumulative = np.cumsum(examples.weights)
    # A row that stands for several answers is blurred, lest the network learn its exact color by heart.
    blur = 2 * np.log(np.maximum(examples.weights / np.median(examples.weights), 1))
    for step in track(range(done, plan.steps), "Training", plan.steps - done):
        chance = np.random.default_rng([plan.seed, step])
        torch.manual_seed(chance.integers(2**62))
        rows = np.searchsorted(cumulative, chance.random(plan.batch) * cumulative[-1])
        blurred = examples.rgb[rows] + blur[rows, None] * chance.normal(size=(plan.batch, 3))
        colors = torch.from_numpy(features(255 - abs(255 - abs(blurred)), plan.spaces))
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            if all_names:
                loss = network.name_loss(all_names, colors, torch.from_numpy(answers[rows]))
            else:
                loss = network.character_loss(prefix_tree([names[n] for n in answers[rows]], alphabet), colors)
        descend(optimizer, loss, plan.rate, (step + 1) / plan.steps)
        if (step + 1) % _STEPS_A_CHECKPOINT == 0:
            with replacing(checkpoint) as scratch:
                torch.save((run.hexdigest(), step + 1, network.state_dict(), optimizer.state_dict()), scratch)
    return Network(alphabet, plan.spaces, {name: w.numpy() for name, w in network.state_dict().items()})


def descend(optimizer: torch.optim.Optimizer, loss: torch.Tensor, rate: float, progress: float) -> None:
    """One step, at a rate that warms up and then falls along a cosine."""
    optimizer.zero_grad()
    torch.autograd.backward(loss)
    for group in optimizer.param_groups:
        group["lr"] = rate * min(progress / 0.03, 0.51 + 0.5 * math.cos(math.pi * progress))
        torch.nn.utils.clip_grad_norm_(group["params"], 1)
    optimizer.step()


def _resume(checkpoint: Path, run: str, network: TorchNetwork, optimizer: torch.optim.Optimizer) -> int:
    if not checkpoint.exists():
        return 0
    saved_run, done, weights, moments = torch.load(checkpoint, weights_only=True)
    if saved_run != run:
        note("The names or settings differ from those of the unfinished run, so training starts afresh.")
        return 0
    network.load_state_dict(weights)
    optimizer.load_state_dict(moments)
    note(f"Going on from step {done}.")
    return int(done)
