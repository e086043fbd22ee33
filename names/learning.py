"""From a list of named colors to a model."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from versehue.color.spaces import srgb_to_lab
from versehue.errors import VersehueError
from versehue.names.decency import is_decent
from versehue.names.lists import NameList
from versehue.names.model import Model
from versehue.names.text import digests, words_of
from versehue.names.training import Plan, train

PLANS = {
    "plain": Plan(closed=True, steps=2500, batch=4096, width=96, rate=8e-3),
    "inventive": Plan(closed=False, steps=2000, batch=256, width=192, rate=6e-3, dropout=0.1, decay=0.1),
}
MOST_PLAIN_NAMES = 5000


def plan_for(style: str, examples: NameList) -> Plan:
    """The shipped plan, cut down for a short list, which it would learn by heart."""
    plan = PLANS[style]
    rows = len(examples.answers)
    batch = min(plan.batch, max(32, rows // 64))
    return replace(plan, batch=batch, steps=min(plan.steps, 150 + (6 if plan.closed else 20) * rows // batch))


def learn(
    examples: NameList,
    plan: Plan,
    checkpoint: Path,
    may_say: Callable[[str, int], bool] = lambda label, uses: True,
    also_seen: Iterable[str] = (),
) -> Model:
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
    return Model(
        "plain" if plan.closed else "inventive", train(examples, plan, checkpoint), labels, uses, centers, seen
    )
