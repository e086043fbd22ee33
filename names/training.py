"""Training a namer: from lists of named colors to a model file. It needs torch."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from versehue.color.spaces import srgb_to_lab
from versehue.errors import VersehueError, unknown
from versehue.names.decency import is_decent
from versehue.names.descent import Plan, train
from versehue.names.features import SPACES
from versehue.names.lists import NameList, joined, read_names
from versehue.names.model import Model, write_model
from versehue.names.text import digests, words_of
from versehue.threads import heed_thread_limit

PLANS = {
    "plain": Plan(closed=True, steps=2500, batch=4096, width=96, rate=8e-3),
    "inventive": Plan(closed=False, steps=2000, batch=256, width=192, rate=6e-3, dropout=0.1, decay=0.1),
}
MOST_PLAIN_NAMES = 5000


def train_namer(
    lists: Sequence[Path],
    out: Path,
    style: str = "inventive",
    steps: int | None = None,
    spaces: Sequence[str] = tuple(SPACES),
    seed: int = 0,
) -> None:
    """Follows the shipped plan, cut down for a short list, which it would learn by heart."""
    examples, plan = joined([read_names(path) for path in lists]), plan_for(style, spaces, seed)
    rows = len(examples.answers)
    batch = min(plan.batch, max(32, rows // 64))
    steps = steps or min(plan.steps, 150 + (6 if plan.closed else 20) * rows // batch)
    learn(examples, replace(plan, batch=batch, steps=steps), out)


def plan_for(style: str, spaces: Sequence[str], seed: int) -> Plan:
    names = tuple(space.strip().lower() for space in spaces)
    for name in names:
        if name not in SPACES:
            raise unknown("color space", name, SPACES)
    return replace(PLANS[style], spaces=names, seed=seed)


def learn(
    examples: NameList,
    plan: Plan,
    out: Path,
    may_say: Callable[[str, int], bool] = lambda label, uses: True,
    also_seen: Iterable[str] = (),
) -> None:
    """`may_say` picks the labels, given their uses. `also_seen` are further names that do not count as new."""
    if plan.closed and len(examples.names) > MOST_PLAIN_NAMES:
        raise VersehueError(
            f"A plain model chooses among {MOST_PLAIN_NAMES} names at the most, and the list has "
            f"{len(examples.names)}. Shorten it, or train an inventive one."
        )
    seen = np.unique(digests(" ".join(words_of(name)) for name in (*examples.names, *also_seen)))
    if not plan.closed:
        bare = [" ".join(re.findall(r"[^\W_]+(?:'s\b)?", name)) for name in examples.row_names()]
        examples = NameList.of(bare, examples.rgb, examples.weights)
    rows = defaultdict(list)
    for row, name in enumerate(examples.row_names()):
        for label in [name] if plan.closed else name.split():
            rows[label].append(row)
    labels = sorted(label for label in rows if is_decent(label) and may_say(label, len(rows[label])))
    if len(labels) < 2:
        raise VersehueError("The list has too few names to learn from. Give a longer one.")
    uses = np.array([len(rows[label]) for label in labels], np.float32)
    lab = srgb_to_lab(examples.rgb)
    centers = np.array([lab[rows[label]].mean(axis=0) for label in labels], np.float32)
    heed_thread_limit()
    checkpoint = out.with_name(f"{out.name}.unfinished")
    network = train(examples, plan, checkpoint)
    write_model(Model("plain" if plan.closed else "inventive", network, labels, uses, centers, seen), out)
    checkpoint.unlink(missing_ok=True)
